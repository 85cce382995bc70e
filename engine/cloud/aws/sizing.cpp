#include "cloud/aws/sizing.h"

#include "core/quantity.h"
#include "core/text.h"
#include "model/karpenter_rules.h"

#include <algorithm>
#include <cmath>

namespace cutlist::aws {
namespace {

constexpr const char* windowsAddresses = "vpc.amazonaws.com/PrivateIPv4Address";

/// The two are aws-node and kube-proxy, which use the node's address.
std::int64_t podsByInterfaces(const CatalogType& type, const NodeClass& nodeClass, int reservedInterfaces) {
    const std::int64_t addresses = podAddressesOf(type, nodeClass, reservedInterfaces);
    return addresses > 0 ? addresses + 2 : 0;
}

std::int64_t ec2PodsOf(const CatalogType& type, const NodeClass& nodeClass, const KarpenterSettings& settings) {
    if (nodeClass.autoMode)
        return std::min(KarpenterRules::defaultMaxPods, podsByInterfaces(type, nodeClass, 0));
    return isWindows(nodeClass.amiFamily) ? KarpenterRules::defaultMaxPods
                                          : podsByInterfaces(type, nodeClass, settings.reservedEnis);
}

std::int64_t podsOf(const CatalogType& type, const NodeClass& nodeClass, std::int64_t pods) {
    if (nodeClass.kubelet.maxPods)
        pods = *nodeClass.kubelet.maxPods;
    else if (type.resources.contains(resource::pods))
        pods = type.resources[resource::pods];
    const std::int64_t perCore = std::min<std::int64_t>(nodeClass.kubelet.podsPerCore.value_or(0), pods);
    if (perCore > 0 && nodeClass.amiFamily != AmiFamily::Bottlerocket)
        pods = std::min(pods, perCore * (type.resources[resource::cpu] / 1000));
    return pods;
}

std::int64_t visibleMemoryOf(const CatalogType& type, double overhead) {
    // Graviton keeps 64 MiB for its contiguous memory allocator.
    const std::int64_t bytes =
        type.resources[resource::memory] - (valueOf(type.labels, label::arch) == "arm64" ? 64 * mebibyte : 0);
    return bytes - static_cast<std::int64_t>(std::ceil(static_cast<double>(bytes) * overhead / mebibyte)) * mebibyte;
}

std::string_view dataDeviceOf(AmiFamily family) {
    if (family == AmiFamily::Bottlerocket)
        return "/dev/xvdb";
    return isWindows(family) || family == AmiFamily::Ubuntu ? "/dev/sda1" : "/dev/xvda";
}

std::int64_t dataVolumeOf(const NodeClass& nodeClass) {
    const std::vector<BlockDevice>& devices = nodeClass.blockDevices;
    auto found = std::ranges::find(devices, true, &BlockDevice::rootVolume);
    if (found == devices.end() || !found->bytes)
        found = nodeClass.amiFamily == AmiFamily::Custom && !devices.empty()
                    ? devices.end() - 1
                    : std::ranges::find(devices, dataDeviceOf(nodeClass.amiFamily), &BlockDevice::deviceName);
    return found != devices.end() && found->bytes ? *found->bytes : defaultDiskOf(nodeClass);
}

std::int64_t storageOf(const CatalogType& type, const NodeClass& nodeClass) {
    if (type.resources.contains(resource::storage))
        return type.resources[resource::storage];
    const std::int64_t local = type.localDiskGb * 1'000'000'000;
    const std::int64_t volume = dataVolumeOf(nodeClass);
    // Auto Mode moves to the local disks when they are larger than what was asked for.
    return (nodeClass.raid0 && local > 0) || (nodeClass.autoMode && local > volume) ? local : volume;
}

std::int64_t reservedMillicores(std::int64_t millicores) {
    const auto part = [millicores](std::int64_t from, std::int64_t to, std::int64_t perTenThousand) {
        return (std::clamp(millicores, from, to) - from) * perTenThousand / 10'000;
    };
    return part(0, 1000, 600) + part(1000, 2000, 100) + part(2000, 4000, 50) + part(4000, maxQuantity, 25);
}

std::int64_t thresholdAmount(std::string_view text, std::int64_t capacity) {
    if (!text.ends_with('%'))
        return parseQuantity(resource::memory, text).value_or(0);
    const double percent = parseNumber(text.substr(0, text.size() - 1)).value_or(0);
    return percent >= 100 ? 0 : static_cast<std::int64_t>(std::ceil(static_cast<double>(capacity) / 100 * percent));
}

/// The larger of those that are stated.
std::int64_t evictionThreshold(const KubeletSettings& kubelet, std::string_view signal, std::string_view usual,
                               std::int64_t capacity) {
    std::optional<std::int64_t> stated;
    for (const Labels* signals : {&kubelet.evictionHard, &kubelet.evictionSoft})
        if (signals->contains(signal))
            stated = std::max(stated.value_or(0), thresholdAmount(valueOf(*signals, signal), capacity));
    return stated ? *stated : thresholdAmount(usual, capacity);
}

} // namespace

Resources capacityOf(const CatalogType& type, const NodeClass& nodeClass, std::int64_t usualPods) {
    Resources capacity = type.resources;
    capacity.set(resource::pods, podsOf(type, nodeClass, usualPods));
    capacity.set(resource::storage, storageOf(type, nodeClass));
    return capacity;
}

Resources ec2CapacityOf(const CatalogType& type, const NodeClass& nodeClass, const KarpenterSettings& settings) {
    Resources capacity = capacityOf(type, nodeClass, ec2PodsOf(type, nodeClass, settings));
    capacity.set(resource::memory, visibleMemoryOf(type, settings.vmMemoryOverheadPercent));
    if (!settings.xilinx)
        capacity.erase(resource::xilinx);
    if (!nodeClass.interfaces.empty()) {
        capacity.erase(resource::efa);
        if (const auto efas = std::ranges::count(nodeClass.interfaces, true, &NetworkInterface::efaOnly); efas > 0)
            capacity.set(resource::efa, efas);
    }
    if (isWindows(nodeClass.amiFamily) && valueOf(type.labels, label::arch) == "amd64")
        capacity.set(windowsAddresses, std::max(type.addressesPerInterface - 1, 0));
    return capacity;
}

Resources ec2KubeReserved(const CatalogType& type, const NodeClass& nodeClass, const Resources& capacity) {
    const AmiFamily family = nodeClass.amiFamily;
    const std::int64_t pods = family == AmiFamily::Bottlerocket || isWindows(family)
                                  ? capacity[resource::pods]
                                  : podsByInterfaces(type, nodeClass, 0);
    return {{resource::cpu, reservedMillicores(capacity[resource::cpu])},
            {resource::memory, (255 + 11 * pods) * mebibyte},
            {resource::storage, gibibyte}};
}

Resources allocatableOf(const Resources& capacity, Resources reserve, const KubeletSettings& kubelet) {
    for (const auto& [name, amount] : kubelet.kubeReserved)
        reserve.set(name, amount);
    reserve.add(kubelet.systemReserved);
    reserve.add({
        {resource::memory, evictionThreshold(kubelet, "memory.available", "100Mi", capacity[resource::memory])},
        {resource::storage, evictionThreshold(kubelet, "nodefs.available", "10%", capacity[resource::storage])},
    });
    for (const auto& [name, amount] : capacity)
        if (name.starts_with("hugepages-"))
            reserve.add({{resource::memory, amount}});

    Resources allocatable = capacity;
    for (const auto& [name, amount] : reserve)
        if (capacity.contains(name))
            allocatable.set(name, capacity[name] - amount);
    return allocatable;
}

std::int64_t defaultDiskOf(const NodeClass& nodeClass) {
    return (nodeClass.autoMode ? 80 : isWindows(nodeClass.amiFamily) ? 50 : 20) * gibibyte;
}

std::int64_t podAddressesOf(const CatalogType& type, const NodeClass& nodeClass, int reservedInterfaces) {
    const auto withoutAddresses = [](const NetworkInterface& one) { return one.card == 0 && one.efaOnly; };
    const std::int64_t usable =
        type.interfaces - reservedInterfaces - std::ranges::count_if(nodeClass.interfaces, withoutAddresses);
    return std::max<std::int64_t>(usable, 0) * (type.addressesPerInterface - 1);
}

} // namespace cutlist::aws
