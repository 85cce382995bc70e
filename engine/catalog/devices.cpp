#include "catalog/devices.h"

#include "core/resources.h"

namespace cutlist {

DeviceKind deviceKindOf(std::string_view name) {
    if (name == resource::neuron || name == resource::neuronCore || name == resource::gaudi ||
        name == resource::xilinx || name.ends_with("/gpu"))
        return DeviceKind::Whole;
    const bool ofKnownMaker = name.starts_with("nvidia.com/") || name.starts_with("amd.com/") ||
                              name.starts_with("habana.ai/") || name.starts_with("xilinx.com/") ||
                              name.starts_with(resource::neuron);
    if (name.ends_with("/tpu") || name.ends_with("/npu") || name.ends_with("/fpga"))
        return ofKnownMaker ? DeviceKind::Whole : DeviceKind::Foreign;
    return ofKnownMaker ? DeviceKind::Share : DeviceKind::None;
}

bool isAccelerator(std::string_view resource) {
    const DeviceKind kind = deviceKindOf(resource);
    return kind == DeviceKind::Whole || kind == DeviceKind::Foreign;
}

} // namespace cutlist
