#include "core/text.h"
#include "formats/kinds/table.h"
#include "formats/reading/operators.h"
#include "formats/reading/pod_making.h"
#include "formats/reading/pod_roles.h"
#include "formats/reading/workloads.h"

#include <set>

namespace cutlist {
namespace {

constexpr const char* strimziClusterLabel = "strimzi.io/cluster";
constexpr const char* strimziNameLabel = "strimzi.io/name";
constexpr const char* strimziPoolLabel = "strimzi.io/pool-name";

struct KafkaClusters {
    std::map<std::string, Value> brokers; ///< `spec.kafka` of each, by "namespace/name".
    std::set<std::string> pooled;
};

void addKafkaStorage(Value& pod, const Field& storage) {
    for (const Field& volume : storage["type"].text() == "jbod" ? storage["volumes"].items() : std::vector{storage})
        if (volume["type"].text() == "persistent-claim")
            addOwnVolume(pod, "data-" + volume["id"].text(), volume["class"].value());
}

Value strimziPodOf(const Field& part) {
    const Field settings = part["template"]["pod"];
    Value pod = Value::map({{"metadata", metadataIn(settings["metadata"])}, {"spec", placementIn(settings)}});
    addKafkaStorage(pod, part["storage"]);
    return pod;
}

// Strimzi's generateDefaultLabels.
Labels strimziLabels(const std::string& kind, const std::string& cluster, const std::string& component,
                     const std::string& type) {
    return {{"strimzi.io/kind", kind},
            {strimziClusterLabel, cluster},
            {strimziNameLabel, cluster + "-" + component},
            {"strimzi.io/component-type", type},
            {"app.kubernetes.io/name", type},
            {"app.kubernetes.io/instance", cluster}};
}

/// `part` has `replicas`, `resources` and the rest, and stands at `path` in the object.
PodRole strimziRole(const Object& object, const Field& part, const Path& path, const Labels& labels,
                    std::int64_t usualCount, Reading& reading) {
    part.suspectKeys({"replicas", "resources", "template", "storage"});
    const std::string& type = labels.at("strimzi.io/component-type");
    Value pod = strimziPodOf(part);
    addContainerWith(pod, type, part["resources"]);
    PodRole role = madeRole(object, type, part, pod, labels, part["replicas"].count().value_or(usualCount), reading);
    role.set.resourcesPath = path / "resources";
    role.countPath = path / "replicas";
    return role;
}

void addKafka(const Object& object, Reading& reading) {
    const std::string& name = object.origin.id.name;
    const Field spec = object["spec"];
    std::vector<PodRole> roles;
    PodMarks marks;
    const auto addPart = [&](const char* key, const std::string& component) {
        if (!spec[key])
            return;
        roles.push_back(strimziRole(object, spec[key], {"spec", key},
                                    strimziLabels("Kafka", name, component, component), 1, reading));
        marks.emplace_back(strimziNameLabel, name + "-" + component);
    };
    if (!reading.state<KafkaClusters>().pooled.contains(object.name())) {
        if (!spec["kafka"]["replicas"] ||
            object["metadata"]["annotations"]["strimzi.io/node-pools"].text() == "enabled")
            return noteUnworkable(
                object, reading, "the brokers of a Kafka are in its KafkaNodePools, and the input has none",
                "add them, or check their label strimzi.io/cluster", {{strimziNameLabel, name + "-kafka"}});
        addPart("kafka", "kafka");
        roles.back().scales = true;
    }
    addPart("zookeeper", "zookeeper");
    addPart("cruiseControl", "cruise-control");
    addPart("kafkaExporter", "kafka-exporter");
    if (const Field entities = spec["entityOperator"]; entities["topicOperator"] || entities["userOperator"]) {
        Value pod = strimziPodOf(entities);
        for (const char* key : {"topicOperator", "userOperator", "tlsSidecar"})
            if (entities[key])
                addContainerWith(pod, lowerCase(key), entities[key]["resources"]);
        roles.push_back(madeRole(object, "entity-operator", entities, pod,
                                 strimziLabels("Kafka", name, "entity-operator", "entity-operator"), 1, reading));
    }
    if (roles.empty())
        return;
    addRoles(object, std::move(roles), reading);
    noteOperated(object, reading, std::move(marks));
}

void addKafkaNodePool(const Object& object, Reading& reading) {
    const std::string cluster = object["metadata"]["labels"][strimziClusterLabel].text();
    const Value& brokers = reading.state<KafkaClusters>().brokers[object.origin.id.ns + "/" + cluster];
    // What a pool leaves out, it takes whole from its Kafka.
    Value part = object["spec"].value();
    for (const Path& path : {Path{"resources"}, Path{"template", "pod"}})
        if (!object["spec"].at(path))
            layOver(part, path, brokers.at(path));
    Labels labels = strimziLabels("Kafka", cluster, "kafka", "kafka");
    labels[strimziPoolLabel] = object.origin.id.name;
    for (const std::string& role : object["spec"]["roles"].strings())
        labels["strimzi.io/" + role + "-role"] = "true";
    PodRole nodes = strimziRole(object, object["spec"].with(part), {"spec"}, labels, 0, reading);
    nodes.scales = true;
    addRoles(object, {std::move(nodes)}, reading);
    noteOperated(object, reading, {{strimziPoolLabel, object.origin.id.name}});
}

} // namespace

void readKafka(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.suspectKeys({"kafka", "zookeeper", "entityOperator", "cruiseControl", "kafkaExporter"});
    if (!spec["kafka"])
        throw OnlyAPatch();
    reading.state<KafkaClusters>().brokers[object.name()] = withoutLines(spec["kafka"].value());
    postpone(object, reading, addKafka);
}

void readKafkaNodePool(const Object& object, Reading& reading) {
    const std::string cluster = object["metadata"]["labels"][strimziClusterLabel].text();
    if (!object["spec"]["replicas"])
        throw OnlyAPatch();
    reading.state<KafkaClusters>().pooled.insert(object.origin.id.ns + "/" + cluster);
    postpone(object, reading, addKafkaNodePool);
}

// KafkaConnect, KafkaMirrorMaker2 and KafkaBridge.
void readKafkaClient(const Object& object, Reading& reading) {
    const ObjectId& id = object.origin.id;
    const std::string component = lowerCase(id.kind.substr(std::string_view("Kafka").size()));
    const Labels labels = strimziLabels(id.kind, id.name, component,
                                        component == "mirrormaker2" ? "kafka-mirror-maker-2" : "kafka-" + component);
    PodRole role = strimziRole(object, object["spec"], {"spec"}, labels, id.kind == "KafkaBridge" ? 1 : 3, reading);
    role.scales = true;
    addRoles(object, {std::move(role)}, reading);
    noteOperated(object, reading, {{strimziNameLabel, labels.at(strimziNameLabel)}});
}

} // namespace cutlist
