#include "formats/kinds/table.h"
#include "formats/reading/workloads.h"
#include "formats/to_value.h"

#include <fmt/core.h>

namespace cutlist {
namespace {

constexpr const char* nameLabel = "leaderworkerset.sigs.k8s.io/name";
constexpr const char* groupLabel = "leaderworkerset.sigs.k8s.io/group-index";
constexpr const char* workerLabel = "leaderworkerset.sigs.k8s.io/worker-index";
constexpr std::int64_t mostExclusiveGroups = 1000;

/// Keeps a group's pods in one domain of `topology`, and every other group out of it.
Value withExclusiveDomain(Value pod, const std::string& topology, const std::string& name, const std::string& group) {
    const auto add = [&](const char* affinity, const Term& expressions) {
        pod.ensure({"spec", "affinity", affinity, "requiredDuringSchedulingIgnoredDuringExecution"})
            .append(Value::map({{"topologyKey", topology},
                                {"labelSelector", Value::map({{"matchExpressions", toValue(expressions)}})}}));
    };
    add("podAffinity", {{nameLabel, Operator::In, {name}}, {groupLabel, Operator::In, {group}}});
    add("podAntiAffinity", {{nameLabel, Operator::In, {name}}, {groupLabel, Operator::NotIn, {group}}});
    add("podAntiAffinity", {{nameLabel, Operator::Exists, {}}, {nameLabel, Operator::NotIn, {name}}});
    return pod;
}

class Groups {
public:
    Groups(const Object& object, Reading& reading) : m_object(object), m_reading(reading) {}

    /// Adds a leader and workers for the groups from `first` on; or, with a topology, for that group alone.
    void add(std::int64_t first, const std::string& topology) {
        const Path base{"spec", "leaderWorkerTemplate"};
        const Field group = m_object.root.at(base);
        const std::int64_t size = group["size"].integer({1, maxPods}).value_or(1);
        addSet("leader", base / (group["leaderTemplate"] ? "leaderTemplate" : "workerTemplate"), 1, first, topology);
        if (size > 1)
            addSet("worker", base / "workerTemplate", size - 1, first, topology);
    }

    std::vector<PodSet> sets;

private:
    void addSet(const std::string& role, const Path& path, std::int64_t count, std::int64_t first,
                const std::string& topology) {
        const std::string& name = m_object.origin.id.name;
        Labels labels{{nameLabel, name}};
        if (role == "leader")
            labels[workerLabel] = "0";
        PodSet set = podSetAt(m_object, path, m_reading, labels);
        set.role = role;
        set.perReplica = count;
        set.firstReplica = first;
        if (!topology.empty()) {
            const Field pod = m_object.root.at(path);
            const std::string& group = labels[groupLabel] = std::to_string(first);
            set.spec =
                m_reading.podSpec(pod.with(withExclusiveDomain(pod.value(), topology, name, group)), m_object, labels);
            set.endReplica = first + 1;
        }
        sets.push_back(std::move(set));
    }

    const Object& m_object;
    Reading& m_reading;
};

} // namespace

void readLeaderWorkerSet(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.suspectKeys({"replicas", "leaderWorkerTemplate"});
    spec["leaderWorkerTemplate"].suspectKeys({"leaderTemplate", "workerTemplate", "size"});
    const std::int64_t replicas = spec["replicas"].count().value_or(1);
    const Field exclusive = object["metadata"]["annotations"]["leaderworkerset.sigs.k8s.io/exclusive-topology"];
    const std::int64_t apart = exclusive.text().empty() ? 0 : std::min(replicas, mostExclusiveGroups);
    Groups groups(object, reading);
    for (std::int64_t group = 0; group < apart; ++group)
        groups.add(group, exclusive.text());
    groups.add(apart, {});
    if (exclusive)
        exclusive.report(
            Severity::Info, "exclusive-topology",
            fmt::format("each of the first {} groups gets a {} to itself; any beyond them are placed freely", apart,
                        exclusive.text()),
            "to plan more groups, raise spec.replicas here");
    reading.addWorkload(object, replicas, {"spec", "replicas"}, std::move(groups.sets));
}

} // namespace cutlist
