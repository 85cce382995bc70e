#pragma once

#include "model/plan.h"
#include "model/project.h"

#include <map>

namespace cutlist {
class Planner;
}

namespace cutlist::explain {

/// Each domain that pools bring to a spread, with the indexes of those pools.
using SpreadDomains = std::map<std::string, std::vector<int>>;

/// As Karpenter's buildDomainGroups has them: a pool brings each value that it names, even one that it cannot launch
/// in. Only those that the pod allows are kept.
SpreadDomains domainsOf(const Planner& planner, const Project& project, const PodSpec& pod,
                        const SpreadConstraint& spread);

/// What holds a spread back, for a refusal of that reason. Empty when nothing more can be said.
std::string sayWhySpreadFails(const Planner& planner, const Project& project, const Plan& plan, const PodSpec& pod,
                              const Refusal& refusal);

} // namespace cutlist::explain
