#include "analysis/advice/advice.h"
#include "analysis/explain/explain.h"
#include "analysis/whatif/outages.h"
#include "answers/checked_export.h"
#include "answers/upgrade.h"
#include "formats/export/redact.h"
#include "formats/input/loader.h"
#include "formats/text/yaml_writer.h"
#include "formats/timeline/resolve.h"
#include "model/repository.h"
#include "support/frozen_catalog.h"
#include "support/manifests.h"
#include "support/paths.h"

#include <QTest>

#include <algorithm>

using namespace cutlist;
using namespace cutlist::test;

namespace {

std::string release(std::string_view version, std::string_view more = "") {
    return scenario(fmt::format("eks: {{addOns: false}}, karpenter: {{version: '{}', {}}}", version, more));
}

std::string controller(std::string_view image, std::string_view labels = "", std::string_view env = "") {
    return object(
        "apps/v1", "Deployment",
        fmt::format("autoscaler, namespace: infra, labels: {{app.kubernetes.io/name: karpenter, {}}}", labels),
        fmt::format("spec: {{replicas: 0, selector: {{}}, template: {{spec: {{containers: [{{name: controller, "
                    "image: '{}', env: [{}]}}]}}}}}}",
                    image, env));
}

std::string nodeClass(std::string_view spec) {
    return object("karpenter.k8s.aws/v1", "EC2NodeClass", "default",
                  fmt::format("spec: {{amiSelectorTerms: [{{alias: al2023@latest}}], {}}}", spec));
}

std::string daemon(std::string_view requests, std::string_view rest) {
    return object("apps/v1", "DaemonSet", "agent",
                  fmt::format("spec: {{selector: {{}}, template: {{{}}}}}", podSpec(requests, rest)));
}

/// Required terms that each name one instance type.
std::string onTypes(std::initializer_list<std::string_view> types) {
    std::string terms;
    for (const std::string_view type : types)
        terms += fmt::format(
            "{{matchExpressions: [{{key: node.kubernetes.io/instance-type, operator: In, values: [{}]}}]}}, ", type);
    return "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [" + terms +
           "]}}}";
}

std::string buffer(std::string_view spec) {
    return object("autoscaling.x-k8s.io/v1beta1", "CapacityBuffer", "spare",
                  fmt::format("spec: {{scalableRef: {{kind: Deployment, name: web}}, {}}}", spec));
}

Sources textOf(const std::string& yaml) {
    return {{sourceFromText("test.yaml", yaml)}};
}

/// "version=1.14.1 (the Scenario)", for each fact that is not Karpenter's default.
QString factsOf(const Project& project) {
    QStringList facts;
    for (const KarpenterFact& fact : project.scenario.install->facts)
        if (!fact.usual)
            facts << QString::fromStdString(fmt::format("{}={} ({})", fact.name, fact.value.text(), fact.source));
    return facts.join("; ");
}

/// The codes of the warnings, but for those on how a pool is written.
QString warningsOf(const Findings& findings) {
    QStringList codes;
    for (const Finding& finding : findings)
        if (finding.severity == Severity::Warning && !finding.code.starts_with("pool-"))
            codes << QString::fromStdString(finding.code);
    codes.removeDuplicates();
    return codes.join(' ');
}

UpgradePreview upgrade(const Sources& sources, int minor) {
    return previewUpgrade(sources, {frozenCatalogFolder()}, {minor});
}

const std::string sizes = pool("m5.large, m5.xlarge");
const std::string web = deployment("web", 1, "cpu: 1");

} // namespace

class VersionsTest : public QObject {
    Q_OBJECT

private slots:
    void findsTheVersionAndSettings_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("facts");
        QTest::addColumn<QString>("warnings");
        const auto row = [](const char* name, const std::string& text, const char* facts, const char* warnings = "") {
            QTest::newRow(name) << QByteArray::fromStdString(text) << facts << warnings;
        };
        row("nothing", sizes, "");
        row("a YAML number", scenario("karpenter: {version: 1.10}"), "version=1.10 (the Scenario)");
        row("a mirror's port and a digest", controller("mirror:5000/controller:v1.14.1@sha256:00"),
            "version=1.14.1 (the image of Deployment infra/autoscaler)");
        row("a label", controller("mirror:5000/controller", "helm.sh/chart: karpenter-1.9.2"),
            "version=1.9.2 (the label helm.sh/chart of Deployment infra/autoscaler)");
        row("before v1", controller("controller:0.37.0"), "", "karpenter-version-unknown");
        row("the Scenario wins, field by field",
            release("1.12", "spotToSpotConsolidation: false") +
                controller("c:1.14.1", "",
                           "{name: FEATURE_GATES, value: 'SpotToSpotConsolidation=true, NodeRepair=True'}, "
                           "{name: RESERVED_ENIS, value: '0'}, {name: MIN_VALUES_POLICY, value: BestEffort}"),
            "version=1.12 (the Scenario); minValuesPolicy=BestEffort (MIN_VALUES_POLICY of Deployment "
            "infra/autoscaler); featureGates.nodeRepair=true (FEATURE_GATES of Deployment infra/autoscaler)");
        row("a setting that cannot be read", controller("c", "", "{name: RESERVED_ENIS, value: many}"), "",
            "karpenter-setting-unread");
        row("Helm values, whose false the chart skips",
            "controller: {image: {tag: 1.14.0}}\nsettings: {clusterName: a, ignoreDRARequests: false, reservedENIs: "
            "'1'}",
            "version=1.14.0 (controller.image.tag in Karpenter's Helm values); reservedENIs=1 (Karpenter's Helm "
            "values)");
        row("a HelmRelease and its source",
            object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "karpenter",
                   "spec: {chartRef: {name: karpenter}, values: {settings: {reservedENIs: 1}}}") +
                object("source.toolkit.fluxcd.io/v1", "OCIRepository", "karpenter",
                       "spec: {url: 'oci://example.com/karpenter', ref: {tag: 1.14.0}}"),
            "version=1.14.0 (the chart of OCIRepository karpenter); reservedENIs=1 (the Helm values of HelmRelease "
            "karpenter)",
            "not-rendered");
        row("an Application",
            object("argoproj.io/v1alpha1", "Application", "nodes",
                   "spec: {sources: [{chart: karpenter-crd, targetRevision: 1.9.0}, {chart: karpenter, targetRevision: "
                   "1.15.2, helm: {parameters: [{name: settings.enableDRA, value: 'true'}]}}]}"),
            "version=1.15.2 (the chart of Application nodes); enableDRA=true (the Helm values of Application nodes)",
            "not-rendered");
        row("a policy in use", pool("m5.large", "disruption: {consolidationPolicy: Balanced}"),
            "version=1.14 (the policy Balanced of NodePool general, which no earlier release has)");
        row("that policy too early", release("1.13") + pool("m5.large", "disruption: {consolidationPolicy: Balanced}"),
            "version=1.13 (the Scenario)", "balanced-policy");
        row("a field too early", release("1.9") + pool("m5.large", "limits: {nodes: 3}"), "version=1.9 (the Scenario)",
            "newer-than-karpenter");
        row("out of support", release("1.3"), "version=1.3 (the Scenario)", "karpenter-out-of-support");
    }

    void findsTheVersionAndSettings() {
        QFETCH(QByteArray, text);
        const Project project = read(text.toStdString());
        QTEST(factsOf(project), "facts");
        QTEST(warningsOf(project.findings), "warnings");
    }

    void findsThemInAChartRelease() {
        Sources sources = textOf(sizes);
        ChartRelease chart{{"HelmRelease", "karpenter"}, "karpenter", {}, "1.14.x"};
        chart.values.ensure({"settings", "featureGates", "spotToSpotConsolidation"}) = true;
        sources.repository = std::make_shared<RepositoryFacts>(RepositoryFacts{.releases = {chart}});
        const Project project = readProject(sources);
        QCOMPARE(factsOf(project),
                 "version=1.14 (the chart of HelmRelease karpenter); "
                 "featureGates.spotToSpotConsolidation=true (the Helm values of HelmRelease karpenter)");
        QVERIFY(project.scenario.karpenter.spotToSpotConsolidation);

        const Export exported = exportProject(sources, {.all = true, .catalogFolder = frozenCatalogFolder()});
        QVERIFY(read(exportText(exported)).scenario.karpenter == project.scenario.karpenter);
        QCOMPARE(readProject(sources, {.karpenterVersion = "1.9"}).scenario.install->version.minor, 9);
    }

    void refusesWhatIsNoVersion() {
        for (const char* version : {"0.37", "2.0", "1", "latest", "1.14.1.2"}) {
            try {
                read("\n" + release(version));
                QFAIL(version);
            } catch (const InputError& error) {
                QCOMPARE(error.finding().location.line, 3);
            }
        }
    }

    void plans_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<bool>("consolidate");
        QTest::addColumn<QString>("fleet");
        QTest::addColumn<QString>("warnings");
        const auto row = [](const char* name, const std::string& text, bool consolidate, const char* fleet,
                            const char* warnings = "") {
            QTest::newRow(name) << QByteArray::fromStdString(text) << consolidate << fleet << warnings;
        };
        const std::string gpuAgent = pool("m5.large, m5.xlarge, g5.xlarge") + deployment("web", 1, "cpu: 1500m") +
                                     daemon("cpu: 1", onTypes({"g5.xlarge"}));
        row("1.13: every type pays for a DaemonSet", release("1.13") + gpuAgent, false, "m5.xlarge:1");
        row("1.14: only its own do", release("1.14") + gpuAgent, false, "m5.large:1");

        // m5.2xlarge comes first by name, and fails the first term.
        const std::string lostTerm =
            pool("m5.large, m5.2xlarge") + daemon("cpu: 1", onTypes({"m5.large", "g5.xlarge"}));
        row("a pod that an overlooked DaemonSet crowds out gets another node",
            release("1.14") + lostTerm + deployment("web", 2, "cpu: 800m"), false, "m5.large:1 m5.large:1",
            "daemon-overlooked");
        row("or none, where no such node holds it", release("1.14") + lostTerm + deployment("web", 1, "cpu: 1500m"),
            false, "");

        const std::string costless = sizes + deployment("web", 1, "cpu: 1", "priority: -100000000");
        row("1.13 keeps a pod that costs nothing", release("1.13") + costless, true, "m5.large:1");
        row("1.14 replaces its node without end", release("1.14") + costless, true, "m5.large:1",
            "replaced-without-end");
        row("which a plain plan says too", release("1.14") + costless, false, "m5.large:1", "replaced-without-end");
        const std::string cheapToMove = pool("m5.xlarge", "disruption: {consolidationPolicy: WhenEmpty}") + node("a") +
                                        node("b") + webPod("one", "a") +
                                        webPod("two", "b", "karpenter.sh/disruption-cost: '-200000000'");
        row("1.14 has no disruption-cost", release("1.14") + cheapToMove, true, "a:1 b:1");
        row("1.15 has", release("1.15") + cheapToMove, true, "a:2");

        const std::string spare = pool("m5.large") + web + buffer("replicas: 2");
        row("a buffer's nodes outlast the controllers", release("1.14") + spare, true,
            "m5.large:1 m5.large:0 m5.large:0");
        row("1.13 reads no buffer", release("1.13") + spare, true, "m5.large:1", "newer-than-karpenter");
        row("nor 1.14 with its gate off",
            release("1.14") + controller("c", "", "{name: FEATURE_GATES, value: NodeRepair=false}") + spare, true,
            "m5.large:1", "feature-gate-off");

        const std::string emptyAndDrifted =
            pool("m5.xlarge, m5.large", "disruption: {consolidationPolicy: WhenEmpty}", "on-demand") + node("empty") +
            node("old", "karpenter.sh/nodepool: general", "spot") + webPod("one", "old");
        row("to 1.4 drift goes first", release("1.4") + emptyAndDrifted, true, "empty:1", "karpenter-out-of-support");
        row("from 1.5 the empty node does", release("1.7") + emptyAndDrifted, true, "m5.large:1");

        const std::string atItsLimit = pool("m5.large", "replicas: 1, limits: {nodes: 1}") + node("old");
        const std::string_view first = "featureGates: {terminateFirstDrift: true}";
        row("a static pool at its limit keeps a drifted node", release("1.15") + atItsLimit, true, "old:0",
            "nodes-drifted");
        row("unless it terminates first", release("1.15", first) + atItsLimit, true, "m5.large:0");
        row("which 1.14 cannot", release("1.14", first) + atItsLimit, true, "old:0", "nodes-drifted");

        const std::string spread =
            "schedulerConfig: {podTopologySpread: {defaultConstraints: [{maxSkew: 1, topologyKey: "
            "topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule}]}}";
        const std::string small = sizes + deployment("web", 3, "cpu: 100m");
        row("1.14 has no default spread", release("1.14", spread) + small, false, "m5.large:3");
        row("1.15 has one", release("1.15", spread) + small, false, "m5.large:1 m5.large:1 m5.large:1");

        const std::string present = pool("m5.large, g5.xlarge") +
                                    deployment("web", 1, "cpu: 1", "nodeSelector: {nvidia.com/gpu.present: 'true'}");
        row("1.16 knows which types have a GPU present", release("1.16") + present, false, "g5.xlarge:1");
        row("1.15 does not", release("1.15") + present, false, "");
    }

    void plans() {
        QFETCH(QByteArray, text);
        QFETCH(bool, consolidate);
        const Project project = read(text.toStdString(), {});
        const Plan result = frozenPlanner()->plan(project, {.consolidate = consolidate});
        QTEST(QString::fromStdString(fleetOf(result)), "fleet");
        Findings findings = project.findings;
        findings.insert(findings.end(), result.findings.begin(), result.findings.end());
        QTEST(warningsOf(findings), "warnings");
    }

    void softEvictionCountsOnlyToOnePointEight() {
        const auto memoryOn = [](const char* version) {
            const std::string soft = nodeClass("kubelet: {evictionSoft: {memory.available: 500Mi}}");
            return plan(release(version) + soft + sizes + web).nodes.at(0).type->allocatable[resource::memory];
        };
        QCOMPARE(memoryOn("1.9") - memoryOn("1.8"), std::int64_t{400} << 20);
    }

    void aBufferFollowsItsWorkload() {
        const std::string scaled = release("1.14") + sizes + deployment("web", 25, "cpu: 1") +
                                   object("autoscaling/v2", "HorizontalPodAutoscaler", "web",
                                          "spec: {scaleTargetRef: {kind: Deployment, name: web}, maxReplicas: 70}");
        const CapacityBuffer share = read(scaled + buffer("replicas: 2, percentage: 10")).buffers.at(0);
        QCOMPARE(std::pair(share.pods, share.podsAtPeak), (std::pair<std::int64_t, std::int64_t>(3, 7)));
        QCOMPARE(read(scaled + buffer("percentage: 10, limits: {cpu: 2500m}")).buffers.at(0).pods, 2);
        QVERIFY_THROWS_EXCEPTION(InputError, read(scaled + buffer("limits: {cpu: 1000000}")));
        QCOMPARE(read(release("1.14") + buffer("replicas: 1")).unread.size(), 1U);
    }

    void adviceAndOutagesMindABuffersRoom() {
        const Project project =
            read(release("1.14") + pool("m5.large, m5.xlarge, g5.xlarge") + web +
                     object("v1", "PodTemplate", "gpu", "template: {" + podSpec("nvidia.com/gpu: 1", "") + "}") +
                     object("autoscaling.x-k8s.io/v1beta1", "CapacityBuffer", "spare",
                            "spec: {podTemplateRef: {name: gpu}, replicas: 1}"),
                 {});
        const Plan result = frozenPlanner()->plan(project);
        QCOMPARE(fleetOf(result), "g5.xlarge:1");
        QCOMPARE(advise(*frozenPlanner(), project, result).suggestions.size(), 0U);
        const std::vector<Outage> losses = findOutages(*frozenPlanner(), project, result).losses;
        QCOMPARE(std::ranges::find(losses, Outage::Kind::Gpu, &Outage::kind)->fallback,
                 "m5 on-demand; no room for 1 spare pod");
    }

    void aReplaySaysThatABuffersPercentageStandsStill() {
        const auto warningsWith = [](std::string_view size) {
            const std::string scaled = scenario("timeline: {events: [{at: 1h, replicas: {default/web: 9}}]}");
            return warningsOf(resolveTimeline(textOf(scaled + sizes + web + buffer(size)), {}).findings);
        };
        QCOMPARE(warningsWith("percentage: 50"), "not-modelled");
        QCOMPARE(warningsWith("replicas: 1"), "");
    }

    void explainsANodeThatABufferSized() {
        const Project project = read(release("1.14") + sizes + web + buffer("replicas: 2"));
        const NodeExplanation why = explainNode(*frozenPlanner(), project, frozenPlanner()->plan(project), 0);
        QVERIFY2(why.answers.at(0).text.starts_with("A CapacityBuffer forced it: Karpenter made room for 2 spare pods"),
                 why.answers.at(0).text.c_str());
    }

    void anImportKeepsAStatusOnlyDuringAResize() {
        const auto imported = [](const char* held) {
            const std::string status = fmt::format(
                "status: {{phase: Running, containerStatuses: [{{name: main, resources: {{requests: {{cpu: {}}}}}}}]}}",
                held);
            Value pod = loadDocuments(sourceFromText("pod.yaml",
                                                     object("v1", "Pod", "db", podSpec("cpu: 1", "") + ", " + status)))
                            .at(0);
            redact(pod);
            return writeYaml(pod);
        };
        QVERIFY(imported("1").find("containerStatuses") == std::string::npos);
        for (const auto& [version, millicores] : {std::pair("1.13", 1000), std::pair("1.14", 3000)})
            QCOMPARE(read(release(version) + "---\n" + imported("3"))
                         .workloads.at(0)
                         .pods.at(0)
                         .spec->requests[resource::cpu],
                     millicores);
    }

    void anUpgradeNamesTheRuleBehindEachDifference() {
        Sources sources = openSources({sourcePath("resources/examples/karpenter-upgrade.yaml")});
        sources.files.push_back(sourceFromText(
            "buffer.yaml", object("autoscaling.x-k8s.io/v1beta1", "CapacityBuffer", "spare, namespace: media",
                                  "spec: {scalableRef: {kind: Deployment, name: edge}, replicas: 2}")));
        const UpgradePreview preview = upgrade(sources, 14);
        std::vector<std::string> effects;
        double perMonth = 0;
        for (const RuleEffect& effect : preview.rules) {
            if (effect.changesAnything())
                effects.push_back(fmt::format("{} {:+}", effect.rule->code, effect.nodes));
            perMonth += effect.perMonth;
        }
        QCOMPARE(effects, (std::vector<std::string>{"daemon-overhead-per-type +0", "capacity-buffers +2"}));
        QVERIFY(perMonth < -100 && std::abs(perMonth - preview.comparison.perMonthChange()) < 0.005);
        QVERIFY_THROWS_EXCEPTION(InputError, upgrade(sources, 13));
    }

    void anUpgradeAcrossOnePointTwelveDriftsEveryNode() {
        const std::string running = nodeClass("role: nodes") + sizes + node("a") + webPod("one", "a");
        const UpgradePreview across = upgrade(textOf(release("1.9") + running), 14);
        QCOMPARE(across.comparison.drift.size(), 1U);
        QCOMPARE(std::ranges::find(across.rules, 1, &RuleEffect::driftedNodes)->rule->code, "ca-bundle-drift");
        QVERIFY(upgrade(textOf(release("1.12") + running), 14).comparison.drift.empty());
    }

    void anOverlayIsExportedAsItsDefinitionWantsIt() {
        const std::string overlay =
            object("karpenter.sh/v1alpha1", "NodeOverlay", "dearer", "spec: {priceAdjustment: 0.1}");
        const Export exported = exportProject(textOf(sizes + overlay), {.catalogFolder = frozenCatalogFolder()});
        QCOMPARE(exported.objects.at(0).id.kind, "NodeOverlay");
        QVERIFY(exported.objects.at(0).value["spec"] ==
                Value::map({{"priceAdjustment", "+0.1"}, {"requirements", Value::list()}}));
    }
};

QTEST_GUILESS_MAIN(VersionsTest)
#include "versions_test.moc"
