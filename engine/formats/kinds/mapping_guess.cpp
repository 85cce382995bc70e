#include "core/among.h"
#include "core/text.h"
#include "formats/kinds/mapped_kinds.h"

#include <algorithm>

namespace cutlist {
namespace {

constexpr std::size_t mostGuessedParts = 8;

/// A key that a path can hold, and that YAML takes without quotes.
bool isPathKey(const std::string& key) {
    return !key.empty() && std::ranges::all_of(lowerCase(key), [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-' || c == '_';
    });
}

/// `replicas` is the path of the nearest count above, or empty.
void guessParts(const Value& value, const std::string& path, std::string replicas, std::vector<std::string>& parts) {
    for (const char* key : {"replicas", "replicaCount", "instances", "count", "size", "minReplicas", "parallelism"}) {
        if (value[key].type() == Value::Type::Number) {
            replicas = path + "." + key;
            break;
        }
    }
    const auto add = [&](const std::string& field) {
        std::string part = "{" + field + (replicas.empty() ? "" : ", replicas: " + replicas) + "}";
        if (!isAmong(part, parts) && parts.size() < mostGuessedParts)
            parts.push_back(std::move(part));
    };
    if (value["containers"].isList() || value["spec"]["containers"].isList())
        return add("template: " + path);
    if (value["resources"]["requests"].isMap() || value["resources"]["limits"].isMap()) {
        // A claim asks for storage in the same way.
        if (value["resources"]["requests"]["storage"].isNull())
            add("resources: " + path + ".resources");
    }
    if (path.find('*') == std::string::npos)
        for (const Value& item : value.items())
            guessParts(item, path + ".*", replicas, parts);
    for (const Value::Member& member : value.members())
        if (isPathKey(member.key) && member.key != "initContainers")
            guessParts(member.value, path + "." + member.key, replicas, parts);
}

} // namespace

std::string guessMapping(const Value& object) {
    std::vector<std::string> parts;
    guessParts(object["spec"], "spec", {}, parts);
    return parts.size() > 1 ? "[" + join(parts, ", ") + "]" : join(parts, "");
}

} // namespace cutlist
