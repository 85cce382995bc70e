#include "simulate/drift.h"

#include "cloud/cloud.h"
#include "model/requirement_set.h"
#include "simulate/pool_hash.h"

#include <algorithm>

namespace cutlist {
namespace {

using Cause = DriftedNode::Reason;

/// Karpenter hashes lists as sets, so their order does not drift a node.
template <typename List>
bool sameMembers(const List& left, const List& right) {
    return std::is_permutation(left.begin(), left.end(), right.begin(), right.end());
}

/// The fields that NodePool.Hash covers. A running node cannot take on a change to one, so it is replaced.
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
    if (before.expireAfter.length() != after.expireAfter.length())
        return "expireAfter";
    if (before.terminationGracePeriod.length() != after.terminationGracePeriod.length())
        return "terminationGracePeriod";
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

/// Judges the nodes of one pool. A node's own hashes are the best evidence, the applied pool the next best, and the
/// labels and taints that it was given the last.
class PoolDrift {
public:
    PoolDrift(const Project& project, const NodePool& pool, const AppliedPools& applied)
        : m_pool(pool), m_cloud(cloudOf(pool)), m_hashes(hashesOf(pool)), m_wanted(pool.requirements) {
        if (const auto before = std::ranges::find(applied.pools, pool.name, &NodePool::name);
            before != applied.pools.end()) {
            m_changedField = changedTemplateField(*before, pool);
            m_wantedBefore.emplace(before->requirements);
        }
        const NodeClass nodeClass = nodeClassOf(project, pool);
        m_classAsWritten = nodeClass.origin.written;
        // A class that was only assumed says nothing about the real one.
        for (const NodeClass& before : applied.nodeClasses)
            if (!before.origin.id.kind.empty() && before.origin.id == nodeClass.origin.id) {
                m_changedClassField = m_cloud.driftedField(before, nodeClass);
                m_classAsWritten = before.origin.written;
            }
        if (m_changedClassField.empty())
            m_changedClassField = m_cloud.fieldAheadOfStatus(nodeClass, project.scenario);
    }

    /// Drift.isDrifted: the template's hash (areStaticFieldsDrifted), the node class, and the requirements
    /// (areRequirementsDrifted). Those are not hashed, so that widening them replaces no node.
    std::optional<DriftedNode> of(const RunningNode& node) const {
        const bool hashed = valueOf(node.annotations, "karpenter.sh/nodepool-hash-version") == poolHashVersion;
        const std::string field = m_changedField.empty() ? missingFromTemplate(node) : m_changedField;
        if (hashed ? !m_hashes.contains(valueOf(node.annotations, "karpenter.sh/nodepool-hash")) : !field.empty())
            return DriftedNode{node.name, m_pool.name, Cause::Template, field};
        if (!m_changedClassField.empty() || classHashDiffers(node))
            return DriftedNode{node.name, m_pool.name, Cause::NodeClass, m_changedClassField};
        if (const auto key = brokenKey(node.machine->labels, hashed))
            return DriftedNode{node.name, m_pool.name, Cause::Requirements, *key};
        return std::nullopt;
    }

private:
    /// Karpenter gives a node its pool's labels and taints when it registers it.
    std::string missingFromTemplate(const RunningNode& node) const {
        const Labels& labels = node.machine->labels;
        const bool registered = labels.contains("karpenter.sh/registered");
        for (const auto& [key, value] : m_pool.labels)
            if (valueOf(labels, key) != value && (registered || labels.contains(key)))
                return "labels";
        for (const Taint& taint : m_pool.taints)
            if (registered && std::ranges::find(node.taints, taint) == node.taints.end())
                return "taints";
        return {};
    }

    /// That hash covers the cluster's own settings too, so only the one that the cluster worked out can be used.
    bool classHashDiffers(const RunningNode& node) const {
        if (!m_classAsWritten)
            return false;
        const std::string hash = m_cloud.keys().nodeClassHash;
        const Value& stated = (*m_classAsWritten)["metadata"]["annotations"];
        return node.annotations.contains(hash) && !stated[hash].isNull() &&
               stated[hash + "-version"].text() == valueOf(node.annotations, hash + "-version") &&
               stated[hash].text() != valueOf(node.annotations, hash);
    }

    /// A label that a node lacks proves little unless Karpenter made the node: a hand-written one seldom has them all.
    std::optional<std::string> brokenKey(const Labels& labels, bool madeByKarpenter) const {
        for (const Requirement& rule : m_pool.requirements)
            if ((madeByKarpenter || labels.contains(rule.key)) && !satisfies(labels, rule))
                return rule.key;
        return m_wantedBefore ? brokenRequirement(labels, *m_wantedBefore, m_wanted) : std::nullopt;
    }

    const NodePool& m_pool;
    const Cloud& m_cloud;
    KeySet m_hashes;
    RequirementSet m_wanted;
    std::optional<RequirementSet> m_wantedBefore;
    std::shared_ptr<const Value> m_classAsWritten;
    std::string m_changedField;
    std::string m_changedClassField;
};

std::vector<DriftedNode> driftFrom(const AppliedPools& applied, const Project& project,
                                   const std::vector<RunningNode>& nodes) {
    std::map<std::string_view, PoolDrift> pools;
    std::vector<DriftedNode> drifted;
    for (const RunningNode& node : nodes) {
        const std::string_view name = valueOf(node.machine->labels, label::nodePool);
        const NodePool* pool = project.findPool(name);
        if (pool && !pool->isBuiltIn()) {
            if (auto drift = pools.try_emplace(name, project, *pool, applied).first->second.of(node))
                drifted.push_back(std::move(*drift));
        } else if (!pool && std::ranges::count(applied.pools, name, &NodePool::name) > 0) {
            drifted.push_back({node.name, std::string(name), Cause::PoolRemoved});
        }
    }
    std::ranges::sort(drifted, {}, &DriftedNode::node);
    return drifted;
}

} // namespace

std::vector<DriftedNode> driftOf(const Project& project) {
    const AppliedPools none;
    return driftFrom(project.applied ? *project.applied : none, project, project.nodes);
}

std::shared_ptr<const AppliedPools> appliedOf(const Project& project) {
    AppliedPools applied = project.applied ? *project.applied : AppliedPools();
    for (const NodePool& pool : project.pools)
        if (!pool.isBuiltIn() && std::ranges::count(applied.pools, pool.name, &NodePool::name) == 0)
            applied.pools.push_back(pool);
    for (const NodeClass& nodeClass : project.nodeClasses)
        if (std::ranges::count(applied.nodeClasses, nodeClass.name, &NodeClass::name) == 0)
            applied.nodeClasses.push_back(nodeClass);
    return std::make_shared<const AppliedPools>(std::move(applied));
}

std::vector<DriftedNode> findDrift(const Project& before, const Project& after) {
    if (before.nodes.empty())
        return {};
    const std::vector<DriftedNode> already = driftOf(before);
    std::vector<DriftedNode> drifted = driftFrom(*appliedOf(before), after, before.nodes);
    std::erase_if(drifted, [&](const DriftedNode& each) {
        return std::ranges::binary_search(already, each.node, {}, &DriftedNode::node);
    });
    return drifted;
}

std::string describe(const DriftedNode& drifted) {
    switch (drifted.reason) {
    case Cause::Requirements:
        return "its label " + drifted.field + " no longer meets the pool's requirements";
    case Cause::Template:
        return "the pool's " + (drifted.field.empty() ? "template" : drifted.field) + " changed";
    case Cause::NodeClass:
        return drifted.field.empty() ? "the node class changed" : "the node class's " + drifted.field + " changed";
    case Cause::PoolRemoved:
        break;
    }
    return "its pool is removed, which deletes the pool's nodes";
}

} // namespace cutlist
