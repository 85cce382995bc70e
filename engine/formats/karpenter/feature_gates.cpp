#include "formats/karpenter/feature_gates.h"

#include "formats/karpenter/settings.h"
#include "model/karpenter_version.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {

bool passesGate(Project& project, const Origin& origin, std::optional<bool> on, std::string_view gate) {
    if (on == true)
        return true;
    const std::string_view setting = std::ranges::find(controllerSettings(), gate, &ControllerSetting::gate)->name;
    const std::string object = origin.id.kind + " " + origin.id.name;
    const std::string remedy = fmt::format(
        "put {}=true in Karpenter's FEATURE_GATES, and state spec.karpenter.{} in a Scenario", gate, setting);
    if (!on) {
        project.findings.push_back(
            {Severity::Info, "feature-gate-assumed",
             fmt::format("{} needs the feature gate {}, which is off in a default Karpenter and assumed on", object,
                         gate),
             remedy, origin.location});
        return true;
    }
    const KarpenterFact* fact = project.scenario.install->find(setting);
    project.findings.push_back(
        {Severity::Warning, "feature-gate-off",
         fmt::format("{} {}, since the feature gate {} is off {}", object,
                     origin.id.kind.ends_with("NodeClass") ? "uses no reservation" : "has no effect", gate,
                     fact ? "in " + fact->source : "in Karpenter " + project.scenario.install->version.text()),
         remedy, origin.location});
    return false;
}

void applyFeatureGates(Project& project) {
    const KarpenterSettings& settings = project.scenario.karpenter;
    std::erase_if(project.overlays, [&](const NodeOverlay& overlay) {
        return !passesGate(project, overlay.origin, settings.nodeOverlayGate, "NodeOverlay");
    });
    std::erase_if(project.pools, [&](const NodePool& pool) {
        return pool.replicas && !passesGate(project, pool.origin, settings.staticCapacityGate, "StaticCapacity");
    });
    const bool reserves = settings.reservedCapacityGate.value_or(settings.rules.reservesByDefault);
    for (NodeClass& nodeClass : project.nodeClasses)
        if (!nodeClass.reservations.empty() && !nodeClass.autoMode &&
            !passesGate(project, nodeClass.origin, reserves, "ReservedCapacity"))
            nodeClass.reservations.clear();
}

} // namespace cutlist
