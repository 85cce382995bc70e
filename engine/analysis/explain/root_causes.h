#pragma once

#include "analysis/checks/node_class_checks.h"
#include "model/plan.h"
#include "model/project.h"

#include <optional>

namespace cutlist {
class Planner;
}

// A refusal names the test that failed. What made it fail may lie elsewhere: in the node class, the cluster's zones,
// the DaemonSets or another pool.
namespace cutlist::explain {

/// `plain`, the refusal in words, with its root cause added or in its place.
std::string sayRootCause(const Planner& planner, const Project& project, const Plan& plan, const PendingPods& pending,
                         const Refusal& refusal, const std::string& plain);

/// The AMI family that would give the pool's types the operating system that pod and pool agree on. Empty when the
/// node class's own family does.
std::optional<AmiFamily> familyWanted(const Project& project, const PodSpec& pod, const Refusal& refusal);
/// As `amiFamily` spells it.
std::string_view nameOf(AmiFamily family);

/// When the node class launches no type with the labels that pod and pool ask for.
std::optional<ClassObstacle> classObstacleFor(const Planner& planner, const Project& project, const PodSpec& pod,
                                              const Refusal& refusal);

/// Where a type for the pod is sold, when no zone of the pool's node class has one.
struct OtherZones {
    std::vector<std::string> zones; ///< Of the cheapest such type.
    std::string type;
    std::vector<std::string> inUse;
};

OtherZones otherZonesFor(const Planner& planner, const Project& project, const PodSpec& pod, const Refusal& refusal);

} // namespace cutlist::explain
