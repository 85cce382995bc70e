#include "core/text.h"
#include "formats/export/crd_form.h"
#include "formats/kinds/karpenter.h"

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
    ebs.suspectKeys({"volumeSize", "volumeType"});
    return {field["deviceName"].text(), ebs["volumeSize"].quantity(resource::storage), ebs["volumeType"].text(),
            field["rootVolume"].flag()};
}

/// FNV-1a of the content, whatever the order of keys.
std::uint64_t digestOf(const Value& value) {
    constexpr std::uint64_t prime = 0x100000001B3;
    std::uint64_t digest = 0xCBF29CE484222325;
    for (const char character : value.text())
        digest = (digest ^ static_cast<unsigned char>(character)) * prime;
    for (const Value& item : value.items())
        digest = (digest ^ digestOf(item)) * prime;
    for (const Value::Member& member : value.members()) {
        const std::uint64_t pair = (digestOf(member.key) * prime ^ digestOf(member.value)) * prime;
        digest += member.value.isNull() ? 0 : pair ^ pair >> 29;
    }
    return digest;
}

/// A cluster fills in `metadataOptions`, and a file that leaves it out means the same.
Value withoutDefaults(const Value::Member& member) {
    Value value = member.value;
    if (member.key == "metadataOptions")
        std::erase_if(value.members(), [](const Value::Member& option) {
            return isCrdDefault({"spec", "metadataOptions", option.key}, option.value);
        });
    return value;
}

NodeClass readShared(const Object& object) {
    const Field spec = object["spec"];
    NodeClass nodeClass{.name = object["metadata"]["name"].text(), .origin = object.origin};
    for (const Field& term : spec["capacityReservationSelectorTerms"].items()) {
        term.expectKeys({"id", "tags", "ownerID", "instanceMatchCriteria"});
        nodeClass.reservations.push_back({term["id"].text(), term["tags"].labels()});
    }
    for (const Value::Member& member : spec.value().members()) {
        const Value value = withoutDefaults(member);
        if (!member.key.ends_with("SelectorTerms") &&
            (value.isScalar() || !value.items().empty() || !value.members().empty()))
            nodeClass.driftDigests[member.key] = fmt::format("{:016x}", digestOf(value));
    }
    return nodeClass;
}

} // namespace

KubeletSettings readKubelet(const Field& kubelet) {
    kubelet.expectKeys({"maxPods", "podsPerCore", "kubeReserved", "systemReserved", "evictionHard", "evictionSoft",
                        "evictionSoftGracePeriod", "evictionMaxPodGracePeriod", "clusterDNS", "cpuCFSQuota",
                        "imageGCHighThresholdPercent", "imageGCLowThresholdPercent", "containerRuntime"});
    for (const char* key : {"kubeReserved", "systemReserved"})
        kubelet[key].expectKeys({resource::cpu, resource::memory, resource::storage, "pid"});
    KubeletSettings settings{kubelet["maxPods"].integer(), kubelet["podsPerCore"].integer(),
                             kubelet["kubeReserved"].resources(), kubelet["systemReserved"].resources()};
    settings.kubeReserved.erase("pid");
    settings.systemReserved.erase("pid");
    const Field eviction = kubelet["evictionHard"];
    eviction.expectKeys({"memory.available", "nodefs.available", "nodefs.inodesFree", "imagefs.available",
                         "imagefs.inodesFree", "pid.available"});
    for (const Field& signal : eviction.members()) {
        const std::string text = signal.required().text();
        if (!text.ends_with('%'))
            signal.quantity(resource::memory);
        else if (const auto share = parseNumber(text.substr(0, text.size() - 1)); !share || *share < 0 || *share > 100)
            signal.failAs("a quantity or a percentage", "write it as 500Mi or 5%");
        settings.evictionHard.emplace(signal.name(), trim(text));
    }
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
    if (const std::vector<Field> interfaces = spec["networkInterfaces"].items(); !interfaces.empty())
        nodeClass.efaInterfaces = std::ranges::count_if(
            interfaces, [](const Field& interface) { return interface["interfaceType"].text() == "efa-only"; });
    return nodeClass;
}

NodeClass readAutoModeClass(const Object& object) {
    const Field storage = object["spec"]["ephemeralStorage"];
    object["spec"].suspectKeys({"ephemeralStorage", "capacityReservationSelectorTerms"});
    storage.suspectKeys({"size", "iops", "throughput"});
    NodeClass nodeClass = readShared(object);
    nodeClass.autoMode = true;
    nodeClass.amiFamily = AmiFamily::Bottlerocket;
    if (const auto bytes = storage["size"].quantity(resource::storage))
        nodeClass.blockDevices.push_back({"/dev/xvdb", bytes, "gp3"});
    return nodeClass;
}

} // namespace cutlist
