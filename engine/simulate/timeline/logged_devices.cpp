#include "simulate/timeline/logged_devices.h"

#include "model/device_claim.h"

#include <algorithm>
#include <cmath>

namespace cutlist {
namespace {

using DeviceUse = PlannedDevices::Use;

/// What some pods with these claims hold, going by the mean of those that were logged.
DeviceUse meanUseOf(const PlannedDevices& logged, const PodDevices* claims, std::int64_t pods) {
    DeviceUse mean{.claims = claims, .pods = pods};
    std::int64_t seen = 0;
    for (const DeviceUse& use : logged.uses) {
        if (use.claims != claims)
            continue;
        mean.entry = seen == 0 ? use.entry : std::min(mean.entry, use.entry);
        seen += use.pods;
        for (const auto& [name, amount] : use.resources)
            mean.resources[name] += amount;
    }
    for (auto& [name, amount] : mean.resources)
        amount *= static_cast<double>(pods) / static_cast<double>(seen);
    return mean;
}

} // namespace

void logDevices(PlannedNode& logged, const PlannedDevices& held) {
    PlannedDevices all = held;
    if (logged.devices)
        for (const DeviceUse& use : logged.devices->uses)
            if (std::ranges::count(held.uses, use.claims, &DeviceUse::claims) == 0)
                all.uses.push_back(use);
    logged.devices = std::make_shared<const PlannedDevices>(std::move(all));
}

std::map<std::string, double> claimedResourcesOf(const PlannedNode& logged, const PodSpec& pod) {
    if (!logged.devices || !pod.devices)
        return {};
    return meanUseOf(*logged.devices, pod.devices.get(), 1).resources;
}

void fitDevicesToPods(PlannedNode& node) {
    if (!node.devices)
        return;
    PlannedDevices now{.models = node.devices->models};
    std::map<std::string, double> totals;
    double whole = 0;
    for (const Placement& pods : node.pods) {
        if (!pods.spec->devices)
            continue;
        DeviceUse& use = now.uses.emplace_back(meanUseOf(*node.devices, pods.spec->devices.get(), pods.count));
        use.workload = pods.workload;
        for (const auto& [name, amount] : use.resources) {
            totals[name] += amount;
            use.share += amount;
            whole += amount;
        }
    }
    if (whole == 0)
        return node.devices.reset();

    // A device is held as soon as a pod has a part of it, and its pods then pay for all of it.
    constexpr double roundingSlack = 1e-6;
    std::map<std::string, std::int64_t> held;
    std::int64_t unnamed = 0;
    for (const auto& [name, amount] : totals) {
        const std::int64_t room = std::max<std::int64_t>(node.type->allocatable[name] - node.podRequests[name], 0);
        held[name] = std::min(static_cast<std::int64_t>(std::ceil(amount - roundingSlack)), room);
        node.podRequests.set(name, node.podRequests[name] + held[name]);
        unnamed += held[name];
    }
    for (DeviceUse& use : now.uses) {
        use.share /= whole;
        for (auto& [name, amount] : use.resources) {
            use.full = use.full || totals[name] + amount / static_cast<double>(use.pods) - roundingSlack >
                                       static_cast<double>(node.type->allocatable[name]);
            amount *= static_cast<double>(held[name]) / totals[name];
        }
    }
    for (DevicesInUse& model : now.models) {
        model.held = std::min(model.total, unnamed);
        unnamed -= model.held;
    }
    node.devices = std::make_shared<const PlannedDevices>(std::move(now));
}

} // namespace cutlist
