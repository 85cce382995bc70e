#include "formats/reading/content.h"

#include "core/among.h"

#include <algorithm>

namespace cutlist {
namespace {

constexpr std::uint64_t prime = 0x100000001b3;

std::uint64_t hashOf(const Value& value) {
    std::uint64_t hash = contentOfText(value.text());
    for (const Value& item : value.items())
        hash = mixed(hash + hashOf(item) + 1);
    for (const Value::Member& member : value.members())
        if (!member.value.isNull() && member.key != "kubectl.kubernetes.io/last-applied-configuration")
            hash += mixed(contentOfText(member.key, hashOf(member.value)));
    return hash;
}

/// `kubectl create --dry-run` writes a status of empty maps and zeros.
bool saysSomething(const Value& value) {
    return (!value.text().empty() && value.text() != "0") || !value.items().empty() ||
           std::ranges::any_of(value.members(),
                               [](const Value::Member& member) { return saysSomething(member.value); });
}

} // namespace

std::uint64_t mixed(std::uint64_t hash) {
    hash = (hash ^ (hash >> 31)) * 0x9e3779b97f4a7c15;
    return hash ^ (hash >> 29);
}

bool isFromCluster(const Value& object) {
    const Value& metadata = object["metadata"];
    return !metadata["uid"].isNull() || !metadata["resourceVersion"].isNull() ||
           !metadata["creationTimestamp"].isNull() || !metadata["ownerReferences"].items().empty() ||
           !object["spec"]["nodeName"].isNull() || saysSomething(object["status"]);
}

std::uint64_t contentOf(const Value& object) {
    const Value& metadata = object["metadata"];
    std::uint64_t hash = mixed(hashOf(metadata["labels"])) + hashOf(metadata["annotations"]);
    for (const Value::Member& member : object.members())
        if (!isAmong(member.key, {"metadata", "status"}))
            hash += mixed(contentOfText(member.key, hashOf(member.value)));
    return hash;
}

std::uint64_t contentOfText(std::string_view text, std::uint64_t before) {
    for (const char byte : text)
        before = (before ^ static_cast<unsigned char>(byte)) * prime;
    return before;
}

} // namespace cutlist
