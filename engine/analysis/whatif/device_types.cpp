#include "analysis/whatif/device_types.h"

#include "cloud/cloud.h"
#include "schedule/device_stock.h"

namespace cutlist::whatif {

BitSet typesWithDevices(const Project& project, const NodePool& pool, const std::vector<OfferedType>& types,
                        const PodDevices& pod) {
    const NodeClass nodeClass = nodeClassOf(project, pool);
    BitSet suitable(types.size());
    for (std::size_t index = 0; index < types.size(); ++index) {
        DeviceSet set = cloudOf(pool).devicesOf(*types[index].type, nodeClass, project.scenario);
        std::erase_if(set.devices, [](const Device& device) { return !device.foreseen; });
        schedule::DeviceStock stock(std::move(set), schedule::DeviceStock::Allocator::Karpenter);
        if (stock.allocate(pod, std::vector<bool>(pod.claims.size()), stock.untouched()))
            suitable.insert(index);
    }
    return suitable;
}

} // namespace cutlist::whatif
