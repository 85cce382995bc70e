#include "model/instance_type.h"

namespace cutlist {

std::string_view toString(CapacityType type) {
    switch (type) {
    case CapacityType::Reserved:
        return "reserved";
    case CapacityType::Spot:
        return "spot";
    case CapacityType::OnDemand:
        break;
    }
    return "on-demand";
}

std::optional<CapacityType> parseCapacityType(std::string_view text) {
    for (const CapacityType type : {CapacityType::Reserved, CapacityType::Spot, CapacityType::OnDemand})
        if (text == toString(type))
            return type;
    return std::nullopt;
}

} // namespace cutlist
