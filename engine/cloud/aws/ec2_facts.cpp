#include "cloud/aws/ec2_facts.h"

#include "catalog/catalog_file.h"
#include "cloud/aws/keys.h"
#include "core/quantity.h"
#include "core/text.h"

#include <algorithm>
#include <cmath>

namespace cutlist::aws {
namespace {

constexpr std::string_view lowerLetters = "abcdefghijklmnopqrstuvwxyz";
constexpr std::string_view digits = "0123456789";

std::string awsKey(std::string_view name) {
    return "karpenter.k8s.aws/instance-" + std::string(name);
}

/// 0 when absent or absurd.
std::int64_t countOf(const Value& value, std::int64_t most = maxCatalogCount) {
    const std::int64_t count = parseInteger(value.text()).value_or(0);
    return count >= 0 && count <= most ? count : 0;
}

std::int64_t mebibytesOf(const Value& memoryInfo) {
    return countOf(memoryInfo["SizeInMiB"], maxQuantity / mebibyte);
}

std::string labelValueOf(const Value& value) {
    std::string text = lowerCase(value.text());
    std::ranges::replace(text, ' ', '-');
    return text;
}

std::string_view takeRun(std::string_view& text, std::string_view letters) {
    const std::string_view run = text.substr(0, text.find_first_not_of(letters));
    text.remove_prefix(run.size());
    return run;
}

void addNameLabels(std::string_view name, Labels& labels) {
    const std::vector<std::string> parts = split(name, '.');
    if (parts.size() == 2) {
        labels[keys.family] = parts[0];
        labels[keys.size] = parts[1];
    }
    labels[awsKey("capability-flex")] = parts[0].find("-flex") != std::string::npos ? "true" : "false";

    const std::string_view category = takeRun(name, lowerLetters);
    if (name.starts_with('-')) {
        name.remove_prefix(1);
        if (takeRun(name, digits).empty() || !name.starts_with("tb"))
            return;
        name.remove_prefix(2);
    }
    if (const std::string_view generation = takeRun(name, digits); !category.empty() && !generation.empty()) {
        labels[keys.category] = category;
        labels[keys.generation] = generation;
    }
}

std::string architectureOf(const Value& processor) {
    std::vector<std::string> others;
    for (const Value& architecture : processor["SupportedArchitectures"].items()) {
        if (architecture.text() == "x86_64" || architecture.text() == "arm64")
            return architecture.text() == "arm64" ? "arm64" : "amd64";
        others.push_back(architecture.text());
    }
    return "[" + join(others, " ") + "]";
}

void addAmount(CatalogType& type, const char* name, std::int64_t amount) {
    if (amount > 0)
        type.resources.add({{name, amount}});
}

void addGpus(const std::vector<Value>& gpus, CatalogType& type) {
    for (const Value& gpu : gpus)
        for (const auto& [maker, name] :
             {std::pair{"NVIDIA", resource::nvidiaGpu}, {"AMD", resource::amdGpu}, {"Habana", resource::gaudi}})
            if (gpu["Manufacturer"].text() == maker)
                addAmount(type, name, countOf(gpu["Count"]));
    if (gpus.size() != 1)
        return;
    type.labels[keys.gpuName] = labelValueOf(gpus[0]["Name"]);
    type.labels[keys.gpuManufacturer] = labelValueOf(gpus[0]["Manufacturer"]);
    type.labels[keys.gpuCount] = std::to_string(countOf(gpus[0]["Count"]));
    type.labels[keys.gpuMemory] = std::to_string(mebibytesOf(gpus[0]["MemoryInfo"]));
}

void addAccelerators(const Value& entry, CatalogType& type) {
    const std::vector<Value>& neurons = entry["NeuronInfo"]["NeuronDevices"].items();
    for (const Value& device : neurons)
        addAmount(type, resource::neuron, countOf(device["Count"]));
    if (!neurons.empty())
        addAmount(type, resource::neuronCore, countOf(neurons[0]["Count"]) * countOf(neurons[0]["CoreInfo"]["Count"]));
    for (const Value& device : entry["MediaAcceleratorInfo"]["Accelerators"].items())
        if (device["Manufacturer"].text() == "Xilinx")
            addAmount(type, resource::xilinx, countOf(device["Count"]));

    const auto& labelled = neurons.empty() ? entry["InferenceAcceleratorInfo"]["Accelerators"].items() : neurons;
    if (labelled.size() != 1)
        return;
    type.labels[keys.acceleratorName] = labelValueOf(labelled[0]["Name"]);
    type.labels[awsKey("accelerator-manufacturer")] =
        neurons.empty() ? labelValueOf(labelled[0]["Manufacturer"]) : "aws";
    type.labels[keys.acceleratorCount] = std::to_string(countOf(labelled[0]["Count"]));
}

void addNetwork(const Value& network, CatalogType& type) {
    const std::vector<Value>& cards = network["NetworkCards"].items();
    const auto defaultCard = static_cast<std::size_t>(countOf(network["DefaultNetworkCardIndex"]));
    const Value& card = defaultCard < cards.size() ? cards[defaultCard] : network;
    type.interfaces = static_cast<int>(countOf(card["MaximumNetworkInterfaces"]));
    type.addressesPerInterface = static_cast<int>(countOf(network["Ipv4AddressesPerInterface"]));
    addAmount(type, resource::efa, countOf(network["EfaInfo"]["MaximumEfaInterfaces"]));
    type.labels[awsKey("encryption-in-transit-supported")] =
        network["EncryptionInTransitSupported"].text() == "true" ? "true" : "false";
}

void addDisks(const Value& entry, CatalogType& type) {
    const Value& local = entry["InstanceStorageInfo"];
    type.localDiskGb = countOf(local["TotalSizeInGB"]);
    if (type.localDiskGb > 0 && local["NvmeSupport"].text() != "unsupported")
        type.labels[keys.localDisk] = std::to_string(type.localDiskGb);
    const Value& ebs = entry["EbsInfo"];
    if (ebs["EbsOptimizedSupport"].text() == "default" && ebs["EbsOptimizedInfo"].isMap())
        type.labels[awsKey("ebs-bandwidth")] =
            std::to_string(countOf(ebs["EbsOptimizedInfo"]["MaximumBandwidthInMbps"]));
}

Ec2Abilities abilitiesOf(const Value& entry) {
    const Value& network = entry["NetworkInfo"];
    const std::vector<Value>& features = entry["ProcessorInfo"]["SupportedFeatures"].items();
    return {.networkCards = static_cast<int>(network["NetworkCards"].items().size()),
            .ena = network["EnaSupport"].text() == "unsupported" ? 0 : 1,
            .nestedVirtualization = std::ranges::count(features, "nested-virtualization", &Value::text) > 0 ? 1 : 0,
            .dedicatedVolumeSlots = entry["EbsInfo"]["AttachmentLimitType"].text() == "dedicated" ? 1 : 0,
            .volumeSlots = static_cast<int>(countOf(entry["EbsInfo"]["MaximumEbsAttachments"]))};
}

} // namespace

std::optional<CatalogType> typeFromEc2(const Value& entry) {
    CatalogType type{.name = entry["InstanceType"].text()};
    const std::int64_t vcpus = countOf(entry["VCpuInfo"]["DefaultVCpus"]);
    const std::int64_t mebibytes = mebibytesOf(entry["MemoryInfo"]);
    if (type.name.empty() || vcpus == 0 || mebibytes == 0)
        return std::nullopt;
    type.resources = {{resource::cpu, vcpus * 1000}, {resource::memory, mebibytes * mebibyte}};

    const Value& processor = entry["ProcessorInfo"];
    const double gigahertz = std::clamp(parseNumber(processor["SustainedClockSpeedInGhz"].text()).value_or(0), 0., 1e3);
    type.labels = {
        {label::arch, architectureOf(processor)},
        {keys.cpu, std::to_string(vcpus)},
        {keys.memory, std::to_string(mebibytes)},
        {awsKey("cpu-manufacturer"), labelValueOf(processor["Manufacturer"])},
        {awsKey("cpu-sustained-clock-speed-mhz"), std::to_string(std::llround(gigahertz * 1000))},
        {awsKey("hypervisor"), entry["Hypervisor"].text()},
    };
    addNameLabels(type.name, type.labels);
    addGpus(entry["GpuInfo"]["Gpus"].items(), type);
    addAccelerators(entry, type);
    addNetwork(entry["NetworkInfo"], type);
    addDisks(entry, type);
    type.abilities = abilitiesOf(entry);

    const std::vector<Value>& sold = entry["SupportedUsageClasses"].items();
    type.soldOnDemand = std::ranges::count(sold, "on-demand", &Value::text) > 0;
    type.soldAsSpot = std::ranges::count(sold, "spot", &Value::text) > 0;
    return type;
}

void setNetworkFacts(CatalogType& type, std::optional<std::int64_t> bandwidthMbps, std::int64_t podEnis) {
    if (bandwidthMbps)
        type.labels[awsKey("network-bandwidth")] = std::to_string(*bandwidthMbps);
    if (podEnis > 0)
        type.resources.set(resource::podEni, podEnis);
}

void copyNetworkFacts(const CatalogType& from, CatalogType& to) {
    setNetworkFacts(to, parseInteger(valueOf(from.labels, awsKey("network-bandwidth"))),
                    from.resources[resource::podEni]);
}

std::string_view hypervisorOf(const CatalogType& type) {
    return valueOf(type.labels, awsKey("hypervisor"));
}

std::vector<std::string> ec2LabelKeys() {
    std::vector<std::string> all;
    for (const std::string& name :
         split("accelerator-count accelerator-manufacturer accelerator-name capability-flex category cpu "
               "cpu-manufacturer cpu-sustained-clock-speed-mhz ebs-bandwidth encryption-in-transit-supported family "
               "generation gpu-count gpu-manufacturer gpu-memory gpu-name hypervisor local-nvme memory "
               "network-bandwidth size",
               ' '))
        all.push_back(awsKey(name));
    return all;
}

} // namespace cutlist::aws
