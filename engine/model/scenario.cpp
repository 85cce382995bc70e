#include "model/scenario.h"

#include "core/text.h"

namespace cutlist {
namespace {

bool fieldMatches(const std::string& pattern, std::string_view value) {
    return pattern.empty() || (!value.empty() && globMatches(pattern, value));
}

} // namespace

bool Unavailable::matchesType(const InstanceType& type) const {
    return fieldMatches(instanceType, type.name) &&
           (gpu.empty() || fieldMatches(gpu, type.gpu.name) || fieldMatches(gpu, type.otherAccelerator.name));
}

bool Unavailable::matchesOffering(std::string_view zoneName, CapacityType capacity,
                                  std::string_view reservationId) const {
    return fieldMatches(zone, zoneName) && fieldMatches(capacityType, toString(capacity)) &&
           fieldMatches(reservation, reservationId);
}

} // namespace cutlist
