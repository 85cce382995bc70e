#include "core/text.h"
#include "formats/reading/platform.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {
namespace {

/// As Karpenter's own Deployment has it; empty when the input does not show that.
std::optional<bool> deployedGate(const Project& project, std::string_view gate) {
    for (const Workload& workload : project.workloads) {
        if (workload.origin.id.name.find("karpenter") == std::string::npos)
            continue;
        const std::string gates = environmentOf(workload.origin, "FEATURE_GATES");
        if (gates.find('=') != std::string::npos)
            return std::ranges::any_of(split(gates, ','), [&](const std::string& entry) {
                return trim(entry) == fmt::format("{}=true", gate);
            });
    }
    return std::nullopt;
}

/// Whether an object that needs the gate takes effect. `setting` is the gate's key in a Scenario.
bool passes(Project& project, const Origin& origin, std::optional<bool> stated, std::string_view gate,
            std::string_view setting) {
    const std::optional<bool> on = stated ? stated : deployedGate(project, gate);
    if (on == true)
        return true;
    const std::string object = origin.id.kind + " " + origin.id.name;
    const std::string remedy =
        fmt::format("put {}=true in Karpenter's FEATURE_GATES, and state spec.karpenter.featureGates.{} in a Scenario",
                    gate, setting);
    if (on)
        project.findings.push_back({Severity::Warning, "feature-gate-off",
                                    fmt::format("{} has no effect, since the feature gate {} is off", object, gate),
                                    remedy, origin.location});
    else
        project.findings.push_back(
            {Severity::Info, "feature-gate-assumed",
             fmt::format("{} needs the feature gate {}, which is off in a default Karpenter and assumed on", object,
                         gate),
             remedy, origin.location});
    return !on.has_value();
}

} // namespace

void applyFeatureGates(Reading& reading) {
    Project& project = reading.project;
    const KarpenterSettings& settings = project.scenario.karpenter;
    std::erase_if(project.overlays, [&](const NodeOverlay& overlay) {
        return !passes(project, overlay.origin, settings.nodeOverlayGate, "NodeOverlay", "nodeOverlay");
    });
    std::erase_if(project.pools, [&](const NodePool& pool) {
        return pool.replicas &&
               !passes(project, pool.origin, settings.staticCapacityGate, "StaticCapacity", "staticCapacity");
    });
}

} // namespace cutlist
