#include "simulate/drift.h"

#include "model/requirement_set.h"

#include <algorithm>
#include <utility>

namespace cutlist {
namespace {

using Reason = DriftedNode::Reason;

/// Karpenter hashes lists as sets, so their order does not drift a node.
template <typename List>
bool sameMembers(const List& left, const List& right) {
    return std::is_permutation(left.begin(), left.end(), right.begin(), right.end());
}

/// The seconds in a duration such as "1h30m", so that "720h" equals "720h0m0s". -1 for "Never" or none.
std::int64_t secondsIn(std::string_view duration) {
    if (duration.empty() || duration == "Never")
        return -1;
    std::uint64_t seconds = 0;
    std::uint64_t number = 0;
    for (const char letter : duration) {
        if (letter >= '0' && letter <= '9')
            number = number * 10 + static_cast<std::uint64_t>(letter - '0');
        else
            seconds += std::exchange(number, 0) * (letter == 'h' ? 3600 : letter == 'm' ? 60 : 1);
    }
    return static_cast<std::int64_t>(seconds);
}

std::string changedTemplateField(const NodePool& before, const NodePool& after) {
    if (before.labels != after.labels)
        return "labels";
    if (before.annotations != after.annotations)
        return "annotations";
    if (!sameMembers(before.taints, after.taints))
        return "taints";
    if (!sameMembers(before.startupTaints, after.startupTaints))
        return "startupTaints";
    if (before.nodeClass != after.nodeClass || before.nodeClassKind != after.nodeClassKind)
        return "nodeClassRef";
    if (secondsIn(before.expireAfter) != secondsIn(after.expireAfter))
        return "expireAfter";
    if (secondsIn(before.terminationGracePeriod) != secondsIn(after.terminationGracePeriod))
        return "terminationGracePeriod";
    return {};
}

std::string changedClassField(const NodeClass& before, const NodeClass& after) {
    // A class that was only assumed says nothing about the real one.
    if (before.origin.id.kind.empty() || after.origin.id.kind.empty())
        return {};
    if (before.amiFamily != after.amiFamily)
        return "amiFamily";
    if (!sameMembers(before.blockDevices, after.blockDevices))
        return "blockDeviceMappings";
    if (before.raid0 != after.raid0)
        return "instanceStorePolicy";
    if (before.kubelet != after.kubelet)
        return "kubelet";
    if (before.efaInterfaces != after.efaInterfaces)
        return "networkInterfaces";
    for (const Labels* digests : {&before.driftDigests, &after.driftDigests})
        for (const auto& [field, digest] : *digests)
            if (valueOf(before.driftDigests, field) != valueOf(after.driftDigests, field))
                return field;
    return {};
}

/// A label that breaks an unchanged requirement is not the edit's doing.
std::optional<std::string> brokenRequirement(const Labels& labels, const RequirementSet& before,
                                             const RequirementSet& after) {
    RequirementSet changed;
    for (auto [key, allowed] : after) {
        const AllowedValues* old = before.find(key);
        allowed.minValues = old ? old->minValues : 0;
        if (!old || *old != allowed)
            changed.add(key, allowed);
    }
    return RequirementSet(requirementsOf(labels)).incompatibility(changed);
}

void addDriftOf(const NodePool& pool, const Project& before, const Project& after, std::vector<DriftedNode>& drifted) {
    const NodePool* edited = after.findPool(pool.name);
    DriftedNode forAll{{}, pool.name, Reason::PoolRemoved, {}};
    if (edited) {
        forAll = {{}, pool.name, Reason::Template, changedTemplateField(pool, *edited)};
        if (forAll.field.empty())
            forAll = {{},
                      pool.name,
                      Reason::NodeClass,
                      changedClassField(before.nodeClassOf(pool), after.nodeClassOf(*edited))};
    }
    const RequirementSet wantedBefore(pool.requirements);
    const RequirementSet wanted(edited ? edited->requirements : Term{});
    for (const RunningNode& node : before.nodes) {
        if (valueOf(node.machine->labels, label::nodePool) != pool.name)
            continue;
        if (!edited || !forAll.field.empty())
            drifted.emplace_back(forAll).node = node.name;
        else if (const auto key = brokenRequirement(node.machine->labels, wantedBefore, wanted))
            drifted.push_back({node.name, pool.name, Reason::Requirements, *key});
    }
}

} // namespace

std::vector<DriftedNode> findDrift(const Project& before, const Project& after) {
    std::vector<DriftedNode> drifted;
    for (const NodePool& pool : before.pools)
        addDriftOf(pool, before, after, drifted);
    std::ranges::sort(drifted, {}, &DriftedNode::node);
    return drifted;
}

std::string describe(const DriftedNode& drifted) {
    switch (drifted.reason) {
    case Reason::Requirements:
        return "its label " + drifted.field + " no longer meets the pool's requirements";
    case Reason::Template:
        return "the pool's " + drifted.field + " changed";
    case Reason::NodeClass:
        return "the node class's " + drifted.field + " changed";
    case Reason::PoolRemoved:
        break;
    }
    return "its pool is removed, which deletes the pool's nodes";
}

} // namespace cutlist
