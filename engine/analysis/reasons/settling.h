#pragma once

#include "model/plan.h"
#include "model/project.h"

namespace cutlist {

struct NamedRollout {
    std::string workload;
    std::string change; ///< As Workload::change.
    std::int64_t replaced = 0;
    std::int64_t left = 0;

    bool operator==(const NamedRollout&) const = default;
};

std::vector<NamedRollout> rolloutsOf(const Project& project, const Plan& plan);

/// One thing that happens to a running cluster on its way to rest, in words.
struct SettlingStep {
    std::string what;    ///< "Rollout", "Drift", "Preemption" or "Empty nodes".
    std::string subject; ///< A workload or a pool.
    std::string outcome; ///< "3 pods replaced, for a change of requests"
    bool stuck = false;
};

SettlingStep stepOf(const NamedRollout& rollout);
/// Those that are stuck come first. Empty for a cluster that is at rest already.
std::vector<SettlingStep> settlingOf(const Project& project, const Plan& plan);

} // namespace cutlist
