#include "simulate/pool_hash.h"

#include "cloud/cloud.h"

// The rules of mitchellh/hashstructure's format 2, with the options that Karpenter passes: a list is a set, and a
// field at its zero value is left out.
namespace cutlist {
namespace {

using Hash = std::uint64_t;
using MaybeHash = std::optional<Hash>;

/// FNV-1
Hash ofText(std::string_view bytes) {
    Hash hash = 14695981039346656037U;
    for (const char byte : bytes)
        hash = (hash * 1099511628211U) ^ static_cast<unsigned char>(byte);
    return hash;
}

Hash ofWords(std::initializer_list<Hash> words) {
    std::string bytes;
    for (const Hash word : words)
        for (int shift = 0; shift < 64; shift += 8)
            bytes += static_cast<char>(word >> shift);
    return ofText(bytes);
}

/// Empty when every field is.
MaybeHash ofStruct(std::string_view type, std::initializer_list<std::pair<std::string_view, MaybeHash>> fields) {
    MaybeHash hash;
    for (const auto& [name, value] : fields)
        if (value)
            hash = ofWords({hash.value_or(ofText(type)) ^ ofWords({ofText(name), *value})});
    return hash;
}

MaybeHash ofField(std::string_view text) {
    return text.empty() ? std::nullopt : MaybeHash(ofText(text));
}

MaybeHash ofMap(const Labels& map, bool written) {
    Hash hash = 0;
    for (const auto& [key, value] : map)
        hash ^= ofWords({ofText(key), ofText(value)});
    return map.empty() && !written ? std::nullopt : MaybeHash(ofWords({hash}));
}

MaybeHash ofTaints(const std::vector<Taint>& taints, bool written) {
    Hash hash = 0;
    for (const Taint& taint : taints)
        hash ^=
            ofStruct("Taint",
                     {{"Key", ofField(taint.key)}, {"Value", ofField(taint.value)}, {"Effect", ofField(taint.effect)}})
                .value_or(0);
    return taints.empty() && !written ? std::nullopt : MaybeHash(hash);
}

MaybeHash ofDuration(std::string_view type, const Duration& stated) {
    const auto duration = stated.length();
    if (!duration)
        return std::nullopt;
    const Hash nanoseconds = static_cast<Hash>(duration->count()) * 1'000'000'000;
    // One type holds its number, which is left out at 0, and the other a pointer to it.
    return nanoseconds == 0 && type == "Duration" ? ofText(type)
                                                  : ofStruct(type, {{"Duration", ofWords({nanoseconds})}});
}

} // namespace

KeySet hashesOf(const NodePool& pool) {
    const MaybeHash nodeClass =
        ofStruct("NodeClassReference", {{"Kind", ofField(pool.nodeClassKind)},
                                        {"Name", ofField(pool.nodeClass)},
                                        {"Group", ofField(std::string(cloudOf(pool).nodeClassKind().group))}});
    KeySet hashes;
    for (unsigned written = 0; written < 16; ++written) {
        const MaybeHash metadata =
            ofStruct("ObjectMeta", {{"Labels", ofMap(pool.labels, (written & 1U) != 0)},
                                    {"Annotations", ofMap(pool.annotations, (written & 2U) != 0)}});
        const MaybeHash spec = ofStruct(
            "NodeClaimTemplateSpec", {{"Taints", ofTaints(pool.taints, (written & 4U) != 0)},
                                      {"StartupTaints", ofTaints(pool.startupTaints, (written & 8U) != 0)},
                                      {"NodeClassRef", nodeClass},
                                      {"TerminationGracePeriod", ofDuration("Duration", pool.terminationGracePeriod)},
                                      {"ExpireAfter", ofDuration("NillableDuration", pool.expireAfter)}});
        hashes.insert(
            std::to_string(ofStruct("NodeClaimTemplate", {{"ObjectMeta", metadata}, {"Spec", spec}}).value_or(0)));
    }
    return hashes;
}

} // namespace cutlist
