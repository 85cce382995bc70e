#include "catalog/store.h"
#include "support/command.h"
#include "support/frozen_catalog.h"
#include "support/manifests.h"

#include <QTest>

#include <algorithm>

using namespace cutlist;
using namespace cutlist::test;

namespace {

Plan planOf(const Project& project, const PlanOptions& options = {}) {
    static const Planner planner(loadCatalog(frozenCatalogFolder(), Scenario{}));
    return planner.plan(project, options);
}

/// With the attach limits of EBS, and without add-ons.
Plan planOnEks(const std::string& yaml, const PlanOptions& options = {}) {
    return planOf(read(scenario("eks: {addOns: false}") + yaml, {}), options);
}

std::string fault(const char* name) {
    return faultInput(name).toStdString();
}

std::string fault(const char* name, const char* before, const char* after) {
    return faultInput(name).replace(before, after).toStdString();
}

bool has(const Findings& findings, std::string_view code) {
    return std::ranges::count(findings, code, &Finding::code) > 0;
}

std::string storageClass(std::string_view provisioner) {
    return object("storage.k8s.io/v1", "StorageClass", "fast",
                  fmt::format("provisioner: {}, volumeBindingMode: WaitForFirstConsumer", provisioner));
}

std::string csiNode(std::string_view name, std::string_view allocatable) {
    return object("storage.k8s.io/v1", "CSINode", name,
                  fmt::format("spec: {{drivers: [{{name: ebs.csi.aws.com, allocatable: {{{}}}}}]}}", allocatable));
}

std::string ephemeralVolumes(int count, std::string_view storage = "fast") {
    std::string volumes;
    for (int volume = 0; volume < count; ++volume)
        volumes += fmt::format(
            "{{name: v{}, ephemeral: {{volumeClaimTemplate: {{spec: {{storageClassName: {}}}}}}}}}, ", volume, storage);
    return "volumes: [" + volumes + "]";
}

RangedGroup rangedGroup(std::int64_t most) {
    RangedGroup group{.name = "batch", .most = most};
    for (const char* zone : {"us-east-1a", "us-east-1b"}) {
        RunningNode blank = read(node("blank", "team: batch")).nodes.at(0);
        auto machine = std::make_shared<InstanceType>(*blank.machine);
        machine->labels[label::zone] = zone;
        blank.machine = std::move(machine);
        group.blanks.push_back(std::move(blank));
    }
    return group;
}

const std::string ebs = storageClass("ebs.csi.aws.com");
const std::string twoSizes = pool("m5.large, m5.xlarge");
constexpr PlanOptions consolidated{.consolidate = true};

} // namespace

class KarpenterTest : public QObject {
    Q_OBJECT

private slots:
    void namesTheQuirksThatShapeAPlan() {
        QVERIFY(has(plan(fault("karpenter/notin-value-becomes-domain.yaml")).findings, "excluded-value-is-domain"));
        const std::string limited = fault("karpenter/node-limit-within-one-batch.yaml");
        QVERIFY(has(plan(limited).findings, "node-limit-passed"));
        const Plan oneByOne = plan(limited, {.oneByOne = true});
        QCOMPARE(oneByOne.pendingCount(), 2);
        QVERIFY(!has(oneByOne.findings, "node-limit-passed"));
    }

    void aPoolExactlyAtItsLimitStillReplaces() {
        const std::string cluster = node("a") + webPod("web-1", "a");
        QCOMPARE(fleetOf(plan(pool("m5.large", "limits: {cpu: 4}") + cluster, consolidated)), "m5.large:1");
        QCOMPARE(plan(pool("m5.large", "limits: {cpu: 3}") + cluster, consolidated).nodes.at(0).blocker.reason,
                 Blocker::Reason::PoolOverLimit);
    }

    void aNewNodeTakesOnlyTheVolumesThatItAttaches() {
        const Project project = read(fault("outside/attached-volumes.yaml"), {});
        for (const PlanOptions& options : {PlanOptions{}, consolidated}) {
            const Plan result = planOf(project, options);
            QCOMPARE(result.placedCount(), 100);
            QVERIFY(result.nodes.size() >= 4);
            for (const PlannedNode& each : result.nodes)
                QVERIFY(each.podCount() <= 26);
        }
        // Pods that start in order never overfill a node.
        Project together = project;
        for (Workload& workload : together.workloads)
            workload.ordered = false;
        QVERIFY(has(planOf(together).findings, "attach-limit-reached"));
        QCOMPARE(fleetOf(plan(fault("outside/attached-volumes.yaml"))), "m6i.4xlarge:100");
    }

    void onlyEbsVolumesCountOnANewNode() {
        const auto nodesFor = [](const std::string& storage, std::string_view name) {
            return planOnEks(pool("m6i.xlarge") + storage +
                             deployment("web", 20, "cpu: 10m", ephemeralVolumes(2, name)))
                .nodes.size();
        };
        QCOMPARE(nodesFor(ebs, "fast"), 2U);
        QCOMPARE(nodesFor(storageClass("kubernetes.io/aws-ebs"), "fast"), 2U);
        QCOMPARE(nodesFor(storageClass("efs.csi.aws.com"), "fast"), 1U);
        QCOMPARE(nodesFor("", "gp3"), 2U);
        QCOMPARE(nodesFor("", "nfs"), 1U);
    }

    void aPodWithMoreVolumesThanANodeAttachesIsPending() {
        const Plan result = planOnEks(pool("m6i.large") + ebs + deployment("web", 1, "cpu: 1", ephemeralVolumes(30)));
        QCOMPARE(fleetOf(result), "");
        QCOMPARE(result.pending.at(0).refusals.at(0).reason, Refusal::Reason::AttachLimit);
    }

    void aRunningNodeKeepsToItsCsiNode() {
        QCOMPARE(fleetOf(plan(fault("reports/volume-attach-limit.yaml"))), "node-a:2 c7a.medium:1");
        const std::string cluster = twoSizes + ebs + node("a");
        const std::string many = deployment("web", 30, "cpu: 10m", ephemeralVolumes(1));
        QCOMPARE(fleetOf(planOnEks(csiNode("a", "count: 28") + cluster + many)), "a:28 m5.large:2");
        QCOMPARE(fleetOf(planOnEks(cluster + csiNode("a", "") + many)), "a:30");
        QCOMPARE(fleetOf(planOnEks(cluster + many)), "a:26 m5.large:4");
    }

    void aSharedClaimCountsOnce() {
        const std::string claim = object("v1", "PersistentVolumeClaim", "data", "spec: {storageClassName: fast}");
        const std::string web =
            deployment("web", 3, "cpu: 100m", "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]");
        QCOMPARE(fleetOf(plan(twoSizes + ebs + node("a") + csiNode("a", "count: 1") + claim + web)), "a:3");
    }

    void podsWithDeviceClaimsStayPending_data() {
        QTest::addColumn<int>("pending");
        QTest::newRow("operator/dra-claims.yaml") << 4;
        QTest::newRow("outside/dynamic-resource-claims.yaml") << 2;
        QTest::newRow("reports/dra-claim-launches-nothing.yaml") << 2;
    }

    void podsWithDeviceClaimsStayPending() {
        QFETCH(int, pending);
        const Plan result = planOf(read(fault(QTest::currentDataTag()), {}));
        QCOMPARE(fleetOf(result), "");
        QCOMPARE(result.pendingCount(), pending);
    }

    void aRunningPodWithDeviceClaimsKeepsItsNode() {
        const std::string pod =
            object("v1", "Pod", "llm",
                   "spec: {nodeName: a, containers: [{name: main, image: llm, resources: {requests: {cpu: 1}, "
                   "claims: [{name: gpu}]}}]}");
        const Plan result = plan(twoSizes + node("a") + pod, consolidated);
        QCOMPARE(fleetOf(result), "a:1");
        QCOMPARE(result.nodes[0].blocker.reason, Blocker::Reason::NoPlace);
    }

    void aNodeThatIsNotReadyTakesFromTheBudget() {
        const char* name = "reports/not-ready-node-uses-budget.yaml";
        const Plan result = plan(fault(name), consolidated);
        QCOMPARE(result.nodes.size(), 4U);
        QCOMPARE(result.nodes[1].blocker.subject, "node-a");
        const Plan wider = plan(fault(name, "{nodes: 10%}", "{nodes: '2'}"), consolidated);
        QCOMPARE(fleetOf(wider), "node-a:1");
        QCOMPARE(wider.steps.size(), 3U);
    }

    void aNodeThatIsNotInitializedStays() {
        const std::string joining = node("a", "karpenter.sh/nodepool: general, karpenter.sh/registered: 'true'");
        QCOMPARE(fleetOf(plan(twoSizes + joining + node("b"), consolidated)), "a:0");
    }

    void aBudgetCountsOnlyForPodsThatAreEvicted() {
        const char* name = "outside/budget-on-unevicted-pod.yaml";
        QCOMPARE(fleetOf(plan(fault(name), consolidated)), "m6i.large:1");
        QCOMPARE(fleetOf(plan(fault(name, "{operator: Exists}", "{key: other, operator: Exists}"), consolidated)),
                 "big:1");
    }

    void annotationsProtectAsInKarpenter_data() {
        QTest::addColumn<QString>("annotation");
        QTest::addColumn<QString>("status");
        QTest::addColumn<bool>("stays");
        QTest::addColumn<bool>("warned");
        const QString longAgo = "startTime: '2020-01-01T00:00:00Z'";
        QTest::newRow("older name") << "do-not-evict: 'true'"
                                    << "" << false << true;
        QTest::newRow("true") << "do-not-disrupt: 'true'" << longAgo << true << false;
        QTest::newRow("false") << "do-not-disrupt: 'false'"
                               << "" << false << false;
        QTest::newRow("not started") << "do-not-disrupt: 1h30m"
                                     << "" << true << false;
        QTest::newRow("run out") << "do-not-disrupt: 1.5h" << longAgo << false << false;
        QTest::newRow("still running") << "do-not-disrupt: 876000h" << longAgo << true << false;
        QTest::newRow("days") << "do-not-disrupt: 2d"
                              << "" << false << true;
        QTest::newRow("negative") << "do-not-disrupt: -4h"
                                  << "" << false << true;
    }

    void annotationsProtectAsInKarpenter() {
        QFETCH(QString, annotation);
        QFETCH(QString, status);
        QFETCH(bool, stays);
        QFETCH(bool, warned);
        const Project project = read(faultInput("outside/do-not-evict.yaml")
                                         .replace("do-not-evict: \"true\"", annotation.toUtf8())
                                         .replace("phase: Running", "phase: Running, " + status.toUtf8())
                                         .toStdString());
        QCOMPARE(fleetOf(planOf(project, consolidated)), stays ? "big:1" : "m6i.large:1");
        QCOMPARE(has(project.findings, "annotation-ignored"), warned);
    }

    void doNotConsolidateProtectsNoNode() {
        const Project project = read(twoSizes + node("a, annotations: {karpenter.sh/do-not-consolidate: 'true'}"));
        QCOMPARE(fleetOf(planOf(project, consolidated)), "");
        QVERIFY(has(project.findings, "annotation-ignored"));
    }

    void aPodLevelLimitIsTheRequestUnlessAContainerAsks() {
        const char* name = "outside/pod-level-limit.yaml";
        QCOMPARE(fleetOf(plan(fault(name))), "m6i.4xlarge:1");
        const Project project = read(fault(name, "resources: {}", "resources: {requests: {cpu: 2}}"));
        QCOMPARE(project.workloads.at(0).sets.at(0).spec->requests[resource::cpu], 2000);
    }

    void aRangedGroupGrowsForPodsThatNoPoolTakes() {
        Project project = read(twoSizes + deployment("web", 1, "cpu: 1") +
                               deployment("job", 7, "cpu: 1", "nodeSelector: {team: batch}"));
        project.rangedGroups = {rangedGroup(10)};
        const Plan grown = planOf(project, consolidated);
        QCOMPARE(grown.pendingCount(), 0);
        QCOMPARE(std::ranges::count(grown.nodes, "", &PlannedNode::nodePool), 3);

        project.rangedGroups = {rangedGroup(2)};
        QCOMPARE(planOf(project).pendingCount(), 1);

        project.scenario.unavailable.push_back({.zone = "us-east-1a"});
        const Plan inOneZone = planOf(project);
        QCOMPARE(inOneZone.pendingCount(), 1);
        QCOMPARE(std::ranges::count(inOneZone.nodes, "us-east-1a", &PlannedNode::zone), 0);
    }
};

QTEST_GUILESS_MAIN(KarpenterTest)
#include "karpenter_test.moc"
