#pragma once

#include "formats/reading/reading.h"

// Which running pods were made from an earlier template, and how their controller replaces them.
namespace cutlist {

/// From the `rollingUpdate` of a Deployment, or the `canary` of a Rollout.
UpdateStrategy readSurge(const Field& bounds);

/// Keeps what a ReplicaSet's template has beside what is planned, such as arguments, to compare its owner's with.
void noteReplicaSet(const Object& object, Reading& reading);

/// Compares pods with their owners' templates. It must be made while ReplicaSets are still workloads of their own.
class RolloutFinder {
public:
    explicit RolloutFinder(Reading& reading);

    /// Marks the pod, if it is outdated. `owner` is the object that made it.
    void inspect(Workload& workload, Pod& pod, const ObjectId& owner);
    /// Whether the pod's DaemonSet replaces it.
    bool isOutdatedDaemon(const Pod& pod);
    /// For when every pod was inspected.
    void finish();

private:
    std::string changeOf(const PodSpecPtr& running, const PodSpecPtr& wanted, bool exact);
    std::string settingChanged(const Workload& workload, const ObjectId& replicaSet);

    Reading& m_reading;
    std::map<ObjectId, PodSpecPtr> m_replicaSets;
    std::map<std::string, const DaemonSet*> m_daemonSets;
    std::map<std::pair<const PodSpec*, const PodSpec*>, std::string> m_changes;
    std::map<ObjectId, std::string> m_settingChanges;
};

} // namespace cutlist
