#include "formats/kinds/table.h"
#include "formats/reading/pod_making.h"
#include "formats/reading/workloads.h"
#include "model/gang.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {
namespace {

constexpr const char* nameLabel = "leaderworkerset.sigs.k8s.io/name";
constexpr const char* groupLabel = "leaderworkerset.sigs.k8s.io/group-index";
constexpr const char* groupKeyLabel = "leaderworkerset.sigs.k8s.io/group-key";
constexpr const char* subgroupLabel = "leaderworkerset.sigs.k8s.io/subgroup-index";
constexpr const char* subgroupKeyLabel = "leaderworkerset.sigs.k8s.io/subgroup-key";
constexpr const char* workerLabel = "leaderworkerset.sigs.k8s.io/worker-index";
/// Each that is told apart from the others is a set of its own.
constexpr std::int64_t mostSubgroups = 1000;

bool mentions(const Value& value, std::string_view word) {
    return value.text() == word ||
           std::ranges::any_of(value.items(), [&](const Value& item) { return mentions(item, word); }) ||
           std::ranges::any_of(value.members(), [&](const Value::Member& member) {
               return member.key == word || mentions(member.value, word);
           });
}

class Groups {
public:
    Groups(const Object& object, Reading& reading)
        : m_object(object), m_reading(reading), m_group(object["spec"]["leaderWorkerTemplate"]),
          m_size(m_group["size"].integer({1, maxPods}).value_or(1)),
          m_topology(annotation("leaderworkerset.sigs.k8s.io/exclusive-topology")),
          m_subgroupTopology(annotation("leaderworkerset.sigs.k8s.io/subgroup-exclusive-topology")) {
        const auto size = m_group["subGroupPolicy"]["subGroupSize"].integer({1, m_size});
        if (size && (!m_subgroupTopology.empty() || selectsBy(subgroupLabel) || selectsBy(subgroupKeyLabel)))
            m_subgroupSize = *size;
        if (m_size > 1)
            m_gang = std::make_shared<const Gang>();
        m_leaderFirst = object["spec"]["startupPolicy"].oneOf({"LeaderCreated", "LeaderReady"}) == "LeaderReady" ||
                        !m_topology.empty();
    }

    /// Whether any rule tells one group's pods from another's.
    bool differ() const {
        return !m_topology.empty() || m_subgroupSize > 0 || selectsBy(groupLabel) || selectsBy(groupKeyLabel);
    }

    std::int64_t mostApart() const { return mostSubgroups / (m_subgroupSize > 0 ? m_size / m_subgroupSize : 1); }

    void addOne(std::int64_t group) {
        if (m_subgroupSize == 0) {
            addSet(true, 1, group, true);
            return addSet(false, m_size - 1, group, true);
        }
        const bool excluded = m_group["subGroupPolicy"]["subGroupPolicyType"].text() == "LeaderExcluded";
        addSet(true, 1, group, true, excluded ? std::nullopt : std::optional<std::int64_t>(0));
        // When only the workers divide evenly, the leader is one more in the first subgroup.
        const std::int64_t shift = (m_size - 1) % m_subgroupSize == 0 && m_size % m_subgroupSize != 0 ? 1 : 0;
        for (std::int64_t worker = 1; worker < m_size;) {
            const std::int64_t subgroup = (worker - shift) / m_subgroupSize;
            const std::int64_t end = std::min((subgroup + 1) * m_subgroupSize + shift, m_size);
            addSet(false, end - worker, group, true, subgroup);
            worker = end;
        }
    }

    /// Adds the groups from `first` on, all alike.
    void addRest(std::int64_t first) {
        addSet(true, 1, first, false);
        addSet(false, m_size - 1, first, false);
    }

    std::vector<PodSet> sets;

private:
    std::string annotation(std::string_view key) const { return m_object["metadata"]["annotations"][key].text(); }

    bool selectsBy(std::string_view label) const {
        return std::ranges::any_of(m_group.value().members(), [&](const Value::Member& member) {
            const Value& spec = member.value["spec"];
            return mentions(spec["affinity"], label) || mentions(spec["topologySpreadConstraints"], label);
        });
    }

    /// The controller's keys are hashes. Any text that is as unique does the same.
    void labelGroup(Labels& labels, std::int64_t group, std::optional<std::int64_t> subgroup) const {
        const std::string key = fmt::format("{}-{}", m_object.origin.id.name, group);
        labels[groupLabel] = std::to_string(group);
        if (selectsBy(groupKeyLabel))
            labels[groupKeyLabel] = key;
        if (subgroup)
            labels[subgroupLabel] = std::to_string(*subgroup);
        if (subgroup && selectsBy(subgroupKeyLabel))
            labels[subgroupKeyLabel] = fmt::format("{}-{}", key, *subgroup);
    }

    void addSet(bool leader, std::int64_t count, std::int64_t group, bool apart,
                std::optional<std::int64_t> subgroup = {}) {
        if (count == 0)
            return;
        const Path path{"spec", "leaderWorkerTemplate",
                        leader && m_group["leaderTemplate"] ? "leaderTemplate" : "workerTemplate"};
        const Field written = wholeTemplate(m_object, path);
        Value pod = written.value();
        Labels labels{{nameLabel, m_object.origin.id.name}};
        if (leader)
            labels[workerLabel] = "0";
        if (apart) {
            labelGroup(labels, group, subgroup);
            addExclusiveDomain(pod, m_topology, labels, {groupLabel, nameLabel});
            if (subgroup)
                addExclusiveDomain(pod, m_subgroupTopology, labels, {nameLabel, groupLabel, subgroupLabel});
        }
        sets.push_back({.role = leader ? "leader" : "worker",
                        .spec = m_reading.podSpec(written.with(pod), m_object, labels),
                        .perReplica = count,
                        .firstReplica = group,
                        .endReplica = apart ? std::optional(group + 1) : std::nullopt,
                        .specPath = path / "spec",
                        .gang = m_gang,
                        .perGang = m_gang ? count : 0,
                        .followsLeader = m_leaderFirst && !leader});
    }

    const Object& m_object;
    Reading& m_reading;
    Field m_group;
    std::int64_t m_size;
    std::string m_topology;
    std::string m_subgroupTopology;
    std::int64_t m_subgroupSize = 0;    ///< 0 when no rule tells subgroups apart.
    std::shared_ptr<const Gang> m_gang; ///< Part of a group serves nothing.
    bool m_leaderFirst = false;
};

} // namespace

void readLeaderWorkerSet(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.suspectKeys({"replicas", "leaderWorkerTemplate", "startupPolicy"});
    spec["leaderWorkerTemplate"].suspectKeys({"leaderTemplate", "workerTemplate", "size", "subGroupPolicy"});
    const std::int64_t replicas = spec["replicas"].count().value_or(1);
    Groups groups(object, reading);
    const std::int64_t apart = groups.differ() ? std::min(replicas, groups.mostApart()) : 0;
    for (std::int64_t group = 0; group < apart; ++group)
        groups.addOne(group);
    groups.addRest(apart);
    if (groups.differ())
        spec["replicas"].report(
            apart < replicas ? Severity::Warning : Severity::Info, "exclusive-topology",
            fmt::format(
                "the first {} groups of {} are placed by their group's rules; any beyond them are not told apart",
                apart, object.name()),
            apart < replicas ? "plan it as several smaller sets" : "to plan more groups, raise spec.replicas here");
    reading.addWorkload(object, replicas, {"spec", "replicas"}, std::move(groups.sets)).update.emplace();
}

} // namespace cutlist
