#pragma once

#include "model/pod_spec.h"
#include "model/requirement_set.h"

namespace cutlist::literal {

/// The node selector with each required term.
std::vector<RequirementSet> termsOf(const PodSpec& pod);

/// A count of pods by domain, for each constraint.
class Topology {
public:
    // What there is before the round. All comes before any group.
    void addPoolDomains(const std::string& key, const KeySet& values, const std::vector<Taint>& taints);
    void addNode(const RequirementSet& labels, const std::vector<Taint>& taints, std::vector<const PodSpec*> pods);

    void addAffinityGroups(const PodSpec& pod);
    /// Adds a group for each spread that has none of its hash. A new group knows of the running pods alone.
    void addSpreadGroups(const PodSpec& relaxed);
    void count(const PodSpec& pod, const RequirementSet& node, const std::vector<Taint>& taints);

    /// The node's requirements with each group's domains merged in. `relaxed` is what is left of `pod`.
    std::optional<RequirementSet> narrow(const PodSpec& pod, const PodSpec& relaxed, const RequirementSet& node,
                                         bool bare) const;

private:
    enum class Kind : std::uint8_t { Spread, Affinity, AntiAffinity, Inverse };
    struct Group {
        Kind kind;
        const PodSpec* owner; ///< Null for a spread.
        PodAffinityTerm term;
        SpreadConstraint spread;
        PodSpec maker; ///< The pod that a spread's group was made for, as it then was.
        std::map<std::string, int> counts;

        bool selects(const PodSpec& pod) const;
        bool looksAt(const RequirementSet& node, const std::vector<Taint>& taints) const;
        bool hashesAs(const SpreadConstraint& other, const PodSpec& pod) const;
        bool binds(const PodSpec& pod, const PodSpec& relaxed) const;
        void count(const PodSpec& pod, const RequirementSet& node, const std::vector<Taint>& taints);
        std::vector<std::string> yield(const PodSpec& pod, const AllowedValues& podAllows,
                                       const AllowedValues& nodeAllows) const;
    };
    struct Node {
        RequirementSet labels;
        std::vector<Taint> taints;
        std::vector<const PodSpec*> pods;
    };

    void add(Group group);

    /// By key, then value: the taints of each pool that has the domain.
    std::map<std::string, std::map<std::string, std::set<const std::vector<Taint>*>>> m_poolDomains;
    std::vector<Node> m_nodes;
    std::vector<Group> m_groups;
};

} // namespace cutlist::literal
