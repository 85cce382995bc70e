#pragma once

#include "cloud/aws/cluster_config.h"
#include "formats/reading/reading.h"

// The steps of complete() that add what EKS has and the input does not say.
namespace cutlist {

struct Platform {
    std::map<std::string, aws::ClusterConfig> configs; ///< By the cluster's name.
    int newestKubelet = 0;                             ///< Its minor version.
    bool ipv6Nodes = false;

    /// That of the cluster that is planned.
    const aws::ClusterConfig& config() const;
};

/// Notes what a Node's `status` shows of its cluster.
void noteClusterOf(const Field& nodeStatus, Reading& reading);

/// Turns EKS off for a bare plan and for other hardware, refuses another cloud's pools, and adds the built-in ones.
void settlePlatform(Reading& reading, const Overrides& overrides);
/// The cluster's facts and zones, its node groups and its add-ons. Pods and the region must be settled.
void addPlatform(Reading& reading, const Overrides& overrides);

/// What the containers of a workload or DaemonSet set an environment variable to. Empty when they do not.
std::string environmentOf(const Origin& origin, std::string_view variable);

} // namespace cutlist
