#pragma once

#include "formats/reading/reading.h"

namespace cutlist {

/// The Scenario's `spec.karpenter`.
struct StatedKarpenter {
    std::optional<Field> field;
};

/// Settles the version, rules and settings that the project is planned with: a flag's, the Scenario's, or else those
/// of Karpenter's controller. Pools and node classes must be read.
void settleKarpenter(Reading& reading, const Overrides& overrides);

} // namespace cutlist
