#include "analysis/checks/checks.h"
#include "analysis/explain/explain.h"
#include "analysis/fallback/fallback_checks.h"
#include "analysis/reasons/reasons.h"
#include "analysis/replay/replay_bill.h"
#include "analysis/replay/replay_figures.h"
#include "answers/ordered_claim.h"
#include "cloud/gpu_products.h"
#include "formats/gpu/claim_lists.h"
#include "formats/gpu/pod_claims.h"
#include "formats/input/loader.h"
#include "formats/text/yaml_writer.h"
#include "formats/timeline/resolve.h"
#include "model/cel/expression.h"
#include "simulate/timeline/moment.h"
#include "simulate/timeline/replay.h"
#include "support/manifests.h"

#include <QTemporaryDir>
#include <QTest>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <random>

using namespace cutlist;
using namespace cutlist::test;

namespace {

const std::string launching = "version: '1.15', enableDRA: true";
const std::string allocating = "version: '1.14', ignoreDRARequests: false";
const std::string ofGpu = "device.attributes['gpu.nvidia.com']";

std::string karpenter(const std::string& settings, const std::string& rest = {}) {
    return scenario(fmt::format("karpenter: {{{}}}, {}", settings, rest));
}

std::string selecting(const std::string& expression) {
    return fmt::format("selectors: [{{cel: {{expression: \"{}\"}}}}]", expression);
}

std::string exactly(const std::string& fields = {}, const std::string& name = "gpu",
                    const std::string& deviceClass = "gpu.nvidia.com") {
    return fmt::format("{{name: {}, exactly: {{deviceClassName: {}, {}}}}}", name, deviceClass, fields);
}

std::string entry(const std::string& name, const std::string& product, int count = 1) {
    return fmt::format("{{name: {}, deviceClassName: gpu.nvidia.com, count: {}, {}}}", name, count,
                       selecting(fmt::format("{}.productName == '{}'", ofGpu, product)));
}

const std::string h100ThenL4 = fmt::format("{{name: gpu, firstAvailable: [{}, {}]}}",
                                           entry("big", "NVIDIA H100 80GB HBM3"), entry("small", "NVIDIA L4"));
const std::string atLeast80 = selecting("device.capacity['gpu.nvidia.com'].memory.compareTo(quantity('80Gi')) >= 0");

std::string claimTemplate(const std::string& requests = exactly(), const std::string& rest = {},
                          const std::string& version = "v1", const std::string& name = "gpus") {
    return object("resource.k8s.io/" + version, "ResourceClaimTemplate", name,
                  fmt::format("spec: {{spec: {{devices: {{requests: [{}], {}}}}}}}", requests, rest));
}

std::string claimingSpec(const std::string& reference = "resourceClaimTemplateName: gpus",
                         const std::string& rest = {}) {
    return fmt::format("spec: {{resourceClaims: [{{name: gpu, {}}}], containers: [{{name: c, image: c, resources: "
                       "{{requests: {{cpu: 1}}, claims: [{{name: gpu}}]}}}}], {}}}",
                       reference, rest);
}

std::string llm(int replicas, const std::string& spec = claimingSpec()) {
    return object("apps/v1", "Deployment", "llm",
                  fmt::format("spec: {{replicas: {}, selector: {{matchLabels: {{app: llm}}}}, template: {{metadata: "
                              "{{labels: {{app: llm}}}}, {}}}}}",
                              replicas, spec));
}

/// A running node that publishes some L4s.
std::string publishing(const std::string& name, int gpus) {
    std::string devices;
    for (int index = 0; index < gpus; ++index)
        devices += fmt::format(
            "{{name: gpu-{}, attributes: {{type: {{string: gpu}}, productName: {{string: NVIDIA L4}}}}}},", index);
    return node(name) + object("resource.k8s.io/v1", "ResourceSlice", name,
                               fmt::format("spec: {{driver: gpu.nvidia.com, nodeName: {0}, pool: {{name: {0}, "
                                           "generation: 1}}, devices: [{1}]}}",
                                           name, devices));
}

/// A pod of `llm` that holds the first GPU of a node.
std::string holding(const std::string& nodeName) {
    const auto ownedBy = [&](const std::string& owner) {
        return fmt::format("llm-{}, labels: {{app: llm}}, ownerReferences: [{{{}, controller: true}}]", nodeName,
                           owner);
    };
    return object("v1", "Pod", ownedBy("apiVersion: apps/v1, kind: Deployment, name: llm"),
                  claimingSpec("resourceClaimTemplateName: gpus", "nodeName: " + nodeName)) +
           object("resource.k8s.io/v1", "ResourceClaim", ownedBy("apiVersion: v1, kind: Pod, name: llm-" + nodeName),
                  fmt::format("spec: {{devices: {{requests: [{}]}}}}, status: {{allocation: {{devices: {{results: "
                              "[{{request: gpu, driver: gpu.nvidia.com, pool: {}, device: gpu-0}}]}}}}}}",
                              exactly(), nodeName));
}

struct Claimed {
    explicit Claimed(const std::string& yaml, const PlanOptions& options = {})
        : project(read(yaml)), plan(frozenPlanner()->plan(project, options)),
          bill(billOf(project, plan, frozenPlanner()->catalog())) {}

    /// Every finding's code, and why the first pods are pending.
    QString said() const {
        std::string text = plan.pending.empty() ? "" : sayWhyPending(project, plan.pending.front());
        for (const Findings& findings : {project.findings, plan.findings, checkProject(project, *frozenPlanner()),
                                         checkFallbackOrder(project, plan)})
            for (const Finding& finding : findings)
                text += " " + finding.code;
        return QString::fromStdString(text);
    }

    FallbackChain chain() const { return findFallbacks(project, plan, &bill).at(0); }

    Project project;
    Plan plan;
    Bill bill;
};

/// Two hours. An event may apply next.yaml, which adds a small Deployment.
struct Replayed {
    Replayed(const std::string& settings, const std::string& events, const std::string& yaml) {
        const QTemporaryDir folder;
        const std::string path = folder.path().toStdString();
        std::ofstream(path + "/next.yaml") << deployment("small", 1, "cpu: 10m");
        std::ofstream(path + "/now.yaml")
            << karpenter(settings, "timeline: {for: 2h, events: [" + events + "]}") + yaml;
        timeline = resolveTimeline(openSources({path + "/now.yaml"}), {.bare = true});
        log = replay(*frozenPlanner(), timeline, 1);
    }

    Plan atEnd() const { return momentOf(timeline, log, log.span - 1).plan; }

    Timeline timeline;
    ReplayLog log;
};

const Device& h100() {
    return std::ranges::find(gpuProducts(), "h100", &GpuProduct::name)->device;
}

} // namespace

class DeviceClaimsTest : public QObject {
    Q_OBJECT

private slots:
    void selects_data() {
        QTest::addColumn<std::string>("expression");
        QTest::addColumn<bool>("matches");
        const auto row = [](const std::string& expression, bool matches) {
            QTest::newRow(expression.c_str()) << expression << matches;
        };
        row("device.driver == \"gpu.nvidia.com\"", true);
        row(ofGpu + ".productName == 'H100'", false);
        row(ofGpu + ".productName.matches('H[12]00')", true);
        row(ofGpu + ".productName.lowerAscii().matches('^h100')", false);
        row(ofGpu + ".productName.startsWith('NVIDIA') && " + ofGpu + ".productName.endsWith('HBM3')", true);
        row(ofGpu + "['architecture'] in ['Ampere', 'Hopper']", true);
        row(ofGpu + ".cudaComputeCapability.compareTo(semver('9.0.0')) >= 0", true);
        row(ofGpu + ".cudaComputeCapability.isGreaterThan(semver('10.0.0'))", false);
        row("device.capacity['gpu.nvidia.com'].memory.isLessThan(quantity('80Gi'))", true);
        row("true || false && false", true);
        row("!(" + ofGpu + ".uuid == 'a')", false);
        row(ofGpu + ".uuid == 'a' || true", true);
        row("!has(" + ofGpu + ".uuid)", true);
    }

    void selects() {
        QFETCH(std::string, expression);
        QFETCH(bool, matches);
        const DeviceSelector selector(expression);
        QCOMPARE(selector.problem(), "");
        QCOMPARE(selector.matches(h100()), matches);
    }

    void boundsDepth() {
        const auto nested = [](std::size_t depth) {
            return std::string(depth, '(') + "false" + std::string(depth, ')');
        };
        QVERIFY(!DeviceSelector(nested(cel::deepestNesting)).matches(h100()));
        std::string calls = "'a'";
        std::string alternatives = "false";
        for (int index = 0; index < 700; ++index) {
            calls += ".lowerAscii()";
            alternatives += " || false";
        }
        for (const std::string& deep : {nested(cel::deepestNesting + 1), nested(5000), std::string(9000, '!'), calls}) {
            QCOMPARE(DeviceSelector(deep).problem(), "it is nested more than 32 deep");
            QVERIFY(DeviceSelector(deep).matches(h100()));
        }
        QVERIFY(!DeviceSelector(alternatives).matches(h100()));
    }

    void plans_data() {
        QTest::addColumn<std::string>("yaml");
        QTest::addColumn<std::string>("fleet");
        QTest::addColumn<int>("pending");
        QTest::addColumn<QString>("said");
        const auto row = [](const char* name, const std::string& yaml, const std::string& fleet, int pending = 0,
                            const QString& said = {}) { QTest::newRow(name) << yaml << fleet << pending << said; };

        const std::string one = pool("m5.large, g6.xlarge") + claimTemplate() + llm(1);
        row("1.6 does not see the claim", karpenter("version: '1.6'") + one, "m5.large:1", 0, "device-claim-unmet");
        row("1.13 ignores the pod", one, "", 1, "launches no node");
        row("1.13, not ignoring", karpenter("ignoreDRARequests: false") + one, "m5.large:1", 0, "device-claim-unmet");
        row("1.14 knows no type's devices", karpenter(allocating) + one, "", 1, "g6.xlarge has the devices");
        row("1.15 by default", karpenter("version: '1.15'") + one, "", 1, "turn on settings.enableDRA");
        row("1.15 launches", karpenter(launching) + one, "g6.xlarge:1");

        const std::string list = pool("p5.4xlarge, g6.xlarge") + claimTemplate(h100ThenL4) + llm(1);
        row("1.14 refuses a list", karpenter(allocating) + list, "", 1, "firstAvailable before 1.15");
        row("1.15 buys the cheapest entry", karpenter(launching) + list, "g6.xlarge:1", 0,
            "first-available-buys-cheapest");

        const std::string sizes = karpenter(launching) + pool("g6.xlarge, g6.12xlarge");
        const std::string shared = object("resource.k8s.io/v1", "ResourceClaim", "ours",
                                          fmt::format("spec: {{devices: {{requests: [{}]}}}}", exactly()));
        const std::string sharing = claimingSpec("resourceClaimName: ours");
        row("a claim each", sizes + claimTemplate() + llm(2), "g6.12xlarge:2");
        row("more than a node has", sizes + claimTemplate() + llm(5), "g6.12xlarge:4 g6.xlarge:1");
        row("one claim for both", sizes + shared + llm(2, sharing), "g6.xlarge:2");
        row("a shared claim pins its pods", karpenter(launching) + pool("g6.xlarge") + shared + llm(5, sharing),
            "g6.xlarge:3", 2, "shares a ResourceClaim");
        row("all devices", sizes + claimTemplate(exactly("allocationMode: All")) + llm(2), "g6.xlarge:1 g6.xlarge:1");
        row("too many", sizes + claimTemplate(exactly("count: 5")) + llm(1), "", 1, "takes 5 devices");
        row("v1beta1",
            sizes + claimTemplate("{name: gpu, deviceClassName: gpu.nvidia.com, count: 2}", "", "v1beta1") + llm(1),
            "g6.12xlarge:1");
        row("shared GPUs",
            sizes + claimTemplate() + llm(3) +
                object("karpenter.k8s.aws/v1", "EC2NodeClass",
                       "default, annotations: {karpenter.k8s.aws/nvidia-consumable-capacity: '4'}",
                       "spec: {amiSelectorTerms: [{alias: al2023@latest}]}"),
            "g6.xlarge:3");
        row("no template", sizes + llm(1), "", 1, "device-object-missing");
        row("no class", sizes + claimTemplate(exactly("", "gpu", "fpga")) + llm(1), "", 1, "DeviceClass fpga");
        row("an unread selector", sizes + claimTemplate(exactly(selecting("cel.bind(a, 1, a == 2)"))) + llm(1),
            "g6.xlarge:1", 0, "device-selector-unread");
        row("part of a name", sizes + claimTemplate(exactly(selecting(ofGpu + ".productName == 'L4'"))) + llm(1), "", 1,
            "device-name-partial");
        row("distinct", sizes + claimTemplate(exactly(), "constraints: [{distinctAttribute: a.io/b}]") + llm(1), "", 1,
            "distinctAttribute");

        const std::string large = karpenter(launching) + pool("p5.48xlarge, p5en.48xlarge");
        row("an H100 has less than 80Gi", large + claimTemplate(exactly(atLeast80)) + llm(1), "p5en.48xlarge:1", 0,
            "device-memory-missed");
        const auto aligned = [](int efas) {
            return claimTemplate(exactly() + ", " +
                                     exactly(fmt::format("count: {}", efas), "efa", "efa.networking.k8s.aws"),
                                 "constraints: [{matchAttribute: resource.kubernetes.io/pcieRoot}]");
        };
        const std::string p5 = karpenter(launching) + pool("p5.48xlarge");
        row("four EFAs beside each GPU", p5 + aligned(4) + llm(8), "p5.48xlarge:8");
        row("five are not", p5 + aligned(5) + llm(1), "", 1, "constraints");

        row("a static pool works", pool("g6.12xlarge", "replicas: 1") + claimTemplate() + llm(5), "g6.12xlarge:4", 1);
        const std::string dump = pool("m5.xlarge") + claimTemplate() + publishing("a", 2) + node("b") + holding("a");
        row("a dump's free device", dump + llm(3), "a:2 b:0", 1);
        row("the same under 1.14", karpenter(allocating) + dump + llm(3), "a:2 b:0", 1);
    }

    void plans() {
        QFETCH(std::string, yaml);
        QFETCH(std::string, fleet);
        QFETCH(int, pending);
        QFETCH(QString, said);
        const Claimed claimed(yaml);
        QCOMPARE(QString::fromStdString(fleetOf(claimed.plan)), QString::fromStdString(fleet));
        QCOMPARE(claimed.plan.pendingCount(), pending);
        QVERIFY2(claimed.said().contains(said), qPrintable(claimed.said()));
    }

    void aPodOnANodeWithoutItsDevicesIsPending() {
        const Plan plan = frozenPlanner()->plan(
            read(karpenter("version: '1.6'") + pool("m5.large, g6.xlarge") + claimTemplate() + llm(1), {}));
        QCOMPARE(fleetOf(plan), "m5.large:0");
        QCOMPARE(plan.pendingCount(), 1);
    }

    void consolidatesByVersion() {
        const auto nodesLeft = [](const std::string& settings, int gpus) {
            const std::string dump = pool("m5.xlarge") + claimTemplate() + llm(2) + publishing("a", gpus) +
                                     publishing("b", gpus) + holding("a") + holding("b");
            return std::ssize(Claimed(karpenter(settings) + dump, {.consolidate = true}).plan.nodes);
        };
        QCOMPARE(nodesLeft("version: '1.14'", 2), 2);
        QCOMPARE(nodesLeft(allocating, 2), 1);
        QCOMPARE(nodesLeft(allocating, 1), 2);
    }

    void billsClaimedGpusAsRequestedOnes() {
        const std::string cluster = karpenter(launching) + pool("g6.12xlarge");
        const auto rowsOf = [](const Claimed& each) {
            return breakDown(each.project, each.plan, each.bill, CostGrouping::Workload);
        };
        const auto claiming = rowsOf(Claimed(cluster + claimTemplate() + llm(3)));
        const auto requesting = rowsOf(Claimed(cluster + deployment("llm", 3, "cpu: 1, nvidia.com/gpu: 1")));
        QCOMPARE(claiming.size(), requesting.size());
        for (std::size_t index = 0; index < claiming.size(); ++index)
            QCOMPARE(claiming[index].split.total(), requesting[index].split.total());
    }

    void countsARunningNodesPublishedGpus() {
        const Claimed dump(pool("m5.xlarge") + claimTemplate() + publishing("a", 2) + holding("a") + llm(1));
        QCOMPARE(headlineOf(dump.plan, dump.bill).accelerators, 2);
        QCOMPARE(dump.plan.nodes.at(0).podRequests[resource::nvidiaGpu], 1);
    }

    /// Counting whole GPUs by claims or by a resource must come to the same, through launches and consolidation.
    void plansClaimedGpusAsRequestedOnes() {
        std::mt19937 random(17);
        for (int run = 0; run < 12; ++run) {
            std::string claiming =
                karpenter(launching) + pool("m5.xlarge, g5.xlarge, g5.12xlarge, g6.2xlarge, g6.48xlarge");
            std::string requesting = claiming;
            for (const char* name : {"a", "b", "c", "d"}) {
                const int replicas = 1 + static_cast<int>(random() % 6);
                const std::string cpu = fmt::format("cpu: {}", 1 + random() % 7);
                const auto gpus = random() % 4;
                requesting +=
                    deployment(name, replicas, gpus == 0 ? cpu : fmt::format("{}, nvidia.com/gpu: {}", cpu, gpus));
                claiming +=
                    deployment(name, replicas, cpu,
                               gpus == 0 ? ""
                                         : fmt::format("resourceClaims: [{{name: gpu, resourceClaimTemplateName: {}}}]",
                                                       name)) +
                    claimTemplate(exactly(fmt::format("count: {}", gpus == 0 ? 1 : gpus)), "", "v1", name);
            }
            for (const bool consolidate : {false, true})
                QCOMPARE(QString::fromStdString(fleetOf(plan(claiming, {.consolidate = consolidate}))),
                         QString::fromStdString(fleetOf(plan(requesting, {.consolidate = consolidate}))));
        }
    }

    void aReplayBindsNoPodWithoutItsDevices() {
        const Plan last = Replayed("version: '1.6'", "", pool("g6.xlarge") + claimTemplate() + llm(3)).atEnd();
        QCOMPARE(fleetOf(last), "g6.xlarge:1");
        QCOMPARE(last.pendingCount(), 2);
    }

    void aReplayCountsClaimsThatNoNodeWillMeet() {
        for (const std::string& settings :
             {std::string("version: '1.6'"), std::string("version: '1.13'"), allocating}) {
            const Replayed played(settings, "", pool("m5.xlarge") + claimTemplate() + llm(2));
            const ReplayBill bill = billOf(played.timeline, played.log, frozenPlanner()->catalog());
            QCOMPARE(workloadFiguresOf(played.timeline, played.log, bill).at(0).unscheduledPods, 2);
        }
    }

    void aReplaysNodesKeepTheirDevicesThroughAnEdit() {
        const std::string edit = "{at: 10m, apply: next.yaml}, ";
        const Replayed launched("version: '1.13'", edit + "{at: 1h, replicas: {default/llm: 5}}",
                                pool("g6.12xlarge", "replicas: 1") + claimTemplate() + llm(2));
        QCOMPARE(fleetOf(launched.atEnd()), "g6.12xlarge:5");
        const Replayed dumped("version: '1.13'", edit + "{at: 1h, replicas: {default/llm: 3}}",
                              pool("m5.xlarge") + claimTemplate() + llm(1) + publishing("a", 2) + holding("a"));
        QCOMPARE(fleetOf(dumped.atEnd()), "a:3");
    }

    void aReplayBillsClaimedGpusAsAPlanDoes() {
        const std::string yaml = pool("g6.12xlarge") + claimTemplate() + llm(3);
        const Claimed planned(karpenter(launching) + yaml);
        const Replayed played(launching, "", yaml);
        const auto costOfLlm = [](const std::vector<CostRow>& rows) {
            return std::llround(std::ranges::find(rows, "default/llm", &CostRow::name)->split.total());
        };
        const auto atRest = costOfLlm(breakDown(planned.project, planned.plan, planned.bill, CostGrouping::Workload));
        const ReplayBill bill = billOf(played.timeline, played.log, frozenPlanner()->catalog());
        QCOMPARE(costOfLlm(breakDown(played.log, bill, CostGrouping::Workload)), atRest);
        QCOMPARE(costOfLlm(breakDown(planned.project, played.atEnd(), planned.bill, CostGrouping::Workload)), atRest);
        QCOMPARE(played.atEnd().nodes.at(0).podRequests[resource::nvidiaGpu], 3);
    }

    void explains() {
        const Claimed full(karpenter(launching) + pool("g6.xlarge, g6.12xlarge") + claimTemplate() + llm(4));
        const NodeExplanation why = explainNode(*frozenPlanner(), full.project, full.plan, 0);
        QCOMPARE(why.ranOut, resource::nvidiaGpu);
        QVERIFY(why.answers.at(0).text.starts_with("Its pods' claims hold 4 of 4 × NVIDIA L4"));
        QVERIFY(why.answers.at(1).text.starts_with("No."));

        const Claimed none(karpenter(launching) + pool("m5.large") + claimTemplate(h100ThenL4) + llm(1));
        QCOMPARE(explainWorkload(*frozenPlanner(), none.project, none.plan, 0).fixes.at(0).title,
                 "Allow instance-type g6.xlarge in pool general");

        const Claimed off(karpenter("version: '1.15'") + pool("g6.xlarge") + claimTemplate() + llm(1));
        QVERIFY(explainWorkload(*frozenPlanner(), off.project, off.plan, 0)
                    .fixes.at(0)
                    .title.starts_with("Turn on settings.enableDRA"));
    }

    void offersAListThatBuysInOrder() {
        const std::string yaml =
            karpenter(launching) + pool("p5.4xlarge, g6.xlarge") + claimTemplate(h100ThenL4) + llm(2);
        const Claimed asWritten(yaml);
        const FallbackChain chain = asWritten.chain();
        QCOMPARE(chain.steps.at(0).title, "H100");
        QCOMPARE(chain.steps.at(0).cause, "not bought");
        QCOMPARE(chain.steps.at(1).pods, 2);
        QCOMPARE(chain.perHour(), asWritten.plan.pricePerHour());

        const Sources sources{{sourceFromText("test.yaml", yaml)}};
        const Edits offer = addOrderedList(sources, asWritten.project, chain);
        const ChainOutcome ordered = underOrderedList(*frozenPlanner(), sources, {.bare = true}, {}, chain, offer);
        QCOMPARE(ordered.chain.steps.at(0).fleet, "2 × p5.4xlarge on-demand");
        QCOMPARE(ordered.fromEachStep.at(1).steps.at(1).fleet, "2 × g6.xlarge on-demand");

        const Claimed listed(yaml + "---\n" + writeYamlDocuments(claimsToGpuLists(asWritten.project).objects));
        QCOMPARE(fleetOf(listed.plan), "p5.4xlarge:1 p5.4xlarge:1");
        QVERIFY2(!listed.said().contains("gpu-list") && !listed.said().contains("first-available"),
                 qPrintable(listed.said()));
    }

    void writesAListAsATemplate() {
        const std::string list =
            object("cutlist/v1", "GPUPreference", "gpus",
                   "spec: {workloads: [llm], choices: [{gpu: a100, minMemory: 80Gi, capacityType: spot}, {gpu: a100, "
                   "minMemory: 80Gi}, {gpu: inferentia2}, {gpu: a100}, {gpu: l4, count: 4}]}");
        const Conversion converted = gpuListsToClaimTemplates(read(list + deployment("llm", 1, "nvidia.com/gpu: 2")));
        QCOMPARE(converted.findings.at(0).code, "choice-not-converted");
        const Claimed claimed(karpenter(launching) + pool("g6.xlarge, g6.12xlarge, g6f.large, p4d.24xlarge") + llm(1) +
                              "---\n" + writeYamlDocuments(converted.objects));
        QStringList titles;
        for (const FallbackStep& step : claimed.chain().steps)
            titles << QString::fromStdString(step.title);
        QCOMPARE(titles.join(", "), "2 × A100 80 GiB, 2 × A100, 4 × L4");
        QCOMPARE(fleetOf(claimed.plan), "g6.12xlarge:1");
    }

    void editsAPodsClaim() {
        const Value plain = Value::map({{"containers", Value::list({Value::map({{"resources", Value::map()}})})}});
        Value pod = plain;
        setFirstClaim(pod, {"ResourceClaimTemplate", "", "gpus"});
        setFirstClaim(pod, {"ResourceClaim", "", "ours"});
        QVERIFY(firstClaimOf(pod) == ObjectId({"ResourceClaim", "", "ours"}));
        QCOMPARE(pod.at({"containers", 0, "resources", "claims", 0, "name"}).text(), "gpu");
        setFirstClaim(pod, {});
        QVERIFY(pod == plain);
    }

    void refuses_data() {
        QTest::addColumn<std::string>("yaml");
        QTest::addColumn<QString>("message");
        QTest::newRow("no class") << claimTemplate("{name: gpu, exactly: {count: 1}}") << "deviceClassName";
        QTest::newRow("no devices") << claimTemplate(exactly("count: 0")) << "count";
        QTest::newRow("one name twice") << claimTemplate(exactly() + ", " + exactly()) << "two requests";
        QTest::newRow("an unknown request")
            << claimTemplate(exactly(), "constraints: [{requests: [nic], matchAttribute: a.io/b}]") << "no request nic";
        QTest::newRow("a long selector") << claimTemplate(exactly(selecting(std::string(11'000, 'a')))) << "10 KiB";
    }

    void refuses() {
        QFETCH(std::string, yaml);
        QFETCH(QString, message);
        try {
            read(yaml);
            QFAIL("it was read");
        } catch (const InputError& error) {
            const QString said = QString::fromStdString(describe(error.finding()));
            QVERIFY2(said.contains("test.yaml:2") && said.contains(message), qPrintable(said));
            QVERIFY(!error.finding().remedy.empty());
        }
    }
};

QTEST_GUILESS_MAIN(DeviceClaimsTest)
#include "device_claims_test.moc"
