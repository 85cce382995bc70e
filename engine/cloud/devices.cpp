#include "cloud/devices.h"

#include "catalog/accelerators.h"
#include "cloud/aws/devices.h"
#include "cloud/cloud.h"
#include "core/quantity.h"
#include "core/text.h"

#include <algorithm>
#include <cmath>

namespace cutlist {

Device deviceOf(const NvidiaGpu& gpu, std::string_view sharing) {
    const auto named = [](std::string_view name) { return qualifiedName(nvidiaDriver, name); };
    Device device{.driver = nvidiaDriver,
                  .attributes = {{named("type"), std::string("gpu")},
                                 {named("productName"), gpu.product},
                                 {named("brand"), gpu.brand}},
                  .groups = {{named("driverVersion"), 0}, {named("cudaDriverVersion"), 0}},
                  .shareable = !sharing.empty(),
                  .resource = resource::nvidiaGpu};
    if (!gpu.architecture.empty())
        device.attributes[named("architecture")] = gpu.architecture;
    if (gpu.capability.front() > 0)
        device.attributes[named("cudaComputeCapability")] = gpu.capability;
    DeviceCapacity& memory = device.capacity[named("memory")] = {.amount = gpu.memoryMib * mebibyte};
    if (device.shareable && sharing != "memory")
        memory.byDefault = 0;
    if (const auto shares = parseInteger(sharing))
        device.capacity[named("shares")] = {.amount = *shares, .byDefault = 1};
    return device;
}

DeviceSet gpusByLabels(const InstanceType& machine, std::string_view sharing) {
    const AcceleratorModel model = acceleratorModel(machine.gpu.name);
    if (machine.gpu.count == 0 || model.resource != resource::nvidiaGpu)
        return {};
    const std::int64_t tenths = std::llround(model.computeCapability * 10);
    const NvidiaGpu gpu{"NVIDIA " + std::string(model.title), {}, {tenths / 10, tenths % 10, 0}, machine.gpu.memoryMib};
    // A label of the input may hold any number.
    const auto count = static_cast<std::size_t>(std::clamp<std::int64_t>(machine.gpu.count, 0, 128));
    return {std::vector(count, deviceOf(gpu, sharing))};
}

DeviceSet Cloud::devicesOf(const InstanceType& machine, const NodeClass& nodeClass, const Scenario&) const {
    return gpusByLabels(machine, nodeClass.gpuSharing);
}

std::string resourceOfPublished(const Device& device) {
    const auto type = device.attributes.find(qualifiedName(nvidiaDriver, "type"));
    if (type != device.attributes.end() && type->second == DeviceAttribute(std::string("gpu")))
        return resource::nvidiaGpu;
    return device.driver == aws::neuronDriver ? resource::neuron : "";
}

std::string selectorOfDriverClass(std::string_view name) {
    if (name == "gpu.nvidia.com" || name == "mig.nvidia.com")
        return "device.driver == 'gpu.nvidia.com' && device.attributes['gpu.nvidia.com'].type == '" +
               std::string(name.substr(0, name.find('.'))) + "'";
    return aws::selectorOfDriverClass(name);
}

} // namespace cutlist
