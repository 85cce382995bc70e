#include "analysis/checks/checks.h"
#include "answers/variants.h"
#include "catalog/store.h"
#include "cloud/aws/keys.h"
#include "cloud/cloud.h"
#include "core/quantity.h"
#include "reading_support.h"
#include "support/paths.h"

using namespace cutlist;
using namespace cutlist::test;

namespace {

std::string namedPool(std::string_view name, std::string_view requirements, std::string_view spec = "",
                      std::string_view labels = "") {
    return object(
        "karpenter.sh/v1", "NodePool", name,
        fmt::format(
            "spec: {{template: {{metadata: {{labels: {{{}}}}}, spec: {{nodeClassRef: {{group: karpenter.k8s.aws, "
            "kind: EC2NodeClass, name: default}}, requirements: [{}]}}}}, {}}}",
            labels, requirements, spec));
}

std::string betaPool(std::string_view name, std::string_view nodeSpec) {
    return object(
        "karpenter.sh/v1beta1", "NodePool", name,
        fmt::format("spec: {{disruption: {{consolidationPolicy: WhenUnderutilized, expireAfter: 24h}}, template: "
                    "{{spec: {{nodeClassRef: {{name: c}}, requirements: [], {}}}}}}}",
                    nodeSpec));
}

QString checked(const std::string& text, std::string_view code) {
    static const Planner planner(loadCatalog({}, {}));
    return found(checkProject(readText(text), planner), code);
}

QString rejection(const std::string& text) {
    return found(readText(text).findings, "pool-rejected");
}

} // namespace

class PoolsTest : public QObject {
    Q_OBJECT

private slots:
    void aProvisionerGetsItsOwnDefaults() {
        const Project project = readText(object(
            "karpenter.sh/v1alpha5", "Provisioner", "old",
            "spec: {limits: {resources: {cpu: 100}}, ttlSecondsAfterEmpty: 30, kubeletConfiguration: {maxPods: 20}, "
            "provider: {subnetSelector: {Name: a}}, requirements: [{key: kubernetes.io/arch, operator: In, values: "
            "[arm64]}]}"));
        const NodePool& pool = project.pools.at(0);
        QCOMPARE(pool.requirements, Term({{label::arch, Operator::In, {"arm64"}},
                                          {label::os, Operator::In, {"linux"}},
                                          {label::capacityType, Operator::In, {"on-demand"}},
                                          {aws::keys.category, Operator::In, {"c", "m", "r"}},
                                          {aws::keys.generation, Operator::Gt, {"2"}}}));
        QCOMPARE(pool.limits["cpu"], 100'000);
        QCOMPARE(pool.expireAfter, "Never");
        QCOMPARE(pool.consolidateAfter, "30s");
        QVERIFY(!pool.consolidateUnderutilized);
        QCOMPARE(nodeClassOf(project, pool).amiFamily, AmiFamily::AL2);
        QCOMPARE(nodeClassOf(project, pool).kubelet.maxPods, 20);
        QCOMPARE(found(project.findings, "pool-rejected"), "");
    }

    void betaPoolsThatDifferInKubeletGetClassesOfTheirOwn() {
        const Project project =
            readText(betaPool("a", "kubelet: {maxPods: 20}") + betaPool("b", "") +
                     object("karpenter.k8s.aws/v1beta1", "EC2NodeClass", "c", "spec: {amiFamily: Bottlerocket}"));
        QCOMPARE(nodeClassOf(project, project.pools[0]).kubelet.maxPods, 20);
        QCOMPARE(nodeClassOf(project, project.pools[0]).amiFamily, AmiFamily::Bottlerocket);
        QCOMPARE(nodeClassOf(project, project.pools[1]).kubelet.maxPods, std::nullopt);
        QCOMPARE(project.pools[0].expireAfter, "24h");
        QCOMPARE(found(project.findings, "pool-rejected"), "");
    }

    void autoModeLabelsMatchOnlyItsOwnPools() {
        const std::string pod = deployment("d", 1, "cpu: 1", "nodeSelector: {eks.amazonaws.com/instance-family: m5}");
        const Project project =
            readText(pod +
                     object("karpenter.sh/v1", "NodePool", "auto",
                            "spec: {template: {spec: {nodeClassRef: {group: eks.amazonaws.com, kind: NodeClass, name: "
                            "c}, requirements: []}}}") +
                     object("eks.amazonaws.com/v1", "NodeClass", "c", "spec: {ephemeralStorage: {size: 160Gi}}"));
        const Planner planner(loadCatalog({}, {}));
        QCOMPARE(nodeClassOf(project, project.pools[0]).blockDevices.at(0).bytes, 160 * gibibyte);
        QVERIFY(planner.plan(project).pending.empty());
        QVERIFY(!planner.plan(readText(pod + namedPool("plain", ""))).pending.empty());
    }

    void aClusterDefaultDoesNotLookLikeDrift() {
        const auto digests = [](const char* rest) {
            return readText(object("karpenter.k8s.aws/v1", "EC2NodeClass", "c",
                                   fmt::format("spec: {{amiFamily: AL2, {}}}", rest)))
                .nodeClasses[0]
                .driftDigests;
        };
        QCOMPARE(digests("tags: {a: b, c: d}"), digests("metadataOptions: {httpTokens: required}, tags: {c: d, a: b}"));
        QVERIFY(digests("tags: {a: b, c: d}") != digests("tags: {a: d, c: b}"));
    }

    void theRegionComesFromZonesUnlessStated() {
        const std::string zoned =
            namedPool("p", "{key: topology.kubernetes.io/zone, operator: In, values: [eu-west-1a]}");
        QCOMPARE(readText(zoned).scenario.region, "eu-west-1");
        COMPARE_PART(found(readText(zoned + scenario("")).findings, "other-region"), "this names eu-west-1");
        QVERIFY(readText(scenario("zones: [us-east-1a]"), {.region = "us-west-2"}).scenario.zones.empty());
    }

    void aScenarioOfTheFirstVersionOpensAndANewerIsRefused() {
        const Project project = readProject(std::vector{sourcePath("tests/fixtures/v1/scenario.yaml")});
        QCOMPARE(project.scenario.reservations.at(0).count, 2);
        QCOMPARE(project.scenario.variants.at(0).overrides.replicas.at("shop/web"), 40);
        QCOMPARE(project.workloads.at(0).replicas, 12);
        QVERIFY(project.scenario.karpenter.ignorePreferences);
        QCOMPARE(found(project.findings, "unknown-field"), "");
        COMPARE_PART(refusalOfText(object("cutlist/v2", "Scenario", "s", "")), "cutlist/v2");
        COMPARE_PART(refusalOfText(scenario("unavailable: [{gpu: a100, zones: a}]")), "did you mean \"zone\"?");
    }

    void aVariantsReplicasWinHoweverTheWorkloadIsNamed() {
        const Sources sources{{sourceFromText(
            "in.yaml", deployment("api", 1, "") + scenario("variants: [{name: sale, replicas: {api: 9}}]"))}};
        QCOMPARE(readVariants(sources, {.replicas = {{"default/api", 2}}}, {}).at(1).project->workloads[0].replicas, 9);
    }

    void theRulesOfTheCrdAreApplied() {
        QCOMPARE(rejection(namedPool("p", "{key: a, operator: In, values: [$X]}", "weight: 100")), "");
        COMPARE_PART(rejection(namedPool("p", "", "weight: 101")), "its weight is 101");
        COMPARE_PART(rejection(namedPool("p", "", "replicas: 2, limits: {cpu: 1}")), "cannot limit cpu");
        COMPARE_PART(rejection(namedPool("p", "", "disruption: {consolidationPolicy: WhenEmpty}")),
                     "no consolidateAfter");
        COMPARE_PART(rejection(namedPool("p", "", "disruption: {consolidateAfter: 1d}")), "consolidateAfter is \"1d\"");
        COMPARE_PART(rejection(namedPool("p", "", "disruption: {budgets: [{duration: 1h}]}")), "only one of schedule");
        COMPARE_PART(rejection(namedPool("p", "{key: a, operator: In, values: [b], minValues: 2}")), "minValues is 2");
        COMPARE_PART(rejection(namedPool("p", "{key: a, operator: In, values: []}")), "In with no values");
        COMPARE_PART(rejection(namedPool("p", "{key: karpenter.k8s.aws/instance-famly, operator: Exists}")),
                     "instance-family");
        COMPARE_PART(rejection(namedPool("p", "", "", "karpenter.sh/nodepool: x")), "cannot use the label");
    }

    void wastefulPoolsAreFindings() {
        COMPARE_PART(checked(pool("m5.larg"), "pool-matches-nothing"), "m5.larg");
        COMPARE_PART(checked(pool("m5.larg"), "unknown-label-value"), "did you mean \"m5.large\"?");
        COMPARE_PART(checked(pool("m5.large", "", "spot"), "few-spot-types"), "only 1 type");
        COMPARE_PART(checked(pool("m5.large"), "pool-without-limit"), "general");
        COMPARE_PART(checked(pool("m5.large"), "node-class-missing"), "default");
        COMPARE_PART(checked(namedPool("p", ""), "pool-without-size-cap"), "no cap");
        QCOMPARE(checked(namedPool("p", "{key: karpenter.k8s.aws/instance-cpu, operator: Lt, values: [\"200\"]}"),
                         "pool-without-size-cap"),
                 "");
        COMPARE_PART(checked(deployment("d", 1, "cpu: 1"), "no-pool"), "starter pool");
    }

    void aPoolIsShadowedOnlyWhenNothingCanReachIt() {
        const std::string wide = namedPool("wide", "", "weight: 10");
        COMPARE_PART(checked(wide + pool("m5.large"), "pool-shadowed"), "general will get no pods: wide");
        QCOMPARE(checked(wide + pool("m5.large", "weight: 20"), "pool-shadowed"), "");
        QCOMPARE(checked(wide + namedPool("own", "", "", "team: a"), "pool-shadowed"), "");
        QCOMPARE(checked(namedPool("wide", "", "weight: 10, limits: {cpu: 8}") + pool("m5.large"), "pool-shadowed"),
                 "");
    }

    void labelsThatNoNodeWillHaveAreFindings() {
        const auto selecting = [](const char* selector) {
            return namedPool("p", "", "", "team: shop") +
                   deployment("d", 1, "cpu: 1", fmt::format("nodeSelector: {{{}}}", selector));
        };
        QCOMPARE(
            checked(selecting("team: shop, kubernetes.io/arch: arm64, karpenter.sh/nodepool: p"), "label-never-set"),
            "");
        COMPARE_PART(checked(selecting("team: shpo"), "label-never-set"), "no node will have");
        COMPARE_PART(checked(selecting("teem: shop"), "label-never-set"), "did you mean \"team\"?");
        COMPARE_PART(checked(selecting("karpenter.sh/capacity-type: ondemand"), "label-never-set"), "\"on-demand\"?");
        COMPARE_PART(checked(selecting("nvidia.com/gpu.product: A10G"), "label-after-boot"), "after boot");
        COMPARE_PART(checked(pool("m5.large") + deployment("d", 1, "google.com/tpu: 1"), "resource-not-offered"),
                     "tpu");
    }

    void aSoldOutGpuIsNamedInAnyCase() {
        const std::string rest = pool("g5.xlarge, g6.xlarge") + deployment("d", 1, "nvidia.com/gpu: 1");
        QCOMPARE(fleetOf(plan(scenario("") + rest)), "g6.xlarge:1");
        QCOMPARE(fleetOf(plan(scenario("unavailable: [{gpu: L4}]") + rest)), "g5.xlarge:1");
        const Scenario stated =
            read(scenario("unavailable: [{gpu: A100}], variants: [{name: v, unavailable: [{gpu: A100}]}]")).scenario;
        QCOMPARE(stated.unavailable.at(0).gpu, "a100");
        QVERIFY(stated.variants.at(0).overrides.unavailable == stated.unavailable);
        COMPARE_PART(refusalOfText(scenario("unavailable: [{zone: a,\ncapacityType: ondemand}]")),
                     "in.yaml:3: an unavailable entry has the unknown capacityType");
    }

    void anUnavailableEntryThatMatchesNothingIsAFinding() {
        const auto outage = [](const std::string& entry) {
            return checked(pool("m5.large") + scenario("unavailable: [{" + entry + "}]"),
                           "unavailable-matches-nothing");
        };
        COMPARE_PART(outage("gpu: a1000"), "did you mean \"a100\"?");
        COMPARE_PART(outage("zone: us-east-1x"), "zone=us-east-1x");
        QCOMPARE(outage("instanceType: g5.*, capacityType: spot"), "");
    }

    void whatNeedsTheCatalogPointsAtItsField() {
        const std::string zoned = scenario("\nzones: [us-east-1a,\nus-east-1z]");
        COMPARE_PART(refusalOf([&] { loadCatalog({}, readText(zoned).scenario); }), "in.yaml:4: us-east-1 has no zone");
        const std::string narrow = namedPool("p", "\n{key: kubernetes.io/arch, operator: In, values:\n[arm]}");
        COMPARE_PART(checked(narrow, "pool-matches-nothing"), "in.yaml:3: ");
        COMPARE_PART(checked(narrow, "unknown-label-value"), "in.yaml:4: ");
        COMPARE_PART(checked(narrow, "pool-without-limit"), "in.yaml:2: ");
        const std::string picky =
            deployment("d", 1, "\na.io/tpu: 1", "\ntolerations: [{key: team}],\nnodeSelector: {team: a}") +
            pool("m5.large");
        COMPARE_PART(checked(picky, "resource-not-offered"), "in.yaml:3: ");
        COMPARE_PART(checked(picky, "label-never-set"), "in.yaml:5: ");
        COMPARE_PART(
            checked(scenario("unavailable: [{gpu: l4},\n{gpu: l5}]") + pool("m5.large"), "unavailable-matches-nothing"),
            "in.yaml:3: ");
    }

    void mergingLosesNoObject() {
        std::string text;
        for (int index = 0; index < 50; ++index)
            text += deployment("d" + std::to_string(index), 1, "");
        QCOMPARE(checked(text, "no-requests").count('\n'), 49);
    }
};

QTEST_APPLESS_MAIN(PoolsTest)
#include "pools_test.moc"
