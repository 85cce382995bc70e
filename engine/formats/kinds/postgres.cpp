#include "formats/kinds/table.h"
#include "formats/reading/operators.h"
#include "formats/reading/pod_making.h"
#include "formats/reading/pod_roles.h"

// CloudNativePG
namespace cutlist {
namespace {

// Its CreateAffinitySection.
void addPostgresAffinity(Value& pod, const Field& rules, const Labels& instances) {
    rules.suspectKeys({"enablePodAntiAffinity", "topologyKey", "podAntiAffinityType", "nodeSelector", "nodeAffinity",
                       "tolerations", "additionalPodAffinity", "additionalPodAntiAffinity"});
    layOver(pod, {"spec", "nodeSelector"}, rules["nodeSelector"].value());
    layOver(pod, {"spec", "tolerations"}, rules["tolerations"].value());
    layOver(pod, {"spec", "affinity", "nodeAffinity"}, rules["nodeAffinity"].value());
    layOver(pod, {"spec", "affinity", "podAffinity"}, rules["additionalPodAffinity"].value());
    layOver(pod, {"spec", "affinity", "podAntiAffinity"}, rules["additionalPodAntiAffinity"].value());
    const std::string topology = rules["topologyKey"].text();
    if (rules["enablePodAntiAffinity"].flag(true))
        keepApart(pod, instances, topology.empty() ? label::hostname : topology,
                  rules["podAntiAffinityType"].oneOf({"preferred", "required"}) == "required");
}

void addPostgresVolume(Value& pod, const std::string& name, const Field& storage) {
    const Field stated = storage["storageClass"];
    addOwnVolume(pod, name, (stated ? stated : storage["pvcTemplate"]["storageClassName"]).value());
}

PodRole postgresInstances(const Object& object, const Value& pod, const Labels& labels, Reading& reading) {
    const Field spec = object["spec"];
    PodRole role = madeRole(object, {}, spec, pod, labels, spec["instances"].count().value_or(1), reading);
    role.countPath = {"spec", "instances"};
    role.scales = true;
    return role;
}

} // namespace

void readPostgresCluster(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.suspectKeys({"instances", "resources", "affinity", "storage", "walStorage"});
    const Labels labels{{"cnpg.io/cluster", object.origin.id.name}, {"cnpg.io/podRole", "instance"}};
    Value pod = Value::map({{"metadata", metadataIn(spec["inheritedMetadata"])}, {"spec", placementIn(spec)}});
    pod.remove({"spec", "affinity"});
    addPostgresAffinity(pod, spec["affinity"], labels);
    addContainerWith(pod, "postgres", spec["resources"]);
    addPostgresVolume(pod, "pgdata", spec["storage"]);
    if (spec["walStorage"])
        addPostgresVolume(pod, "pg-wal", spec["walStorage"]);
    for (const Field& tablespace : spec["tablespaces"].items())
        addPostgresVolume(pod, "tbs-" + tablespace["name"].text(), tablespace["storage"]);

    PodRole role = postgresInstances(object, pod, labels, reading);
    role.set.resourcesPath = {"spec", "resources"};
    Workload& workload = addRoles(object, {std::move(role)}, reading);
    if (object["metadata"]["annotations"]["cnpg.io/hibernation"].text() == "on")
        leaveWithoutPods(workload);
    noteOperated(object, reading);
}

void readPostgresPooler(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.suspectKeys({"instances", "template", "cluster"});
    Value pod = Value::map(
        {{"metadata", metadataIn(spec["template"]["metadata"])}, {"spec", podSpecIn(spec["template"]["spec"])}});
    addContainer(pod, containerAsking("pgbouncer"));
    const Labels labels{{"cnpg.io/cluster", spec["cluster"]["name"].text()},
                        {"cnpg.io/poolerName", object.origin.id.name},
                        {"cnpg.io/podRole", "pooler"}};
    addRoles(object, {postgresInstances(object, pod, labels, reading)}, reading);
    noteOperated(object, reading);
}

} // namespace cutlist
