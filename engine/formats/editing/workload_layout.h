#pragma once

#include "model/workload.h"

namespace cutlist {

/// Where a workload's kind keeps its count and its pod specs.
struct WorkloadLayout {
    /// As in a PodSet. One of the paths may be empty.
    struct Pods {
        std::string role;
        Path spec;
        Path resources = {};

        auto operator<=>(const Pods&) const = default;
    };

    Path replicas; ///< Empty when it has no such field.
    std::vector<Pods> pods;

    auto operator<=>(const WorkloadLayout&) const = default;
};

/// `workload` is what `object` was read as; null for a DaemonSet, or an object that has not been read yet.
WorkloadLayout layoutOf(const Value& object, const Workload* workload);

} // namespace cutlist
