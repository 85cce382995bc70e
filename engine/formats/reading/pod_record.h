#pragma once

#include "formats/reading/pod_specs.h"

namespace cutlist {

/// What is kept of a Pod object.
struct PodRecord {
    PodTemplatePtr pod; ///< Null when it has finished, or is on its way out.
    std::string nodeName;
    std::int64_t created = 0;
    bool daemon = false; ///< Of a DaemonSet, or static.
};

/// Depends on nothing but the object, so that any thread may do it.
PodRecord condensePod(const Field& root, const ObjectId& id, const ObjectId& owner);

} // namespace cutlist
