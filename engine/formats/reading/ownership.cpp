#include "core/text.h"
#include "core/wording.h"
#include "formats/reading/intake.h"
#include "formats/reading/operators.h"
#include "formats/reading/rollouts.h"
#include "formats/reading/steps.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace cutlist {
namespace {

using Places = std::unordered_map<ObjectId, std::size_t, ObjectIdHash>;

template <typename Element>
void keepLatest(std::vector<Element>& all) {
    Places places;
    std::vector<Element> kept;
    for (Element& element : all) {
        const auto [place, isNew] = places.try_emplace(element.origin.id, kept.size());
        // Several may have been compiled from one object.
        bool differs = false;
        if constexpr (requires { element.name; })
            differs = !isNew && kept[place->second].name != element.name;
        if (isNew || differs)
            kept.push_back(std::move(element));
        else
            kept[place->second] = std::move(element);
    }
    all = std::move(kept);
}

/// The copies from a cluster that a later object of the same name replaces.
template <typename Element>
std::vector<Element> liveCopies(const std::vector<Element>& all) {
    std::vector<Element> live;
    std::map<std::pair<ObjectId, std::string>, const Element*> earlier;
    for (const Element& element : all)
        if (const Element* replaced = std::exchange(earlier[{element.origin.id, element.name}], &element))
            live.insert(live.begin(), *replaced);
    return live;
}

/// The set whose labels the pod has most of. A label with another value counts heavily against.
int likeliestSet(const Workload& workload, const Labels& labels) {
    const auto score = [&](const PodSet& set) {
        int points = 0;
        for (const auto& [key, value] : set.spec->labels)
            if (const auto found = labels.find(key); found != labels.end())
                points += found->second == value ? 1 : -100;
        return points;
    };
    return static_cast<int>(std::ranges::max_element(workload.sets, {}, score) - workload.sets.begin());
}

/// Where sets share out the replicas, a pod's name ends in the number of its own.
int setOf(const Workload& workload, const Pod& pod) {
    if (workload.sets.size() == 1)
        return 0;
    const auto replica = parseInteger(std::string_view(pod.name).substr(pod.name.rfind('-') + 1));
    if (!replica || !workload.sets.front().endReplica || !workload.sets.front().role.empty())
        return likeliestSet(workload, pod.spec->labels);
    const auto after = std::ranges::upper_bound(workload.sets, *replica, {}, &PodSet::firstReplica);
    return std::max(static_cast<int>(after - workload.sets.begin()) - 1, 0);
}

class Ownership {
public:
    explicit Ownership(Reading& reading)
        : m_project(reading.project), m_intake(reading.state<Intake>()), m_adopted(reading.state<Adoptions>().owners),
          m_rollouts(reading) {}

    void run() {
        for (std::size_t index = 0; index < m_project.nodes.size(); ++index)
            m_nodes.emplace(m_project.nodes[index].name, index);
        foldOwnedWorkloads();
        for (const auto* pod : m_intake.pods())
            if (pod->second.spec)
                attach(pod->first, pod->second);
        m_rollouts.finish();
        if (m_project.scenario.bare)
            std::ranges::stable_sort(m_project.workloads, {}, &Workload::order);
        else
            sortByName(m_project);
        separateNames();
        reportGaps();
    }

private:
    void indexWorkloads() {
        m_workloads.clear();
        for (std::size_t index = 0; index < m_project.workloads.size(); ++index)
            m_workloads.emplace(m_project.workloads[index].origin.id, index);
    }

    void foldOwnedWorkloads() {
        indexWorkloads();
        std::vector<Workload> topmost;
        for (Workload& workload : m_project.workloads) {
            const auto above = topmostWorkload(ownerOf(workload.origin.id));
            if (!above || m_workloads.at(workload.origin.id) == *above)
                topmost.push_back(std::move(workload));
        }
        m_project.workloads = std::move(topmost);
        indexWorkloads();
    }

    /// A dump may lack the ReplicaSet or Job in between, whose name is its owner's with a suffix.
    ObjectId ownerOf(const ObjectId& id) const {
        if (const auto found = m_adopted.find(id); found != m_adopted.end())
            return found->second;
        if (const auto found = m_intake.objects().find(id); found != m_intake.objects().end())
            return found->second.owner;
        const std::size_t dash = id.name.rfind('-');
        if (dash == std::string::npos)
            return {};
        ObjectId owner{"", id.ns, id.name.substr(0, dash)};
        if (id.kind == "ReplicaSet")
            owner.kind = m_workloads.contains({"Rollout", owner.ns, owner.name}) ? "Rollout" : "Deployment";
        else if (id.kind == "Job" && id.name.size() - dash > 8 && parseInteger(id.name.substr(dash + 1)))
            owner.kind = "CronJob";
        return owner;
    }

    std::optional<std::size_t> topmostWorkload(ObjectId id) const {
        constexpr int longestChain = 12;
        std::optional<std::size_t> topmost;
        for (int step = 0; !id.kind.empty(); ++step, id = ownerOf(id)) {
            if (step == longestChain)
                return std::nullopt; // Owners that own each other.
            if (const auto found = m_workloads.find(id); found != m_workloads.end())
                topmost = found->second;
        }
        return topmost;
    }

    void attach(const ObjectId& id, const Intake::Entry& entry) {
        Pod pod{id.name, entry.spec, entry.nodeName, 0, entry.order, entry.created};
        const auto node = m_nodes.find(pod.nodeName);
        if (entry.daemon) {
            if (entry.owner.kind == "DaemonSet")
                pod.daemonSet = entry.owner.ns + "/" + entry.owner.name;
            // An outdated one goes before its successor comes, and the node keeps room for that.
            if (node != m_nodes.end() && !m_rollouts.isOutdatedDaemon(pod))
                m_project.nodes[node->second].daemonPods.push_back(std::move(pod));
            if (entry.owner.kind == "DaemonSet" && !m_intake.objects().contains(entry.owner))
                m_missingDaemonSets.try_emplace(entry.owner.ns + "/" + entry.owner.name, &entry);
            return;
        }
        if (node == m_nodes.end() && !pod.nodeName.empty()) {
            pod.nodeName.clear();
            m_nodeless.push_back(&entry);
        }
        const ObjectId& key = entry.owner.kind.empty() ? id : entry.owner;
        const auto [home, isNew] = m_homes.try_emplace(key);
        if (isNew)
            home->second = findHome(id, entry);
        Workload& workload = m_project.workloads[home->second];
        pod.set = setOf(workload, pod);
        m_rollouts.inspect(workload, pod, entry.owner);
        workload.pods.push_back(std::move(pod));
        // A CronJob's runs may overlap.
        if (workload.origin.id.kind == "Pod" || workload.origin.id.kind == "CronJob")
            workload.replicas = std::max<std::int64_t>(workload.replicas, std::ssize(workload.pods));
    }

    std::size_t findHome(const ObjectId& id, const Intake::Entry& entry) {
        // Flink has its job manager's Deployment own the task managers, which are no replicas of it.
        const auto component = entry.spec->labels.find("component");
        const bool managed = entry.owner.kind == "Deployment" && !m_adopted.contains(entry.owner) &&
                             component != entry.spec->labels.end() && component->second == "taskmanager";
        if (const auto owner = topmostWorkload(entry.owner); owner && !managed)
            return *owner;
        const bool bare = entry.owner.kind.empty();
        m_project.workloads.push_back(
            {.name = id.ns + "/" + (bare ? id.name : entry.owner.name) + (managed ? "-taskmanager" : ""),
             .origin = {id, entry.location()},
             .order = entry.order,
             .sets = {{.spec = entry.spec, .specPath = bare ? Path{"spec"} : Path()}}});
        return m_project.workloads.size() - 1;
    }

    void separateNames() {
        std::set<std::string> names;
        for (Workload& workload : m_project.workloads) {
            if (names.insert(workload.name).second)
                continue;
            const std::string shared = workload.name;
            do
                workload.name += "." + lowerCase(workload.origin.id.kind);
            while (!names.insert(workload.name).second);
            m_project.findings.push_back({Severity::Info, "name-shared",
                                          fmt::format("another workload is called {}, so this {} is shown as {}",
                                                      shared, workload.origin.id.kind, workload.name),
                                          "rename one", workload.origin.location});
        }
    }

    void reportGaps() {
        if (!m_nodeless.empty())
            m_project.findings.push_back({Severity::Warning, "node-missing",
                                          fmt::format("the input lacks the nodes of {}, so the plan places them anew",
                                                      sayCount(std::ssize(m_nodeless), "running pod")),
                                          "add the output of `kubectl get nodes -o yaml`",
                                          m_nodeless.front()->location()});
        for (const auto& [name, pod] : m_missingDaemonSets)
            m_project.findings.push_back(
                {Severity::Warning, "daemonset-missing",
                 fmt::format("DaemonSet {} has pods but is not in the input, so new nodes keep no room for it", name),
                 "add the output of `kubectl get daemonsets -A -o yaml`", pod->location()});
    }

    Project& m_project;
    const Intake& m_intake;
    const std::map<ObjectId, ObjectId>& m_adopted;
    RolloutFinder m_rollouts;
    Places m_workloads;
    Places m_homes; ///< The workload of each first owner, and of each pod that has none.
    std::unordered_map<std::string, std::size_t> m_nodes;
    std::vector<const Intake::Entry*> m_nodeless;
    std::map<std::string, const Intake::Entry*> m_missingDaemonSets;
};

} // namespace

void dropSuperseded(Project& project) {
    AppliedPools applied{liveCopies(project.pools), liveCopies(project.nodeClasses)};
    if (!applied.pools.empty() || !applied.nodeClasses.empty())
        project.applied = std::make_shared<const AppliedPools>(std::move(applied));
    keepLatest(project.pools);
    keepLatest(project.nodeClasses);
    keepLatest(project.overlays);
    keepLatest(project.workloads);
    keepLatest(project.daemonSets);
    keepLatest(project.nodes);
    keepLatest(project.disruptionBudgets);
}

void attachPods(Reading& reading) {
    Ownership(reading).run();
}

} // namespace cutlist
