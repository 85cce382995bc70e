#include "formats/rendering/value_keys.h"

#include "core/among.h"
#include "core/text.h"

namespace cutlist {

bool valueDecidesPods(const std::string& key) {
    const std::string word = lowerCase(key.substr(key.rfind('.') + 1));
    return isAmong(word, {"create", "install", "count", "size", "cpu", "memory", "resources", "requests", "limits",
                          "affinity", "nodeselector", "tolerations"}) ||
           key.ends_with("Count") || word.starts_with("enable") || word.ends_with("enabled") ||
           word.find("replica") != word.npos;
}

} // namespace cutlist
