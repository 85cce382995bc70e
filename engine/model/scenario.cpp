#include "model/scenario.h"

#include "core/text.h"

namespace cutlist {
namespace {

bool fieldMatches(const std::string& pattern, std::string_view value) {
    return pattern.empty() || (!value.empty() && globMatches(pattern, value));
}

} // namespace

Unavailable Unavailable::checked(Unavailable stated, const Location& location) {
    if (stated == Unavailable())
        throw InputError(location, "this unavailable entry names nothing, so it would make everything unavailable",
                         "give instanceType, zone, capacityType, gpu or reservation");
    const std::string& capacity = stated.capacityType;
    if (!capacity.empty() && capacity.find_first_of("*?") == std::string::npos && !parseCapacityType(capacity))
        throw InputError(location, "an unavailable entry has the unknown capacityType \"" + capacity + "\"",
                         "use spot, on-demand or reserved");
    stated.gpu = lowerCase(stated.gpu);
    return stated;
}

bool Unavailable::matchesType(const InstanceType& type) const {
    return fieldMatches(instanceType, type.name) &&
           (gpu.empty() || fieldMatches(gpu, type.gpu.name) || fieldMatches(gpu, type.otherAccelerator.name));
}

bool Unavailable::matchesOffering(std::string_view zoneName, CapacityType capacity,
                                  std::string_view reservationId) const {
    return fieldMatches(zone, zoneName) && fieldMatches(capacityType, toString(capacity)) &&
           fieldMatches(reservation, reservationId);
}

DeviceClaims KarpenterSettings::deviceClaims() const {
    if (rules.knowsDeviceClaims && ignoreDraRequests)
        return DeviceClaims::Ignored;
    if (!rules.allocatesDevices)
        return DeviceClaims::Unseen;
    return rules.launchesForDevices && (draNvidiaGpu || draEfa) ? DeviceClaims::Launched : DeviceClaims::RunningNodes;
}

} // namespace cutlist
