#include "support/manifests.h"

#include "cloud/aws/keys.h"

#include <QTest>

using namespace cutlist;
using namespace cutlist::test;
using Reason = Refusal::Reason;

namespace {

const std::string gpuPods = deployment("llm", 2, "cpu: 1, nvidia.com/gpu: 1");

std::string gpuTerm(std::string_view name) {
    return fmt::format("{{matchExpressions: [{{key: {}, operator: In, values: [{}]}}]}}", aws::keys.gpuName, name);
}

std::string requiredTerms(const std::string& terms) {
    return "requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [" + terms + "]}";
}

std::string overlay(std::string_view name, int weight, std::string_view change) {
    return object(
        "karpenter.sh/v1alpha1", "NodeOverlay", name,
        fmt::format("spec: {{weight: {}, requirements: [{{key: {}, operator: In, values: [m5.xlarge]}}], {}}}", weight,
                    label::instanceType, change));
}

Refusal refusalOf(const std::string& yaml) {
    return plan(yaml).pending.at(0).refusals.at(0);
}

} // namespace

class ProvisioningTest : public QObject {
    Q_OBJECT

private slots:
    void packsFirstAndPricesLast() {
        QCOMPARE(fleetOf(plan(pool("g5.xlarge, g5.12xlarge") + gpuPods)), "g5.12xlarge:2");
    }

    void podsThatArriveOneByOneGetSmallNodes() {
        QCOMPARE(fleetOf(plan(pool("g5.xlarge, g5.12xlarge") + gpuPods, {.oneByOne = true})),
                 "g5.xlarge:1 g5.xlarge:1");
    }

    void recordsTheTermTakenAndWhyEarlierOnesFailed() {
        const std::string terms = requiredTerms(gpuTerm("a10g") + "," + gpuTerm("l4"));
        const Plan result =
            plan(scenario("unavailable: [{gpu: a10g}]") + pool("g5.xlarge, g6.xlarge") +
                 deployment("llm", 1, "nvidia.com/gpu: 1", "affinity: {nodeAffinity: {" + terms + "}}"));
        QCOMPARE(fleetOf(result), "g6.xlarge:1");
        const Placement& placed = result.nodes[0].pods[0];
        QCOMPARE(placed.relaxed.term, 1);
        QCOMPARE(*placed.passedOver, (Refusals{{.reason = Reason::SoldOut}}));
    }

    void warnsWhenAPreferenceCancelsARequirement() {
        const std::string affinity =
            "affinity: {nodeAffinity: {" + requiredTerms(gpuTerm("l4")) +
            ", preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: " + gpuTerm("a10g") + "}]}}";
        const Plan result = plan(pool("m5.large, g6.xlarge") + deployment("web", 1, "cpu: 1", affinity));
        QCOMPARE(fleetOf(result), "m5.large:1");
        QCOMPARE(result.findings.at(0).code, "node-misses-requirement");
    }

    void spotNodesCarryTheDearestCandidate() {
        const std::string web = deployment("web", 1, "cpu: 1");
        const PlannedNode either = plan(pool("m5.large, m5.4xlarge", "", "spot") + web).nodes.at(0);
        QCOMPARE(either.launch->candidates, 2);
        QCOMPARE(either.launch->dearestPrice, plan(pool("m5.4xlarge", "", "spot") + web).pricePerHour());
    }

    void runningPodsCountTowardReplicas() {
        const std::string cluster = pool("m5.large") + node("a") + webPod("web-1", "a") + webPod("web-2", "a");
        const Plan result = plan(cluster + deployment("web", 4, "cpu: 1"));
        QCOMPARE(fleetOf(result), "a:3 m5.large:1");
        QCOMPARE(result.pricePerHour(), 0.192 + 0.096);
    }

    void staticPoolsKeepTheirSizeAndOpenNoClaims() {
        const Plan result = plan(pool("m5.large, m5.xlarge", "replicas: 2") + deployment("web", 3, "cpu: 1"));
        QCOMPARE(fleetOf(result), "m5.large:1 m5.large:1");
        QCOMPARE(result.pending.at(0).refusals.at(0).reason, Reason::StaticPool);
        QCOMPARE(fleetOf(plan(pool("m5.xlarge", "replicas: 1") + node("a") + node("b") + webPod("web-1", "b"))), "b:1");
    }

    void refusalsCarryTheirFigures() {
        const std::string three = deployment("web", 3, "cpu: 3");
        QCOMPARE(refusalOf(pool("m5.xlarge", "limits: {cpu: 10}") + three),
                 (Refusal{.reason = Reason::Limit, .key = "cpu", .wanted = 4000, .left = 2000}));
        QCOMPARE(refusalOf(pool("m5.large") + three),
                 (Refusal{.reason = Reason::NoRoom, .key = "cpu", .wanted = 3000, .left = 1930}));
        QCOMPARE(refusalOf(pool("m5.xlarge", "limits: {nodes: 1}") + node("a") + three).reason, Reason::NodeLimit);
        QCOMPARE(refusalOf(pool("m5.xlarge", "", "on-demand", "taints: [{key: db, effect: NoSchedule}]") + three).key,
                 "db:NoSchedule");
    }

    void namesTheZoneThatASpreadNeedsAndThePoolLacks() {
        const std::string spread = "topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, "
                                   "whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]";
        QCOMPARE(refusalOf(pool("m6i.large") + deployment("web", 6, "cpu: 1", spread)),
                 (Refusal{.reason = Reason::SoldOut, .key = label::zone, .domain = "us-east-1e"}));
    }

    void aRunningNodeAddsASpreadDomainOnlyIfThePodCouldUseIt() {
        const auto pendingUnder = [](std::string_view policy) {
            const std::string spec = fmt::format(
                "nodeSelector: {{karpenter.sh/nodepool: general}}, topologySpreadConstraints: [{{maxSkew: 1, "
                "topologyKey: {}, whenUnsatisfiable: DoNotSchedule, nodeAffinityPolicy: {}, "
                "labelSelector: {{matchLabels: {{app: web}}}}}}]",
                label::capacityType, policy);
            return plan(pool("m5.large") + node("other", "", "spot") + deployment("web", 2, "cpu: 1", spec))
                .pendingCount();
        };
        QCOMPARE(pendingUnder("Honor"), 0);
        QCOMPARE(pendingUnder("Ignore"), 1);
    }

    void aLaunchPastAQuotaFallsBack() {
        const std::string quota = scenario("quotas: {standard: {spot: 4, onDemand: 4}}");
        const Plan result = plan(quota + pool("m5.xlarge", "", "spot, on-demand") + deployment("web", 3, "cpu: 3"));
        QCOMPARE(result.nodes.size(), 2U);
        QVERIFY(result.nodes[0].capacityType == CapacityType::Spot);
        QVERIFY(result.nodes[1].capacityType == CapacityType::OnDemand);
        QCOMPARE(result.pending.at(0).refusals.at(0).reason, Reason::Quota);
    }

    void theHeaviestOverlayWinsAndACollidingOneIsDropped() {
        const Plan result =
            plan(pool("m5.large, m5.xlarge") + deployment("web", 1, "cpu: 1") + overlay("a", 5, "price: '0.01'") +
                 overlay("b", 5, "priceAdjustment: '-75%'") + overlay("c", 1, "price: '9'"));
        QCOMPARE(fleetOf(result), "m5.xlarge:1");
        QCOMPARE(result.nodes[0].pricePerHour, 0.048);
        QCOMPARE(result.nodes[0].listPrice, 0.192);
        QCOMPARE(result.findings.at(0).code, "overlay-dropped");
    }

    void stopsWhenAsked() {
        std::stop_source source;
        const Control control{source.get_token(), [&](const Progress&) { source.request_stop(); }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, plan(pool("m5.large") + deployment("web", 5000, "cpu: 1"), {}, control));
    }
};

QTEST_APPLESS_MAIN(ProvisioningTest)
#include "provisioning_test.moc"
