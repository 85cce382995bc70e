#include "catalog/catalog.h"
#include "core/wording.h"
#include "schedule/device_ledger.h"
#include "simulate/controllers/controllers.h"
#include "simulate/drift.h"
#include "simulate/planner.h"
#include "simulate/queue_admission.h"
#include "simulate/timeline/live_cluster.h"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

// How a cluster starts, and how it takes an edited input.
namespace cutlist::simulate {
namespace {

using namespace schedule;

/// Nothing launches the nodes that Karpenter does not own, so a cold start keeps them.
std::shared_ptr<const Project> firstProjectOf(const Timeline& timeline) {
    if (!timeline.coldStart)
        return timeline.stages.front().project;
    Project cold = timeline.project();
    std::erase_if(cold.nodes, [&](const RunningNode& node) {
        return cold.findPool(valueOf(node.machine->labels, label::nodePool)) != nullptr;
    });
    return std::make_shared<const Project>(std::move(cold));
}

/// Where the replay starts among the input's times. The newest of them stands for a start that has nothing to do with
/// them: the default, or one that its nodes would not live to see.
std::int64_t startAmongTimestamps(const Timeline& timeline) {
    std::int64_t newest = 0;
    for (const RunningNode& node : timeline.project().nodes)
        newest = std::max(newest, node.created);
    for (const Workload& workload : timeline.project().workloads)
        for (const Pod& pod : workload.pods)
            newest = std::max(newest, pod.created);
    const std::int64_t start = timeline.start.time_since_epoch().count();
    const auto hasExpired = [&](const RunningNode& node) {
        const NodePool* pool = timeline.project().findPool(valueOf(node.machine->labels, label::nodePool));
        return pool && node.created > 0 && (start - node.created) * 1000 > millisOf(pool->expireAfter);
    };
    return timeline.startStated && std::ranges::none_of(timeline.project().nodes, hasExpired) ? std::max(newest, start)
                                                                                              : newest;
}

bool isStatefulSet(const Workload& workload) {
    return workload.origin.id.kind == "StatefulSet" && workload.sets.front().perReplica == 1;
}

/// An edit to an image or a variable rolls the pods too, though planning sees neither.
bool templateDiffers(const Workload& before, const Workload& after) {
    const auto& [old, edited] = std::tie(before.origin.written, after.origin.written);
    return old && edited && (*old)["spec"]["template"] != (*edited)["spec"]["template"];
}

void addSingleValues(Labels& labels, const Term& term) {
    for (const Requirement& requirement : term)
        if (requirement.op == Operator::In && requirement.values.size() == 1)
            labels.try_emplace(requirement.key, requirement.values.front());
}

/// The devices alone. What a dump had allocated would be counted again, once the pods that hold it are bound anew.
std::shared_ptr<const PublishedDevices> withoutAllocations(PublishedDevices published) {
    for (auto& [name, node] : published.nodes)
        node.allocations.clear();
    return std::make_shared<const PublishedDevices>(std::move(published));
}

/// Every way to give the pod one flavour of each group of resources that it uses.
std::vector<FlavorNames> flavorChoicesOf(const PodSpec& pod, const QuotaHolder& queue) {
    constexpr std::int64_t mostChoices = 4'096;
    std::vector<FlavorNames> choices(1);
    for (const QuotaGroup& group : queue.groups) {
        if (std::ranges::none_of(group.resources, [&](const std::string& name) { return pod.requests[name] > 0; }))
            continue;
        if (std::ssize(choices) * std::ssize(group.flavors) > mostChoices)
            throw InputError(queue.origin.location,
                             "ClusterQueue " + queue.name + " takes the replay past its limit of " +
                                 sayCount(mostChoices, "combination") + " of flavours for one pod",
                             "leave out the flavours that are not used");
        for (const FlavorNames& earlier : std::exchange(choices, {}))
            for (const FlavorQuota& quota : group.flavors)
                choices.emplace_back(earlier).push_back(quota.flavor);
    }
    return choices;
}

} // namespace

LiveCluster::LiveCluster(const Planner& plans, const Timeline& played, std::uint64_t seed, const Control& controls)
    : planner(plans), timeline(played), control(controls), log{.span = played.span, .seed = seed, .stages = {{0, 0}}},
      clock(played.span), order(seed), budgets(forms, workloads), m_project(firstProjectOf(played)),
      m_inInputOrder(played.coldStart) {
    for (const Zone& zone : planner.catalog().zones)
        m_zones.intern(zone.name);
    readWorkloads(timeline.stages.front());
    std::vector<PodRun> demand = timeline.coldStart ? std::vector<PodRun>() : demandOf(project(), false);
    admitFromQueues(project(), demand);
    buildFleet(demand);
    queues.restage();
    const bool fromDesign = !timeline.coldStart && !project().isRunningCluster();
    if (fromDesign)
        Controllers(*m_fleet, demand, {.consolidate = true}, control).comeToRest();
    m_fleet->waiting.clear();
    m_fleet->ignored.clear();

    const std::int64_t startSeconds = startAmongTimestamps(timeline);
    adoptNodes(startSeconds);
    adoptPods(demand, startSeconds);
    if (project().isRunningCluster())
        budgets.adoptStatuses();
    std::map<std::string_view, int> byName;
    for (const int node : standing)
        byName.emplace(log.nodes[node].node.name, node);
    for (const DriftedNode& drifted : driftOf(project()))
        if (const auto node = byName.find(drifted.node); node != byName.end())
            markDrifted(node->second, cutlist::describe(drifted), noRow);
}

void LiveCluster::readWorkloads(const TimelineStage& stage) {
    std::map<std::string, std::deque<int>> known;
    for (int row = 0; row < std::ssize(workloads); ++row)
        known[log.workloads[row]].push_back(row);
    const auto by = workloads.empty() && now() == 0 ? ReplicaChange::By::Start : ReplicaChange::By::Apply;
    for (int index = 0; index < std::ssize(stage.workloads); ++index) {
        const Workload& spec = stage.project->workloads[index];
        std::deque<int>& namesakes = known[spec.name];
        const bool isNew = namesakes.empty();
        const int row = isNew ? static_cast<int>(workloads.size()) : namesakes.front();
        if (isNew) {
            workloads.push_back({.replicas = spec.replicas});
            log.workloads.push_back(spec.name);
            log.replicas.push_back({now(), row, spec.replicas, by});
        } else {
            namesakes.pop_front();
        }
        LiveWorkload& workload = workloads[row];
        const Workload* before = std::exchange(workload.spec, &spec);
        workload.timeline = &stage.workloads[index];
        workload.index = index;
        workload.stateful = isStatefulSet(spec);
        bool edited = before && templateDiffers(*before, spec);
        workload.forms.resize(spec.sets.size(), noRow);
        for (int set = 0; set < std::ssize(spec.sets); ++set) {
            if (int& form = workload.forms[set]; form == noRow || *forms[form].spec != *spec.sets[set].spec) {
                edited = edited || form != noRow;
                form = addForm(row, set, spec.sets[set].spec);
            }
            if (const auto& kueue = stage.project->queues; kueue && kueue->tickets.contains(spec.name))
                addFlavoredForms(workload.forms[set], *kueue, kueue->tickets.at(spec.name).queue);
        }
        noteWorkload(row);
        if (edited)
            restart(row);
        if (before && before->replicas != spec.replicas && !workload.timeline->autoscaler &&
            workload.timeline->replicas.empty() && !workload.timeline->wholeJob)
            scale(row, spec.replicas, by);
    }
    for (const auto& [name, removed] : known) {
        for (const int row : removed) {
            static const WorkloadTimeline idle;
            workloads[row].timeline = &idle;
            workloads[row].index = 0;
            scale(row, 0, by);
        }
    }
}

int LiveCluster::addForm(int workload, int set, const PodSpecPtr& spec) {
    const int id = static_cast<int>(forms.size());
    const int podTemplate = static_cast<int>(log.templates.size());
    log.templates.push_back({workload, set, spec});
    forms.push_back({podTemplate, workload, set, spec});
    const bool ownVolumes = std::ranges::count(spec->attached, "", &AttachedVolume::claim) > 0;
    if (workloads[workload].stateful && ownVolumes && spec == workloads[workload].spec->sets[set].spec)
        tieToZones(id);
    return id;
}

int LiveCluster::addVariant(int form, PodSpecPtr spec) {
    forms.push_back({forms[form].podTemplate, forms[form].workload, forms[form].set, std::move(spec)});
    return static_cast<int>(forms.size()) - 1;
}

void LiveCluster::tieToZones(int form) {
    for (const Zone& zone : planner.catalog().zones) {
        auto tied = std::make_shared<PodSpec>(*forms[form].spec);
        tied->volumeTerms.push_back({Term{{label::zone, Operator::In, {zone.name}}}});
        forms[form].inZone.push_back(addVariant(form, std::move(tied)));
    }
}

void LiveCluster::addFlavoredForms(int index, const Queues& kueue, int queue) {
    PodForm& form = forms[index];
    for (const FlavorNames& flavors : flavorChoicesOf(*form.spec, kueue.holders[queue])) {
        auto spec = std::make_shared<const PodSpec>(withFlavors(*form.spec, kueue, flavors));
        const auto known = form.flavored.find(flavors);
        if (*spec == *(known == form.flavored.end() ? form : forms[known->second]).spec)
            continue;
        const int variant = form.flavored[flavors] = addVariant(index, std::move(spec));
        if (!form.inZone.empty())
            tieToZones(variant);
        for (std::size_t zone = 0; zone < form.inZone.size(); ++zone)
            forms[form.inZone[zone]].flavored[flavors] = forms[variant].inZone[zone];
    }
}

/// A fleet knows only the specs of its demand, so each form joins that, with no pods.
void LiveCluster::buildFleet(std::vector<PodRun> demand) {
    for (const PodForm& form : forms)
        demand.push_back({workloads[form.workload].index, form.spec, 0});
    m_fleet = std::make_unique<Fleet>(project(), demand, planner.catalog(), planner.indexes(), control);
    m_coverage = std::make_unique<PodBudgets>(*m_fleet);
    m_likenesses = {};
    batcher.configure(project(), now());
}

void LiveCluster::shapeForms() {
    const auto sizeOf = [](const PodForm& form) {
        return std::pair(-form.shape->requests[cpuSlot], -form.shape->requests[memorySlot]);
    };
    std::vector<std::pair<std::int64_t, std::int64_t>> sizes;
    lowestPriority = std::numeric_limits<std::int64_t>::max();
    for (PodForm& form : forms) {
        form.shape = &m_fleet->shapeOf(form.spec);
        form.roomOnly = *form.shape;
        form.roomOnly.countedIn.clear();
        form.roomOnly.inverseGroups.clear();
        form.budgets = m_coverage->covering(*form.shape);
        form.staysInDrain = tolerates(form.spec->tolerations, disruptedTaint());
        form.wantsDevices = std::ranges::any_of(form.spec->requests, [](const auto& request) {
            return request.second > 0 && request.first.find('/') != std::string::npos;
        });
        form.refusedAt = 0;
        lowestPriority = std::min(lowestPriority, form.spec->priority);
        sizes.push_back(sizeOf(form));
    }
    std::ranges::sort(sizes);
    for (PodForm& form : forms)
        form.rank = static_cast<Id>(std::ranges::lower_bound(sizes, sizeOf(form)) - sizes.begin());
    m_fleet->live = LiveStatus{std::vector<std::int64_t>(project().disruptionBudgets.size())};
    budgets.reset(project());
}

void LiveCluster::adoptNodes(std::int64_t startSeconds) {
    std::map<std::string_view, std::int64_t> created;
    for (const RunningNode& node : project().nodes)
        created.emplace(node.name, node.created);
    std::vector<int> rows;
    for (const FleetNode& node : m_fleet->nodes)
        rows.push_back(node.removed ? noRow : standing.emplace_back(static_cast<int>(standing.size())));
    nodes.resize(standing.size());
    order.reset(*m_fleet, std::move(rows));
    for (const int node : standing) {
        const std::int64_t born = inFleet(node).planned.existing ? created[inFleet(node).planned.name] : 0;
        openRow(node, {}, 0);
        log.nodes[node].initializedAt = 0;
        nodes[node].hasDevices = true;
        if (born > 0)
            nodes[node].lastPodEventAt = nodes[node].bornAt = (born - startSeconds) * 1000;
    }
}

void LiveCluster::adoptPods(const std::vector<PodRun>& demand, std::int64_t startSeconds) {
    std::vector<int> hosts(m_fleet->pods.size(), noRow);
    for (const int node : standing) {
        while (!inFleet(node).pods.empty()) {
            const Id pod = inFleet(node).pods.back().pod;
            hosts[pod] = node;
            m_fleet->unbind(order.idOf(node), pod);
        }
    }
    std::map<std::tuple<int, int, const PodSpec*>, int> known;
    for (int form = 0; form < std::ssize(forms); ++form)
        known.try_emplace({forms[form].workload, forms[form].set, forms[form].spec.get()}, form);
    for (const PodRun& run : demand)
        if (const auto [entry, isNew] = known.try_emplace({run.workload, run.set, run.spec.get()}); isNew)
            entry->second = addForm(run.workload, run.set, run.spec);
    shapeForms();
    for (const int node : standing)
        join(node);

    m_fleet->pods.clear();
    std::map<std::pair<int, int>, int> madeOfSet;
    auto host = hosts.begin();
    for (const PodRun& run : demand) {
        for (std::int64_t replica = 0; replica < run.count; ++replica) {
            const int node = *host++;
            const int form = known.at({run.workload, run.set, run.spec.get()});
            // Karpenter may count on a node that lacks the claimed devices, but kube-scheduler binds no pod there.
            if (node == noRow || (run.spec->devices && run.nodeName.empty() &&
                                  !m_fleet->cluster.devices->offer(inRound(node), *forms[form].shape)))
                continue;
            const Id id = nextId(pods);
            pods.emplace_back();
            m_fleet->pods.emplace_back();
            const auto first = static_cast<int>(project().workloads[run.workload].sets[run.set].firstReplica);
            enrol(id,
                  {.form = form,
                   .owner = run.role == PodRun::Role::Outdated ? 0 : 1,
                   .ordinal = first + madeOfSet[{run.workload, run.set}]++},
                  PodLife::Start::Initial);
            seat(id, node);
            makeReady(id);
            makeHealthy(id);
            pods[id].available = true;
            const Millis born = run.created > 0 ? (run.created - startSeconds) * 1000 : 0;
            if (Millis& last = nodes[node].lastPodEventAt; run.created > 0)
                last = last == never ? born : std::max(last, born);
            if (run.spec->doNotDisrupt && run.spec->protectedSeconds > 0)
                clock.after(born + run.spec->protectedSeconds * 1000, Timer::Kind::Unprotected, pods[id].row, id);
        }
    }
}

RunningNode LiveCluster::describe(int row) const {
    const FleetNode& node = inFleet(row);
    const Cluster& cluster = m_fleet->cluster;
    const Site& site = inRound(row).site;
    auto machine = std::make_shared<InstanceType>(*node.planned.type);
    // The fleet has only the labels that some pod asks about, and an edit may ask about others.
    addSingleValues(machine->labels, cluster.words.rules.toTerm(site.labels));
    if (node.pool != noId && node.planned.launch &&
        log.nodes[row].stage == static_cast<int>(log.stages.back().second)) {
        const Pool& pool = cluster.pools[node.pool];
        machine->labels.insert(pool.labels().begin(), pool.labels().end());
        for (const Market& market : pool.types().list().markets)
            if (std::tie(market.zone, market.capacityType, market.reservationId) ==
                std::tie(node.planned.zone, node.planned.capacityType, node.planned.reservationId))
                addSingleValues(machine->labels, market.requirements);
        addSingleValues(machine->labels, *node.planned.launch->requirements);
    }
    RunningNode running{.name = node.planned.name,
                        .machine = std::move(machine),
                        .taints = cluster.words.taints(site.taints),
                        .doNotDisrupt = node.doNotDisrupt,
                        .ready = node.ready};
    for (const Shape* daemon : node.daemons)
        running.daemonPods.push_back({.spec = daemon->spec});
    return running;
}

void LiveCluster::enterStage(std::size_t stage, int event) {
    std::vector<int> rows = standing;
    std::ranges::sort(rows, {}, [this](int node) { return order.idOf(node); });
    Project before = project();
    before.applied.reset();
    before.nodes.clear();
    std::vector<PodRun> daemons;
    std::map<std::string, int> byName;
    std::set<std::string_view> dumped;
    for (const RunningNode& node : timeline.project().nodes)
        if (!node.assumed)
            dumped.insert(node.name);
    for (const int node : rows) {
        RunningNode& running = before.nodes.emplace_back(describe(node));
        // No ResourceSlice describes the others, so they keep the devices of their types.
        running.assumed = !dumped.contains(running.name);
        for (const Pod& daemon : running.daemonPods)
            daemons.push_back({0, daemon.spec, 0});
        byName.emplace(running.name, node);
    }
    const std::vector<FleetNode> old = std::move(m_fleet->nodes);
    std::map<std::string, std::int64_t> groupSizes;
    for (std::size_t group = 0; group < before.rangedGroups.size(); ++group)
        groupSizes[before.rangedGroups[group].name] = m_fleet->groupSizes[group];

    Project after = *timeline.stages[stage].project;
    after.nodes.clear();
    if (after.publishedDevices)
        after.publishedDevices = withoutAllocations(*after.publishedDevices);
    m_coverage.reset();
    m_fleet.reset();
    m_project = std::make_shared<const Project>(std::move(after));
    log.stages.emplace_back(now(), stage);
    readWorkloads(timeline.stages[stage]);
    buildFleet(std::move(daemons));
    shapeForms();
    for (std::size_t group = 0; group < project().rangedGroups.size(); ++group)
        if (const auto size = groupSizes.find(project().rangedGroups[group].name); size != groupSizes.end())
            m_fleet->groupSizes[group] = size->second;
    m_fleet->pods.resize(pods.size());
    for (Id pod = 0; pod < pods.size(); ++pod)
        m_fleet->pods[pod] = pods[pod].row == noRow ? FleetPod{formOf(pod).shape} : fleetPodOf(pod);
    for (std::size_t at = 0; at < rows.size(); ++at)
        moveIntoFleet(rows[at], before.nodes[at], old[order.idOf(rows[at])]);
    order.reset(*m_fleet, rows);
    for (const auto& [row, pod] : nominees)
        m_fleet->cluster.addPod(order.idOf(pods[pod].nominatedTo), formOf(pod).roomOnly);
    for (const int node : rows) {
        classify(node);
        countDaemons(node, nodes[node].joined ? 1 : 0);
    }
    gangs.restage();
    queues.restage();
    for (const DriftedNode& drifted : findDrift(before, project()))
        markDrifted(byName.at(drifted.node), cutlist::describe(drifted), event);
    unsettle();
}

void LiveCluster::moveIntoFleet(int node, const RunningNode& running, const FleetNode& old) {
    const Id id = nextId(m_fleet->nodes);
    PlannedNode planned = old.planned;
    planned.type = running.machine;
    m_fleet->addRunningNode(running, std::move(planned));
    m_fleet->nodes[id].initialized = old.initialized;
    for (const Id pod : nodes[node].pods) {
        if (pods[pod].ending)
            m_fleet->cluster.addPod(id, formOf(pod).roomOnly);
        else
            m_fleet->bind(id, {pod});
        budgets.countHealthy(formOf(pod).budgets, pods[pod].healthy ? 1 : 0);
    }
    if (old.leaving) {
        m_fleet->nodes[id].leaving = true;
        m_fleet->setPresent(id, false);
    }
}

} // namespace cutlist::simulate
