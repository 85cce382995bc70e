#include "cloud/aws/devices.h"
#include "core/text.h"
#include "formats/kinds/karpenter.h"
#include "formats/kinds/node_class_digests.h"
#include "formats/reading/node_class_status.h"
#include "formats/text/placeholders.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {
namespace {

constexpr std::pair<std::string_view, AmiFamily> families[] = {{"al2023", AmiFamily::AL2023},
                                                               {"al2", AmiFamily::AL2},
                                                               {"bottlerocket", AmiFamily::Bottlerocket},
                                                               {"ubuntu", AmiFamily::Ubuntu},
                                                               {"windows2019", AmiFamily::Windows2019},
                                                               {"windows2022", AmiFamily::Windows2022},
                                                               {"windows2025", AmiFamily::Windows2025},
                                                               {"custom", AmiFamily::Custom}};

AmiFamily readFamily(const Field& spec) {
    Field source = spec["amiFamily"];
    for (const Field& term : spec["amiSelectorTerms"].items())
        if (!source && term["alias"])
            source = term["alias"];
    if (!source) {
        spec.warn("family-assumed", "this node class has neither amiFamily nor an alias, so AL2023 is assumed",
                  "add one");
        return AmiFamily::AL2023;
    }
    const std::string name = lowerCase(split(source.text(), '@').front());
    for (const auto& [known, family] : families)
        if (name == known)
            return family;
    // A placeholder is no obstacle in a string.
    source.warn("family-assumed", fmt::format("the AMI family \"{}\" is not known, so AL2023 is assumed", name),
                "use AL2023, AL2, Bottlerocket, Windows2019, Windows2022, Windows2025 or Custom");
    return AmiFamily::AL2023;
}

BlockDevice readBlockDevice(const Field& field) {
    field.expectKeys({"deviceName", "ebs", "rootVolume"});
    const Field ebs = field["ebs"];
    ebs.suspectKeys({"volumeSize", "volumeType", "iops", "throughput"});
    return {field["deviceName"].text(),        ebs["volumeSize"].quantity(resource::storage),
            ebs["volumeType"].text(),          field["rootVolume"].flag(),
            ebs["iops"].integer().value_or(0), ebs["throughput"].integer().value_or(0)};
}

std::string readGpuSharing(const Field& annotation) {
    const std::string mode = annotation.text("disabled");
    const std::int64_t shares = parseInteger(mode).value_or(0);
    if (mode != "disabled" && mode != "memory" && mode != "unlimited" && (shares < 1 || shares > Bounds().most))
        annotation.failAs("a number of shares, memory, unlimited or disabled", "write it as \"4\"");
    return mode == "disabled" ? "" : mode;
}

NodeClass readShared(const Object& object) {
    const Field spec = object["spec"];
    NodeClass nodeClass{.name = object["metadata"]["name"].text(), .origin = object.origin};
    for (const Field& term : spec["capacityReservationSelectorTerms"].items()) {
        term.expectKeys({"id", "tags", "ownerID", "instanceMatchCriteria"});
        nodeClass.reservations.push_back({term["id"].text(), term["tags"].labels()});
    }
    readDriftFields(spec, nodeClass);
    readNodeClassStatus(object["status"], nodeClass);
    if (const Field group = spec["placementGroupSelector"])
        nodeClass.placementGroup = group["id"].text();
    return nodeClass;
}

Labels readEvictionSignals(const Field& eviction) {
    eviction.expectKeys({"memory.available", "nodefs.available", "nodefs.inodesFree", "imagefs.available",
                         "imagefs.inodesFree", "pid.available"});
    Labels signals;
    for (const Field& signal : eviction.members()) {
        const std::string text = signal.required().text();
        if (!text.ends_with('%'))
            signal.quantity(resource::memory);
        else if (const auto share = parseNumber(text.substr(0, text.size() - 1)); !share || *share < 0 || *share > 100)
            signal.failAs("a quantity or a percentage", "write it as 500Mi or 5%");
        signals.emplace(signal.name(), trim(text));
    }
    return signals;
}

/// With the gate NodeClassCEL, an amount may be an expression over the instance type.
void dropExpression(const Field& kubelet, const Path& path, Value& plain) {
    const Field amount = kubelet.at(path);
    const std::string& text = amount.value().text();
    if (hasPlaceholder(text) || text.find_first_of("*/(?_") == std::string::npos ||
        std::ranges::none_of(text, [](char each) { return each >= 'a' && each <= 'z'; }))
        return;
    amount.warn(
        "not-modelled",
        fmt::format("{} is an expression, which is not worked out; Karpenter's default is planned", toString(path)),
        "to plan its effect, write what it gives for your usual type");
    plain.remove(path);
}

} // namespace

KubeletSettings readKubelet(const Field& kubelet) {
    kubelet.expectKeys({"maxPods", "podsPerCore", "kubeReserved", "systemReserved", "evictionHard", "evictionSoft",
                        "evictionSoftGracePeriod", "evictionMaxPodGracePeriod", "clusterDNS", "cpuCFSQuota",
                        "imageGCHighThresholdPercent", "imageGCLowThresholdPercent", "containerRuntime"});
    for (const char* key : {"kubeReserved", "systemReserved"})
        kubelet[key].expectKeys({resource::cpu, resource::memory, resource::storage, "pid"});
    Value plain = kubelet.value();
    dropExpression(kubelet, {"maxPods"}, plain);
    for (const char* key : {"kubeReserved", "systemReserved"})
        for (const Field& amount : kubelet[key].members())
            dropExpression(kubelet, {key, std::string(amount.name())}, plain);
    const Field amounts = kubelet.with(plain);
    KubeletSettings settings{amounts["maxPods"].integer(),
                             kubelet["podsPerCore"].integer(),
                             amounts["kubeReserved"].resources(),
                             amounts["systemReserved"].resources(),
                             readEvictionSignals(kubelet["evictionHard"]),
                             readEvictionSignals(kubelet["evictionSoft"])};
    settings.kubeReserved.erase("pid");
    settings.systemReserved.erase("pid");
    return settings;
}

NodeClass readNodeClass(const Object& object) {
    const Field spec = object["spec"];
    spec.expectKeys({"amiFamily",
                     "amiSelectorTerms",
                     "associatePublicIPAddress",
                     "blockDeviceMappings",
                     "capacityReservationSelectorTerms",
                     "connectionTracking",
                     "context",
                     "cpuOptions",
                     "detailedMonitoring",
                     "instanceProfile",
                     "instanceStorePolicy",
                     "ipPrefixCount",
                     "kubelet",
                     "metadataOptions",
                     "networkInterfaces",
                     "placementGroupSelector",
                     "role",
                     "securityGroupSelectorTerms",
                     "subnetSelectorTerms",
                     "tags",
                     "userData"});
    NodeClass nodeClass = readShared(object);
    nodeClass.amiFamily = readFamily(spec);
    for (const Field& mapping : spec["blockDeviceMappings"].items())
        nodeClass.blockDevices.push_back(readBlockDevice(mapping));
    nodeClass.raid0 = spec["instanceStorePolicy"].oneOf({"RAID0"}) == "RAID0";
    nodeClass.kubelet = readKubelet(spec["kubelet"]);
    for (const Field& one : spec["networkInterfaces"].items())
        nodeClass.interfaces.push_back({one["networkCardIndex"].integer().value_or(0),
                                        one["deviceIndex"].integer().value_or(0),
                                        one["interfaceType"].text() == "efa-only"});
    nodeClass.connectionTracking = static_cast<bool>(spec["connectionTracking"]);
    nodeClass.nestedVirtualization =
        spec["cpuOptions"]["nestedVirtualization"].oneOf({"enabled", "disabled"}) == "enabled";
    nodeClass.publicAddress = spec["associatePublicIPAddress"].flag();
    nodeClass.gpuSharing = readGpuSharing(object["metadata"]["annotations"][aws::gpuSharingAnnotation]);
    nodeClass.addressPrefixes = spec["ipPrefixCount"].integer() > 0;
    return nodeClass;
}

NodeClass readAutoModeClass(const Object& object) {
    const Field storage = object["spec"]["ephemeralStorage"];
    object["spec"].suspectKeys({"ephemeralStorage", "capacityReservationSelectorTerms"});
    storage.suspectKeys({"size", "iops", "throughput"});
    NodeClass nodeClass = readShared(object);
    nodeClass.autoMode = true;
    nodeClass.amiFamily = AmiFamily::Bottlerocket;
    if (storage)
        nodeClass.blockDevices.push_back({.deviceName = "/dev/xvdb",
                                          .bytes = storage["size"].quantity(resource::storage),
                                          .volumeType = "gp3",
                                          .iops = storage["iops"].integer().value_or(0),
                                          .throughput = storage["throughput"].integer().value_or(0)});
    nodeClass.publicAddress = object["spec"]["advancedNetworking"]["associatePublicIPAddress"].flag();
    return nodeClass;
}

} // namespace cutlist
