#include "formats/export/objects.h"

#include "formats/kinds/role.h"

#include <fmt/core.h>

namespace cutlist {

bool isPoolOrNodeClass(std::string_view apiVersion, std::string_view kind) {
    const KindRole role = roleOf(apiVersion, kind);
    return role == KindRole::Pool || role == KindRole::NodeClass;
}

bool isKarpenterObject(std::string_view apiVersion, std::string_view kind) {
    return isPoolOrNodeClass(apiVersion, kind) || roleOf(apiVersion, kind) == KindRole::Overlay;
}

bool isKarpenterObject(const Value& object) {
    return isKarpenterObject(object["apiVersion"].text(), object["kind"].text());
}

std::string sayObject(const ObjectId& id) {
    return id.kind + " " + (id.ns.empty() ? id.name : id.ns + "/" + id.name);
}

Value* existing(Value& root, const Path& path) {
    return root.at(path).isNull() ? nullptr : &root.ensure(path);
}

void keepOnly(Value& map, Names keys) {
    std::erase_if(map.members(), [&](const Value::Member& member) { return !isAmong(member.key, keys); });
}

std::string shortDigest(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325; // FNV-1a, which is the same on every platform.
    for (const char letter : text)
        hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    return fmt::format("{:016x}", hash);
}

} // namespace cutlist
