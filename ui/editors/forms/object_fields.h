#pragma once

#include "editors/hints.h"

// The form of each kind. Each field's value is the whole object.
namespace cutlist::ui {

/// Where a workload's kind keeps what its form edits.
struct WorkloadLayout {
    Path replicas;                                      ///< Empty when it has no such field.
    std::vector<std::pair<std::string, Path>> podSpecs; ///< By role.

    auto operator<=>(const WorkloadLayout&) const = default;
};

Field* scenarioFields(const Hints& hints);
Field* poolFields(const Hints& hints);
Field* nodeClassFields();
Field* workloadFields(const Hints& hints, const WorkloadLayout& layout);

} // namespace cutlist::ui
