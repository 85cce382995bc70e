#include "cloud/aws/devices.h"

#include "cloud/aws/ec2.h"
#include "cloud/devices.h"
#include "core/text.h"
#include "model/scenario.h"

#include <algorithm>

namespace cutlist::aws {
namespace {

constexpr const char* efaDriver = "dra.net";
constexpr const char* efaName = "Elastic Fabric Adapter (EFA)";

struct DescribedGpu {
    std::string_view types; ///< A pattern.
    std::string_view name;
    std::int64_t soldAsGib;
    std::string_view product;
    std::string_view architecture;
    DeviceVersion capability;
    std::int64_t memoryMib;
    /// The PCIe roots that its GPUs and EFAs are spread over. With 0, each GPU has its own.
    std::int64_t roots = 0;
    std::string_view brand = "Nvidia";
};

/// The types that the provider of v1.15 describes (providers/drametadata). The first row that matches holds.
constexpr DescribedGpu describedGpus[] = {
    {"p3dn.*", "v100", 32, "Tesla V100-SXM2-32GB", "Volta", {7, 0, 0}, 32768, 1, "Tesla"},
    {"g4dn.*", "t4", 16, "Tesla T4", "Turing", {7, 5, 0}, 15360, 1},
    {"g5g.metal", "t4g", 16, "NVIDIA T4G", "Turing", {7, 5, 0}, 16384},
    {"g5g.*", "t4g", 16, "NVIDIA T4G", "Turing", {7, 5, 0}, 15360, 1},
    {"g5.*", "a10g", 24, "NVIDIA A10G", "Ampere", {8, 6, 0}, 23028, 1},
    {"p4d.*", "a100", 40, "NVIDIA A100-SXM4-40GB", "Ampere", {8, 0, 0}, 40320, 4},
    {"p4de.*", "a100", 80, "NVIDIA A100-SXM4-80GB", "Ampere", {8, 0, 0}, 81920, 4},
    {"g6.*", "l4", 24, "NVIDIA L4", "Ada Lovelace", {8, 9, 0}, 23034},
    {"gr6.*", "l4", 24, "NVIDIA L4", "Ada Lovelace", {8, 9, 0}, 23034},
    {"g6e.*", "l40s", 48, "NVIDIA L40S", "Ada Lovelace", {8, 9, 0}, 46068},
    {"g*6f.4xlarge", "l4", 12, "NVIDIA L4-12Q", "Ada Lovelace", {8, 9, 0}, 12288, 0, "NvidiaVWS"},
    {"g6f.2xlarge", "l4", 6, "NVIDIA L4-6Q", "Ada Lovelace", {8, 9, 0}, 6144, 0, "NvidiaVWS"},
    {"g6f.*", "l4", 3, "NVIDIA L4-3Q", "Ada Lovelace", {8, 9, 0}, 3072, 0, "NvidiaVWS"},
    {"p5.*", "h100", 80, "NVIDIA H100 80GB HBM3", "Hopper", {9, 0, 0}, 81152, 8},
    {"p5e.*", "h200", 141, "NVIDIA H200", "Hopper", {9, 0, 0}, 143360, 8},
    {"p5en.*", "h200", 141, "NVIDIA H200", "Hopper", {9, 0, 0}, 143360, 4},
    {"p6-b200.*", "b200", 180, "NVIDIA B200", "Blackwell", {10, 0, 0}, 182784, 4},
    {"p6-b300.*", "b300", 288, "NVIDIA B300 SXM6 AC", "Blackwell", {10, 3, 0}, 274432, 8},
};

Device deviceOfRow(const DescribedGpu& row, std::string_view sharing) {
    return deviceOf({std::string(row.product), std::string(row.architecture), row.capability, row.memoryMib,
                     std::string(row.brand)},
                    sharing);
}

void addGpus(DeviceSet& set, const DescribedGpu& row, std::int64_t count, const NodeClass& nodeClass, bool foreseen) {
    Device gpu = deviceOfRow(row, nodeClass.gpuSharing);
    gpu.foreseen = foreseen;
    for (std::int64_t index = 0; index < count; ++index) {
        gpu.groups[pcieRootAttribute] = row.roots == 0 ? index : index * row.roots / count;
        set.devices.push_back(gpu);
    }
}

void addEfas(DeviceSet& set, std::int64_t count, std::int64_t roots, const NodeClass& nodeClass, bool foreseen) {
    Device efa{.driver = efaDriver,
               .attributes = {{"dra.net/pciDevice", std::string(efaName)},
                              {"dra.net/pciVendor", std::string("Amazon.com, Inc.")},
                              {"dra.net/rdma", true}},
               .resource = resource::efa,
               .foreseen = foreseen,
               .onRequest = nodeClass.interfaces.empty()};
    for (std::int64_t index = 0; index < count; ++index) {
        efa.groups[pcieRootAttribute] = roots == 0 ? -1 : index * roots / count;
        if (count > 2)
            efa.attributes["dra.net/numaNode"] = index * 2 / count;
        set.devices.push_back(efa);
    }
}

void addNeuronChips(DeviceSet& set, const InstanceType& machine) {
    Device chip{.driver = neuronDriver,
                .attributes = {{"neuron.aws.com/instanceType", machine.name},
                               {"neuron.aws.com/resourceType", std::string("neuron_device")}},
                .resource = resource::neuron};
    const std::int64_t count = std::min<std::int64_t>(machine.capacity[resource::neuron], 128);
    for (std::int64_t index = 0; index < count; ++index) {
        for (const std::int64_t size : {1, 4, 8, 16})
            if (size <= count)
                chip.groups["resource.aws.com/devicegroup" + std::to_string(size) + "_id"] = index / size;
        set.devices.push_back(chip);
    }
}

} // namespace

DeviceSet Ec2::devicesOf(const InstanceType& machine, const NodeClass& nodeClass, const Scenario& scenario) const {
    const KarpenterSettings& karpenter = scenario.karpenter;
    const auto* row = std::ranges::find_if(
        describedGpus, [&](const DescribedGpu& each) { return globMatches(each.types, machine.name); });
    const bool described = row != std::end(describedGpus);
    const bool provided = described && !nodeClass.autoMode && karpenter.deviceClaims() == DeviceClaims::Launched;
    DeviceSet set = described ? DeviceSet() : gpusByLabels(machine, nodeClass.gpuSharing);
    // A fraction of a GPU counts as one.
    if (described)
        addGpus(set, *row, std::clamp<std::int64_t>(machine.gpu.count, 1, 8), nodeClass,
                provided && karpenter.draNvidiaGpu);
    addEfas(set, std::min<std::int64_t>(machine.capacity[resource::efa], 128), described ? row->roots : 0, nodeClass,
            provided && karpenter.draEfa);
    addNeuronChips(set, machine);
    return set;
}

std::vector<GpuProduct> gpuProducts() {
    std::vector<GpuProduct> products;
    for (const DescribedGpu& row : describedGpus)
        products.push_back({std::string(row.name), row.soldAsGib, row.brand != "NvidiaVWS", deviceOfRow(row, {})});
    return products;
}

std::string selectorOfDriverClass(std::string_view name) {
    if (name == neuronDriver)
        return "device.driver == 'neuron.aws.com'";
    if (name == "efa.networking.k8s.aws")
        return std::string("device.driver == 'dra.net' && device.attributes['dra.net'].pciDevice == '") + efaName + "'";
    return {};
}

} // namespace cutlist::aws
