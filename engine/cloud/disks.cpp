#include "cloud/disks.h"

#include "catalog/catalog.h"
#include "cloud/cloud.h"

#include <map>
#include <tuple>

namespace cutlist {

Disks listDisks(const Catalog& catalog, const NodeClass& nodeClass) {
    Disks disks;
    // Few types differ in what they bring of their own.
    std::map<std::tuple<std::int64_t, std::int64_t, std::int64_t>, std::pair<std::int64_t, std::int64_t>> known;
    for (const CatalogType& type : catalog.types) {
        const std::int64_t stated = type.resources.contains(resource::storage) ? type.resources[resource::storage] : -1;
        const auto [disk, isNew] = known.try_emplace({type.localDiskGb, stated, type.reserved[resource::storage]});
        if (isNew) {
            InstanceType machine;
            cloudOf(catalog).equip(machine, type, nodeClass, {});
            disk->second = {machine.capacity[resource::storage], machine.allocatable[resource::storage]};
        }
        disks.capacity.push_back(disk->second.first);
        disks.allocatable.push_back(disk->second.second);
    }
    return disks;
}

NodeClass withDefaultDisks(NodeClass nodeClass) {
    for (BlockDevice& device : nodeClass.blockDevices)
        device = {.deviceName = device.deviceName, .rootVolume = device.rootVolume};
    return nodeClass;
}

} // namespace cutlist
