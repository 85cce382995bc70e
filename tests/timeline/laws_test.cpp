#include "analysis/replay/replay_bill.h"
#include "literal/ticking_replay.h"
#include "model/count_or_percent.h"
#include "simulate/timeline/moment.h"
#include "timeline/played.h"

#include <QTemporaryDir>
#include <QTest>

#include <fstream>
#include <future>
#include <random>
#include <set>
#include <span>

using namespace cutlist;
using namespace cutlist::test;

namespace {

/// Makes up a small cluster, and what happens to it in 40 minutes.
class Author {
public:
    explicit Author(std::uint64_t seed) : m_dice(seed) {}

    int roll(int sides) { return static_cast<int>(m_dice() % static_cast<std::uint64_t>(sides)); }
    std::string oneOf(std::initializer_list<const char*> choices) {
        return choices.begin()[roll(static_cast<int>(choices.size()))];
    }

    std::string somePool() {
        const std::string types =
            oneOf({"m5.large, m5.xlarge, m5.2xlarge", "c5.xlarge, m5.large, r5.large, m6i.xlarge", "m5.xlarge"});
        const std::string after = oneOf({"0s", "0s", "30s", "3m"});
        const std::string budget = oneOf({"10%", "50%", "100%", "2"});
        const std::string more = oneOf({"", "", ", {nodes: '0', schedule: '*/20 * * * *', duration: 5m}"});
        const std::string limits = oneOf({"", "", "", "limits: {cpu: 24}"});
        const std::string capacity = oneOf({"on-demand", "spot, on-demand"});
        return pool(types,
                    fmt::format("disruption: {{consolidateAfter: {}, budgets: [{{nodes: '{}'}}{}]}}, {}", after, budget,
                                more, limits),
                    capacity, oneOf({"", "", "expireAfter: 25m", "expireAfter: 15m, terminationGracePeriod: 3m"}));
    }

    std::string someWorkload(const std::string& name) {
        const std::string requests =
            oneOf({"cpu: 250m, memory: 512Mi", "cpu: 500m, memory: 2Gi", "cpu: 900m, memory: 1Gi", "cpu: 1500m"});
        const int replicas = 1 + roll(6);
        const std::string own = fmt::format("labelSelector: {{matchLabels: {{app: {}}}}}", name);
        const std::string placements[] = {
            "",
            "",
            "",
            "priorityClassName: low",
            "nodeSelector: {topology.kubernetes.io/zone: us-east-1b}",
            "topologySpreadConstraints: [{topologyKey: topology.kubernetes.io/zone, maxSkew: 1, whenUnsatisfiable: " +
                oneOf({"DoNotSchedule, ", "ScheduleAnyway, "}) + own + "}]",
            "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: "
            "kubernetes.io/hostname, " +
                own + "}]}}",
            "affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: "
            "topology.kubernetes.io/zone, " +
                own + "}]}}"};
        std::string text = deployment(name, replicas, requests, placements[roll(std::size(placements))]);
        switch (roll(9)) {
        case 0:
            return statefulSetOf(name, replicas, requests, oneOf({"", "podManagementPolicy: Parallel"}));
        case 1:
            return cronJobOf(name, "*/7 * * * *", requests,
                             "concurrencyPolicy: " + oneOf({"Allow", "Forbid", "Replace"}),
                             "parallelism: 2, completions: 3");
        case 2:
            return text + cronScalerOf(name, "5 * * * *", "20 * * * *", 9);
        case 3:
            return text + hpaOf(name, 1, 12,
                                oneOf({"", "behavior: {scaleDown: {stabilizationWindowSeconds: 60, policies: [{type: "
                                           "Pods, value: 2, periodSeconds: 45}]}}"}));
        case 4:
            return edited(text, "metadata: {labels",
                          "metadata: {annotations: {karpenter.sh/do-not-disrupt: 10m}, labels");
        default:
            return roll(2) == 0
                       ? text
                       : text + budgetOf(name, oneOf({"maxUnavailable: 1", "minAvailable: 50%", "minAvailable: 2"}));
        }
    }

    std::string someEvent() {
        const int at = roll(1800);
        const int workload = roll(3);
        const std::string events[] = {fmt::format("replicas: {{w{}: {}}}", workload, roll(10)),
                                      fmt::format("replicas: {{w{}: 1}}", workload),
                                      fmt::format("restart: w{}", workload),
                                      "drift: general",
                                      "apply: next.yaml",
                                      "for: 6m, unavailable: {capacityType: spot}",
                                      "for: 4m, lose: {zone: us-east-1a}",
                                      "interrupt: {capacityType: spot}"};
        return fmt::format("{{at: {}s, {}}}, ", at, events[roll(std::size(events))]);
    }

    Timeline someTimeline() {
        std::string events;
        for (int left = 2 + roll(5); left > 0; --left)
            events += someEvent();
        const std::string start = oneOf({"true", "false"});
        std::string text = timelineOf(
            fmt::format("for: 40m, coldStart: {}, delays: {{{}}}, jobs: [{{workloads: '*', runsFor: 4m}}], "
                        "demand: [{{workloads: '*', shape: spike, peakAt: '00:12', for: 8m}}], events: [{}]",
                        start, oneOf({"", "", "podExit: 0s, launch: 0s", "nodeReady: 90s, podReady: 25s"}), events));
        text += somePool() + object("scheduling.k8s.io/v1", "PriorityClass", "low", "value: -10");
        text += edited(edited(deployment("agent", 1, "cpu: 50m", oneOf({"", "tolerations: [{operator: Exists}]"})),
                              "Deployment", "DaemonSet"),
                       "replicas: 1, ", "");
        for (int workload = 3 + roll(3); workload-- > 0;)
            text += someWorkload(fmt::format("w{}", workload));
        const QTemporaryDir folder;
        const std::string path = folder.path().toStdString();
        std::ofstream(path + "/now.yaml") << text;
        std::ofstream(path + "/next.yaml") << somePool() << deployment("added", 3, "cpu: 700m");
        return resolveTimeline(openSources({path + "/now.yaml"}),
                               {.bare = true, .karpenterVersion = oneOf({"1.4", "1.13", "1.14"})});
    }

private:
    std::mt19937_64 m_dice;
};

const Project& projectIn(const Timeline& timeline, const ReplayLog& log, Millis at) {
    return *timeline.stages[std::ranges::upper_bound(log.stages, std::pair(at, timeline.stages.size()))[-1].second]
                .project;
}

void checkPods(const ReplayLog& log) {
    for (const PodLife& pod : log.pods) {
        QVERIFY(pod.createdAt <= pod.endingAt && pod.endingAt <= pod.goneAt);
        QCOMPARE(pod.endingAt == never, pod.endedBy == PodLife::Ending::None);
        QCOMPARE(pod.boundAt == never, pod.node == noRow);
        QCOMPARE(pod.preemptedBy != noRow, pod.endedBy == PodLife::Ending::Preempted);
        if (pod.node == noRow)
            continue;
        const NodeLife& host = log.nodes[pod.node];
        QVERIFY(std::max(pod.createdAt, host.readyAt) <= pod.boundAt && pod.boundAt <= pod.endingAt);
        QVERIFY(pod.boundAt <= pod.readyAt && pod.goneAt <= host.terminatedAt);
        QVERIFY(!pod.wasEvicted() || (host.drainedFrom <= pod.endingAt && host.endedBy != NodeLife::Ending::None));
        Resources taken = host.node.daemonRequests;
        for (const PodLife& other : log.pods)
            if (other.node == pod.node && other.boundAt <= pod.boundAt && pod.boundAt < other.goneAt)
                taken.add(log.templates[other.podTemplate].spec->requests);
        QVERIFY(taken.fitsIn(host.node.type->allocatable));
    }
}

void checkNodeBudgets(const Timeline& timeline, const ReplayLog& log) {
    for (const DisruptionCommand& command : log.commands) {
        const Millis at = command.at;
        std::set<int> leaving;
        for (const DisruptionCommand& other : std::span(log.commands.data(), &command + 1))
            if (other.outcome == DisruptionCommand::Outcome::Done || other.settledAt > at || &other == &command)
                leaving.insert(other.nodes.begin(), other.nodes.end());
        std::int64_t size = 0;
        std::int64_t down = 0;
        for (int row = 0; row < std::ssize(log.nodes); ++row) {
            if (const NodeLife& life = log.nodes[row]; life.initializedAt <= at && at < life.terminatedAt) {
                ++size;
                down += leaving.contains(row) || life.drainedFrom < at ? 1 : 0;
            }
        }
        for (const NodeBudget& budget : projectIn(timeline, log, at).pools.front().budgets)
            if (budget.schedule.empty() || at % 1'200'000 < 300'000)
                QVERIFY(down <= scaledCount(budget.nodes, size, Rounding::Up));
    }
}

void checkPodBudgets(const Timeline& timeline, const ReplayLog& log) {
    for (const PodLife& pod : log.pods) {
        if (pod.endedBy != PodLife::Ending::Evicted || pod.readyAt == never)
            continue;
        const Millis at = pod.endingAt;
        const PodKind& kind = log.templates[pod.podTemplate];
        // The fewest replicas that it had at that time, and all pods that were Ready and not evicted by then.
        std::int64_t replicas = 0;
        for (const ReplicaChange& change : log.replicas)
            if (change.workload == kind.workload && change.at <= at)
                replicas = change.at < at ? change.replicas : std::min(replicas, change.replicas);
        const auto healthy = std::ranges::count_if(log.pods, [&](const PodLife& other) {
            return log.templates[other.podTemplate].workload == kind.workload && other.readyAt <= at &&
                   (other.endingAt > at || (other.endingAt == at && other.endedBy != PodLife::Ending::Evicted));
        });
        for (const DisruptionBudget& budget : projectIn(timeline, log, at).disruptionBudgets)
            if (budget.selector.matches(kind.spec->labels))
                QVERIFY(healthy >= (budget.minAvailable.empty()
                                        ? replicas - 1
                                        : scaledCount(budget.minAvailable, replicas, Rounding::Up)));
    }
}

void checkBill(const Timeline& timeline, const ReplayLog& log) {
    double sum = 0;
    for (const NodeLife& life : log.nodes)
        sum += life.node.listPrice * static_cast<double>(std::min(life.terminatedAt, log.span) - life.launchedAt) /
               3'600'000;
    const ReplayBill bill = billOf(timeline, log, frozenPlanner()->catalog());
    QVERIFY(std::abs(bill.cost() - sum) < 1e-9);
    double parts = 0;
    for (const CostRow& row : breakDown(log, bill, CostGrouping::Workload))
        parts += row.split.total();
    QVERIFY(std::abs(parts - bill.bill.perMonth()) < 1e-6);
}

/// The cluster at the end, as an import would have it.
Project runningClusterOf(const Played& played) {
    const Moment last = momentOf(played.timeline, played.log, played.log.span - 1);
    Project project = *last.project;
    for (const PlannedNode& node : last.plan.nodes) {
        auto machine = std::make_shared<InstanceType>(*node.type);
        machine->labels.insert({{label::nodePool, node.nodePool},
                                {label::zone, node.zone},
                                {label::capacityType, std::string(toString(node.capacityType))}});
        project.nodes.push_back({.name = node.name, .machine = std::move(machine)});
        for (const Placement& placed : node.pods)
            for (int pod = 0; pod < placed.count; ++pod)
                project.workloads[placed.workload].pods.push_back({.spec = placed.spec, .nodeName = node.name});
    }
    return project;
}

std::multiset<std::string> typesOf(const std::vector<PlannedNode>& nodes) {
    std::multiset<std::string> types;
    for (const PlannedNode& node : nodes)
        types.insert(node.type->name + " in " + node.zone);
    return types;
}

/// CUTLIST_SOAK_STEPS sets how many seeds each law is tried with.
void addSeeds(int usual) {
    QTest::addColumn<int>("seed");
    const int stated = qEnvironmentVariableIntValue("CUTLIST_SOAK_STEPS");
    for (int seed = 1; seed <= (stated > 0 ? stated : usual); ++seed)
        QTest::addRow("%d", seed) << seed;
}

} // namespace

class LawsTest : public QObject {
    Q_OBJECT

private slots:
    void theLawsHold_data() { addSeeds(60); }

    void theLawsHold() {
        QFETCH(int, seed);
        const Timeline timeline = Author(seed).someTimeline();
        const ReplayLog log = replay(*frozenPlanner(), timeline, seed);
        checkPods(log);
        checkNodeBudgets(timeline, log);
        checkPodBudgets(timeline, log);
        checkBill(timeline, log);
    }

    void theTickingVersionAgrees_data() { addSeeds(60); }

    void theTickingVersionAgrees() {
        QFETCH(int, seed);
        const Timeline timeline = Author(seed).someTimeline();
        QCOMPARE(
            QString::fromStdString(literal::differenceOf(replay(*frozenPlanner(), timeline, seed),
                                                         literal::tickingReplay(*frozenPlanner(), timeline, seed))),
            "");
    }

    void threadsChangeNothing_data() { addSeeds(5); }

    void threadsChangeNothing() {
        QFETCH(int, seed);
        const Timeline timeline = Author(seed).someTimeline();
        const auto play = [&] { return replay(*frozenPlanner(), timeline, seed); };
        std::future<ReplayLog> other = std::async(std::launch::async, play);
        const ReplayLog own = play();
        QCOMPARE(literal::differenceOf(own, other.get()), "");
    }

    void constantDemandComesToRest_data() { addSeeds(10); }

    /// Its pods are of one size, since a plan tries nodes and pods in another order than chance gives a replay.
    void constantDemandComesToRest() {
        QFETCH(int, seed);
        Author author(seed);
        const std::string requests = author.oneOf({"cpu: 300m, memory: 1Gi", "cpu: 700m", "cpu: 1100m, memory: 3Gi"});
        const int replicas = 10 + author.roll(40);
        const Played played(
            timelineOf(fmt::format("for: 3h, coldStart: true, interruptions: false, events: [{{at: 5m, "
                                   "replicas: {{web: {0}}}}}]",
                                   replicas / 3)) +
                pool("m5.large, m5.xlarge, m5.2xlarge, c5.xlarge", "", "on-demand", "expireAfter: Never") +
                deployment("web", replicas, requests) + deployment("api", 1 + author.roll(9), requests),
            {.bare = true}, seed);
        QVERIFY(played.log.commands.back().at < 3'600'000);
        Project project = runningClusterOf(played);
        project.workloads.front().replicas = replicas / 3;
        const Plan plan = frozenPlanner()->plan(project, {.consolidate = true});
        QCOMPARE(plan.steps.size(), 0U);
        QCOMPARE(plan.nodes.size(), project.nodes.size());
    }

    void aColdStartBeginsWithThePlan_data() { addSeeds(20); }

    void aColdStartBeginsWithThePlan() {
        QFETCH(int, seed);
        Author author(seed);
        std::string text = timelineOf("for: 8s, coldStart: true") + pool("m5.large, m5.xlarge, c5.2xlarge, r5.xlarge");
        for (int workload = 0; workload < 6; ++workload)
            if (const std::string one = author.someWorkload(fmt::format("w{}", workload));
                one.find("kind: Deployment, metadata") != std::string::npos &&
                one.find("scaleTargetRef") == std::string::npos)
                text += one;
        text += object("scheduling.k8s.io/v1", "PriorityClass", "low", "value: -10");
        const Played played(text, {.bare = true}, seed);
        std::vector<PlannedNode> firstRound = plan(text).nodes;
        std::erase_if(firstRound, [](const PlannedNode& node) { return node.launch->round > 1; });
        QCOMPARE(typesOf(momentOf(played.timeline, played.log, 7000).plan.nodes), typesOf(firstRound));
    }
};

QTEST_GUILESS_MAIN(LawsTest)
#include "laws_test.moc"
