#pragma once

#include "model/device_handling.h"
#include "model/plan.h"
#include "schedule/vocabulary.h"

namespace cutlist::schedule {

/// A topology group as it binds one pod.
struct GroupUse {
    Id group = 0;
    bool selectsSelf = false;
    RuleId podAllows = noId; ///< The pod's strict rule on the group's key.
};

/// A pod at one step of relaxation.
struct Attempt {
    Relaxation relaxed;
    SetId strict = noRules;
    SetId full = noRules; ///< With the heaviest preferred term that is left.
    std::vector<GroupUse> hostGroups;
    std::vector<GroupUse> labelGroups;
};

/// All that is worked out once for pods that are alike.
struct Shape {
    PodSpecPtr spec;
    Amounts requests;
    std::vector<SetId> terms;      ///< The node selector with each required term; never empty.
    std::vector<SetId> volumes;    ///< Alternatives; never empty.
    std::vector<Attempt> attempts; ///< From unrelaxed to fully relaxed.
    std::vector<Id> countedIn;     ///< Groups that select it, and its own inverse groups.
    std::vector<Id> inverseGroups;
    DeviceHandling deviceHandling = DeviceHandling::Unseen;

    /// Whether it tolerates a node's taints, with or without the PreferNoSchedule ones.
    bool tolerates(const Vocabulary& words, Id taints, bool softToo) const;
    /// Whether a DaemonSet of this shape runs on such a node.
    bool runsAsDaemonOn(Vocabulary& words, SetId labels, Id taints, Stage stage) const;

private:
    enum class Tolerance : std::uint8_t { Unknown, None, HardOnly, All };
    mutable std::vector<Tolerance> m_tolerance;
};

/// The first port of `wanted` that clashes with one in `taken`, or null.
const HostPort* portClash(const std::vector<HostPort>& wanted, const std::vector<HostPort>& taken);

} // namespace cutlist::schedule
