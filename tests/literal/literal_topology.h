#pragma once

#include "model/pod_spec.h"
#include "model/requirement_set.h"

namespace cutlist::literal {

/// The node selector with each required term.
std::vector<RequirementSet> termsOf(const PodSpec& pod);

/// A count of pods by domain, for each constraint of each pod.
class Topology {
public:
    /// Adds the pod's groups. All come before any domain or count.
    void addGroups(const PodSpec& pod);
    void addPoolDomains(const RequirementSet& allowed, const std::vector<Taint>& taints);
    void addNodeDomains(const RequirementSet& labels, const std::vector<Taint>& taints);
    void count(const PodSpec& pod, const RequirementSet& node, const std::vector<Taint>& taints);

    /// The node's requirements with each group's domains merged in. `relaxed` is what is left of `pod`.
    std::optional<RequirementSet> narrow(const PodSpec& pod, const PodSpec& relaxed, const RequirementSet& node) const;

private:
    enum class Kind : std::uint8_t { Spread, Affinity, AntiAffinity, Inverse };
    struct Group {
        Kind kind;
        const PodSpec* owner;
        PodAffinityTerm term;
        SpreadConstraint spread;
        std::map<std::string, int> counts;

        bool selects(const PodSpec& pod) const;
        bool looksAt(const RequirementSet& node, const std::vector<Taint>& taints) const;
        bool binds(const PodSpec& pod, const PodSpec& relaxed) const;
        std::vector<std::string> yield(const PodSpec& pod, const AllowedValues& podAllows,
                                       const AllowedValues& nodeAllows) const;
    };

    std::vector<Group> m_groups;
};

} // namespace cutlist::literal
