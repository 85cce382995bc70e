#include "cloud/cloud.h"
#include "core/timestamp.h"
#include "formats/kinds/table.h"
#include "formats/reading/do_not_disrupt.h"
#include "formats/reading/platform.h"
#include "formats/reading/selectors.h"

#include <algorithm>

namespace cutlist {
namespace {

/// A Node that is written by hand has no conditions, and is taken to be Ready.
bool isReady(const Field& status) {
    return std::ranges::none_of(status["conditions"].items(), [](const Field& condition) {
        return condition["type"].text() == "Ready" && condition["status"].text() != "True" &&
               condition["status"].text() != "true";
    });
}

bool hasPublicAddress(const Field& status) {
    return std::ranges::any_of(status["addresses"].items(), [](const Field& address) {
        return address["type"].text() == "ExternalIP" && address["address"].text().find(':') == std::string::npos;
    });
}

Labels readHashes(const Field& annotations, const Cloud& cloud) {
    Labels hashes;
    for (const std::string hashKey : {"karpenter.sh/nodepool-hash", cloud.keys().nodeClassHash})
        for (const std::string& key : {hashKey, hashKey + "-version"})
            if (const Field hash = annotations[key])
                hashes[key] = hash.text();
    return hashes;
}

} // namespace

void readNode(const Object& object, Reading& reading) {
    const Field metadata = object["metadata"];
    const Field status = object["status"];
    InstanceType machine{.labels = readNodeLabels(metadata["labels"]),
                         .capacity = status["capacity"].resources(),
                         .allocatable = status["allocatable"].resources()};
    machine.name = valueOf(machine.labels, label::instanceType);
    const Cloud& cloud = cloudOfNode(machine.labels);
    cloud.readFacts(machine);
    machine.labels.try_emplace(label::hostname, object.origin.id.name);
    if (machine.allocatable.empty())
        machine.allocatable = machine.capacity;
    if (machine.capacity.empty())
        machine.capacity = machine.allocatable;
    if (machine.capacity.empty())
        object.root.warn("node-without-capacity",
                         "Node " + object.name() + " has no status.allocatable, so it takes no pods",
                         "dump it with its status");

    RunningNode node{.name = object.origin.id.name,
                     .origin = object.origin,
                     .machine = std::make_shared<const InstanceType>(std::move(machine)),
                     .taints = readTaints(object["spec"]["taints"]),
                     .doNotDisrupt = protectsNode(metadata["annotations"]),
                     .ready = isReady(status),
                     .publicAddress = hasPublicAddress(status),
                     .annotations = readHashes(metadata["annotations"], cloud)};
    if (const auto created = parseTimestamp(metadata["creationTimestamp"].text()))
        node.created = created->time_since_epoch().count();
    const Taint cordon{"node.kubernetes.io/unschedulable", "", "NoSchedule"};
    if ((object["spec"]["unschedulable"].flag() || metadata["deletionTimestamp"]) &&
        std::ranges::find(node.taints, cordon) == node.taints.end())
        node.taints.push_back(cordon);
    noteClusterOf(status, reading);
    reading.project.nodes.push_back(std::move(node));
}

} // namespace cutlist
