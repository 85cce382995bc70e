#pragma once

#include "formats/reading/reading.h"

// Which running pods were made from an earlier template, and how their controller replaces them.
namespace cutlist {

/// From the `rollingUpdate` of a Deployment, or the `canary` of a Rollout.
UpdateStrategy readSurge(const Field& bounds);

/// Keeps an object's `spec.template`, to compare with a later copy's or with its owner's.
void noteTemplate(const Object& object, const PodSpecPtr& spec, Reading& reading);
/// The input has an import, whose templates hold only what is planned.
void noteImport(Reading& reading);

/// Compares each pod's owner with the best evidence of what the pod was made from: its ReplicaSet, else the cluster's
/// own copy of that owner, else the pod itself.
class RolloutFinder {
public:
    explicit RolloutFinder(Reading& reading);

    /// Marks the pod, if it is outdated. `owner` is the object that made it.
    void inspect(Workload& workload, Pod& pod, const ObjectId& owner);
    /// Whether the pod's DaemonSet replaces or removes it.
    bool isOutdatedDaemon(const Pod& pod);
    /// Gives each set the spec that its next pods will have. For when every pod was inspected.
    void finish();

private:
    struct Change {
        std::string what;
        PodSpecPtr madeFrom; ///< Null when only the pod tells.
    };

    const Change& changeOf(const Pod& pod, const ObjectId& owner, const Origin& origin, const PodSpecPtr& wanted);

    Reading& m_reading;
    std::map<std::string, const DaemonSet*> m_daemonSets;
    std::map<std::pair<const void*, const void*>, Change> m_changes;
    std::map<PodSet*, PodSpecPtr> m_nextSpecs;
};

} // namespace cutlist
