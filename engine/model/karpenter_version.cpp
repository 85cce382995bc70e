#include "model/karpenter_version.h"

#include "core/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace cutlist {
namespace {

using Rules = KarpenterRules;

// clang-format off
constexpr std::array allRuleChanges{
    RuleChange{&Rules::emptyBeforeDrift, {5, 0}, "empty-before-drift",
               "Empty nodes are deleted before drifted ones are replaced"},
    RuleChange{&Rules::reservesByDefault, {6, 0}, "reserved-capacity",
               "Capacity reservations are used unless their gate is turned off"},
    RuleChange{&Rules::knowsDeviceClaims, {7, 0}, "device-claims-ignored",
               "No node is launched for a pod that claims devices"},
    RuleChange{&Rules::ignoresSoftEviction, {9, 0}, "soft-eviction",
               "evictionSoft no longer lowers what a node is taken to hold"},
    RuleChange{&Rules::hashesCaBundle, {12, 0}, "ca-bundle-drift",
               "The CA bundle joins the node class's hash, which drifts every node"},

    RuleChange{&Rules::daemonOverheadPerType, {14, 0}, "daemon-overhead-per-type",
               "A DaemonSet takes room only on the instance types that it selects", true},
    RuleChange{&Rules::claimsAreInitialized, {14, 0}, "daemons-on-initialized-nodes",
               "Room is kept for DaemonSets that select registered or initialized nodes", true},
    RuleChange{&Rules::countsResizedPods, {14, 0}, "resized-pods",
               "A pod that is being resized counts with the larger of its spec and its status", true},
    RuleChange{&Rules::podClaimsCount, {14, 0}, "pod-resource-claims",
               "Any resourceClaims make a pod one that claims devices"},
    RuleChange{&Rules::allocatesDevices, {14, 0}, "devices-of-running-nodes",
               "Device claims can be met by running nodes, unless they are ignored"},
    RuleChange{&Rules::bufferPodsHaveLabels, {14, 1}, "buffer-labels",
               "A CapacityBuffer's pods carry their template's labels"},
    RuleChange{&Rules::capacityBuffers, {14, 0}, "capacity-buffers",
               "CapacityBuffers keep spare room", true},
    RuleChange{&Rules::ordersBySavings, {14, 0}, "candidates-by-savings",
               "Consolidation tries first the nodes that cost most for their pods", true},
    RuleChange{&Rules::costlessPodsAreEmpty, {14, 0}, "costless-pods-are-empty",
               "A node whose pods cost nothing to disrupt is deleted as empty", true},
    RuleChange{&Rules::balancedPricesAllowedOfferings, {14, 1}, "balanced-replacement-price",
               "Balanced prices a replacement only by the offerings that it may use", true},
    RuleChange{&Rules::balancedPolicy, {14, 0}, "balanced-policy",
               "Balanced refuses an action that saves little for the pods that it moves", true},
    RuleChange{&Rules::consolidateAfterShields, {14, 0}, "consolidate-after-shields",
               "Consolidation moves no pod to a node that is within its consolidateAfter"},

    RuleChange{&Rules::launchesForDevices, {15, 0}, "nodes-for-device-claims",
               "Nodes are launched for claimed NVIDIA GPUs and EFAs, with enableDRA"},
    RuleChange{&Rules::firstAvailable, {15, 0}, "first-available",
               "A device claim may list alternatives under firstAvailable"},
    RuleChange{&Rules::defaultSpread, {15, 0}, "default-spread",
               "Pods without spread constraints get those of schedulerConfig"},
    RuleChange{&Rules::disruptionCostAnnotation, {15, 0}, "disruption-cost",
               "karpenter.sh/disruption-cost takes the place of a pod's deletion cost"},
    RuleChange{&Rules::terminatesFirst, {15, 0}, "terminate-first",
               "With its gate, a drifted node that has no room for a replacement is deleted first"},
    RuleChange{&Rules::knowsGpuPresent, {16, 0}, "gpu-present-label",
               "nvidia.com/gpu.present is a label of the types that have NVIDIA GPUs"},
};
// clang-format on

std::optional<int> versionPart(const std::string& text) {
    const bool digits = std::ranges::all_of(text, [](char each) { return each >= '0' && each <= '9'; });
    return digits && !text.empty() && text.size() < 4 ? std::optional(std::stoi(text)) : std::nullopt;
}

} // namespace

std::string KarpenterVersion::text() const {
    return patch == newestPatch ? fmt::format("1.{}", minor) : fmt::format("1.{}.{}", minor, patch);
}

std::optional<KarpenterVersion> parseKarpenterVersion(std::string_view text) {
    text = trim(text);
    text.remove_prefix(text.starts_with('v') ? 1 : 0);
    const std::vector<std::string> parts = split(text.substr(0, text.find_first_of("-+_")), '.');
    if (parts.size() < 2 || parts.size() > 3 || parts[0] != "1")
        return std::nullopt;
    const auto minor = versionPart(parts[1]);
    const auto patch = parts.size() == 3 ? versionPart(parts[2]) : KarpenterVersion::newestPatch;
    return minor && patch ? std::optional(KarpenterVersion{*minor, *patch}) : std::nullopt;
}

KarpenterVersion checkedKarpenterVersion(std::string_view text, const Location& location) {
    if (const auto version = parseKarpenterVersion(text))
        return *version;
    const bool early = text.starts_with("0.") || text.starts_with("v0.");
    throw InputError(location, fmt::format("\"{}\" is no version of Karpenter 1", text),
                     early ? "releases before 1.0 cannot be planned; state the one that you will upgrade to"
                           : "write it as 1.14 or 1.14.1");
}

std::vector<std::string> karpenterReleases() {
    std::vector<std::string> releases;
    for (int minor = newestKarpenter.minor; minor >= 0; --minor)
        releases.push_back(KarpenterVersion{minor}.text());
    return releases;
}

std::span<const RuleChange> ruleChanges() {
    return allRuleChanges;
}

KarpenterRules rulesOf(KarpenterVersion version) {
    KarpenterRules rules;
    for (const RuleChange& change : allRuleChanges)
        rules.*change.rule = version >= change.since;
    return rules;
}

const KarpenterFact* KarpenterInstall::versionFact() const {
    return find("version");
}

const KarpenterFact* KarpenterInstall::find(std::string_view name) const {
    const auto found = std::ranges::find(facts, name, &KarpenterFact::name);
    return found == facts.end() ? nullptr : &*found;
}

std::string KarpenterInstall::describe() const {
    const KarpenterFact* fact = versionFact();
    return fmt::format("Karpenter {}, {}", version.text(), fact ? "from " + fact->source : "the default");
}

} // namespace cutlist
