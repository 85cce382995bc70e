#pragma once

#include "formats/reading/field.h"
#include "model/scenario.h"

#include <span>

// The settings of Karpenter's controller that a plan depends on, and how each place spells them.
namespace cutlist {

struct ControllerSetting {
    std::string_view name;     ///< Its path under a Scenario's `spec.karpenter`.
    std::string_view variable; ///< Of the controller's environment; empty when only the chart has it.
    std::string_view gate;     ///< Its name in that variable's list, for a feature gate.
    /// Throws InputError.
    void (*read)(const Field& field, KarpenterSettings& settings);
    std::string_view usual = "false"; ///< What Karpenter does without it; empty where that depends.

    Path scenarioPath() const;
    /// In the values of Karpenter's chart.
    Path chartPath() const;
};

/// A later one overrules an earlier.
std::span<const ControllerSetting> controllerSettings();
/// Warns of the keys of a Scenario's `spec.karpenter` that mean nothing.
void expectKarpenterKeys(const Field& karpenter);

} // namespace cutlist
