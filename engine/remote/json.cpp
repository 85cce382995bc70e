#include "remote/json.h"

#include "core/text.h"
#include "formats/input/loader.h"

namespace cutlist {

Value parseJsonObject(std::string text) {
    if (constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF"; text.starts_with(byteOrderMark))
        text.erase(0, byteOrderMark.size());
    if (!trim(text).starts_with('{'))
        return {};
    try {
        std::vector<Value> documents = loadDocuments(sourceFromText("reply.json", std::move(text)));
        return documents.size() == 1 ? std::move(documents.front()) : Value();
    } catch (const InputError&) {
        return {};
    }
}

} // namespace cutlist
