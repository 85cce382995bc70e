#include "formats/kinds/node_class_digests.h"

#include "core/among.h"
#include "core/quantity.h"
#include "formats/export/crd_form.h"
#include "formats/reading/content.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace cutlist {
namespace {

/// Karpenter hashes Go values, so neither the order of a list or a map counts, nor how a size is spelled, nor a
/// `rootVolume` that is false.
std::uint64_t digestOf(std::string_view key, const Value& value) {
    const auto bytes = key == "volumeSize" ? parseQuantity(resource::storage, value.text()) : std::nullopt;
    std::uint64_t digest = contentOfText(bytes ? std::to_string(*bytes) : value.text());
    for (const Value& item : value.items())
        digest += mixed(digestOf(key, item));
    for (const Value::Member& member : value.members())
        if (!member.value.isNull() && (member.key != "rootVolume" || member.value.isTrue()))
            digest += mixed(contentOfText(member.key, digestOf(member.key, member.value)));
    return digest;
}

/// A cluster fills in `metadataOptions`, and a file that leaves it out means the same.
Value withoutDefaults(const Value::Member& member) {
    Value value = member.value;
    if (member.key == "metadataOptions")
        std::erase_if(value.members(), [](const Value::Member& option) {
            return isCrdDefault({"spec", "metadataOptions", option.key}, option.value);
        });
    return value;
}

/// Empty when any term selects by name or tags, which only the account can resolve.
std::vector<std::string> pinsOf(const Value& terms) {
    std::set<std::string> pins;
    for (const Value& term : terms.items()) {
        const std::string& pin = term[term.find("alias") ? "alias" : "id"].text();
        if (pin.empty())
            return {};
        pins.insert(pin);
    }
    return {pins.begin(), pins.end()};
}

} // namespace

void readDriftFields(const Field& spec, NodeClass& nodeClass) {
    for (const Value::Member& member : spec.value().members()) {
        // The hash has the family that results, whether it is stated or comes from an alias.
        if (member.key.ends_with("SelectorTerms") || isAmong(member.key, {"amiFamily", "ipPrefixCount"}))
            continue;
        const Value value = withoutDefaults(member);
        if (!value.text().empty() || !value.items().empty() || !value.members().empty())
            nodeClass.driftDigests[member.key] = fmt::format("{:016x}", digestOf(member.key, value));
    }
    for (const char* terms : {"amiSelectorTerms", "subnetSelectorTerms", "securityGroupSelectorTerms"})
        if (std::vector<std::string> pins = pinsOf(spec.value()[terms]); !pins.empty())
            nodeClass.pinned.emplace(terms, std::move(pins));
}

} // namespace cutlist
