#pragma once

#include "model/origin.h"

namespace cutlist {

/// What objects of a kind are to a plan. table.inc gives each kind its role.
enum class KindRole : std::uint8_t {
    Other,
    Scenario,
    GpuList,
    Pool,
    NodeClass,
    Overlay,
    Daemon,
    Workload, ///< Its reader adds a Workload.
    Scaler,   ///< Asks for more or fewer pods of a workload.
};

/// Other for a kind that has no reader.
KindRole roleOf(std::string_view apiVersion, std::string_view kind);
KindRole roleOf(const ObjectId& id);

} // namespace cutlist
