#include "core/quantity.h"
#include "formats/gpu/backend_runtime.h"
#include "formats/gpu/flavors.h"
#include "formats/input/loader.h"
#include "formats/text/yaml_writer.h"
#include "gpu/planned.h"

#include <QTest>

using namespace cutlist;
using namespace cutlist::test;

namespace {

const QString anyPool = pool("any", "");

QString flavor(const QString& gpu, int count = 1) {
    return QString("{name: %1, limits: {nvidia.com/gpu: %2}, nodeSelector: {aws:gpu-name: %1}}").arg(gpu).arg(count);
}

QString model(const QStringList& flavors = {flavor("a100"), flavor("l4", 2)}) {
    return object("llmaz.io/v1alpha1", "OpenModel", "name: m",
                  "inferenceConfig: {flavors: [" + flavors.join(", ") + "]}");
}

QString playground(const QString& claimed = {}, const QString& more = {}) {
    return object("inference.llmaz.io/v1alpha1", "Playground", "name: chat",
                  QString("modelClaim: {modelName: m, inferenceFlavors: [%1]}, %2").arg(claimed, more));
}

QString service(const QString& workload) {
    return object("inference.llmaz.io/v1alpha1", "Service", "name: chat",
                  "replicas: 2, modelClaims: {models: [{name: m}]}, workloadTemplate: {" + workload + "}");
}

const QString runner = "{spec: {containers: [{name: model-runner, image: c}]}}";

/// `rules` are annotations without their prefix.
QString cache(QStringList rules, int replicas = 1, const QString& more = {}) {
    return object("orchestration.aibrix.ai/v1alpha1", "KVCache",
                  "name: cache, annotations: {" +
                      rules.replaceInStrings("@", "kvcache.orchestration.aibrix.ai/").join(", ") + "}" + more,
                  QString("cache: {replicas: %1, resources: {requests: {cpu: 1}}}").arg(replicas));
}

/// Two pods of the model, each on a node with room to spare.
const QString chat = pool("g", in("node.kubernetes.io/instance-type", "g6.4xlarge")) +
                     deployment("chat", 2, "cpu: 2, nvidia.com/gpu: 1", {}, "model.aibrix.ai/name: chat");
const QString besideChat = "@pod-affinity-workload: chat";

} // namespace

class LlmazAndAibrixTest : public QObject {
    Q_OBJECT

private slots:
    void aPlaygroundTakesItsBackendsSizeAndItsFlavorsGpus() {
        const Planned planned(anyPool + playground({}, "replicas: 3") + model());
        QCOMPARE(planned.plan.placedCount(), 3);
        QVERIFY((planned.requests() ==
                 Resources{{"cpu", 4000}, {"memory", 8 * gibibyte}, {resource::nvidiaGpu, 1}, {"pods", 1}}));
        QVERIFY(!planned.finding("llmaz-fork-assumed").isEmpty());
    }

    void aRequestAboveTheLimitRaisesIt() {
        const Planned planned(model() + playground({}, "backendRuntimeConfig: {resources: {requests: {cpu: 6}}}"));
        QCOMPARE(planned.requests()["cpu"], 6000);
        QCOMPARE(planned.requests()["memory"], 8 * gibibyte);
        QCOMPARE(overridden(builtInBackends()["vllm"]["default"], {{{"cpu", 6000}}, {}}).limits["cpu"], 6000);
    }

    void aBackendRuntimeOfTheInputReplacesTheBuiltIn() {
        const QString backend = object("inference.llmaz.io/v1alpha1", "BackendRuntime", "name: vllm",
                                       "recommendedConfigs: [{name: default, resources: {limits: {cpu: 3}}}]");
        QCOMPARE(Planned(model() + playground() + backend).requests()["cpu"], 3000);
    }

    void aFallbackKeepsTheFirstFlavorsCount() {
        const Planned planned(anyPool + model() + playground(), soldOut({"a100"}));
        QCOMPARE(planned.nodes(), "l4");
        QCOMPARE(planned.requests()[resource::nvidiaGpu], 1);
        QVERIFY(planned.finding("device-counts-differ").contains("on l4, default/chat still asks for 1 GPU"));
    }

    void aClaimSetsTheOrder() {
        const Planned planned(anyPool + model() + playground("l4, a100"));
        QCOMPARE(planned.nodes(), "l4");
        QCOMPARE(planned.requests()[resource::nvidiaGpu], 2);
    }

    void theForkIgnoresAPodThatClaimsAnUndefinedFlavor() {
        const Planned planned(anyPool + model() + playground("a100, h100"));
        QCOMPARE(planned.nodes(), "");
        QCOMPARE(planned.plan.pending.at(0).spec->ignoredBecause,
                 "it claims the flavour h100, which OpenModel m lacks");
    }

    void theSecondFlavorServesWhenNoPoolOffersTheFirst() {
        QCOMPARE(Planned(pool("g", in("aws:category", "g")) + model() + playground()).nodes(), "l4");
    }

    void theFirstFlavorIsLaunchedThoughAPlannedNodeOfTheSecondHasRoom() {
        const QString large = deployment("large", 1, "cpu: 30, nvidia.com/gpu: 2", "nodeSelector: {aws:gpu-name: l4}");
        QCOMPARE(Planned(anyPool + large + model() + playground()).nodes(), "a100 l4");
    }

    void onlyLeadersFollowFlavors() {
        const Planned planned(model({flavor("a100", 4)}) +
                              service("size: 3, leaderTemplate: " + runner + ", workerTemplate: " + runner));
        const Workload& workload = planned.project.workloads.at(0);
        std::int64_t gpus = 0;
        std::int64_t constrained = 0;
        for (const PodSet& set : workload.sets) {
            gpus += set.podsAt(2) * set.spec->requests[resource::nvidiaGpu];
            constrained += set.spec->requiredTerms.empty() ? 0 : set.podsAt(2);
        }
        QCOMPARE(workload.podCount(), 6);
        QCOMPARE(gpus, 24);
        QCOMPARE(constrained, 2);
    }

    void stockKarpenterBuysAnyGpu() {
        const Planned planned(object("cutlist/v1", "Scenario", "name: s", "karpenter: {llmaz: Stock}") + anyPool +
                              model({flavor("h100")}) + playground());
        QVERIFY(planned.plan.pending.empty() && planned.nodes() != "h100");
        QVERIFY(!planned.finding("llmaz-stock-karpenter").isEmpty());
    }

    void oneFlavorWithoutASelectorTurnsThemAllOff() {
        const Planned planned(model({flavor("h100"), "{name: any}"}) + playground());
        QVERIFY(planned.project.workloads[0].sets[0].spec->requiredTerms.empty());
    }

    void refusesWhatLlmazRefuses() {
        QVERIFY(refusalOf(model() + playground({}, "elasticConfig: {minReplicas: 2, maxReplicas: 2}"))
                    .contains("maxReplicas"));
        QVERIFY(refusalOf(playground({}, "modelClaims: {models: []}")).contains("exactly one"));
        QVERIFY(refusalOf(model(QStringList(9, flavor("l4")))).contains("at most 8"));
    }

    void flavorsConvertToAListAndBack() {
        const Sources sources = sourcesOf(model() + service("workerTemplate: " + runner));
        const Value list = flavorsToGpuLists(sources).objects.at(0);
        QCOMPARE(writeFlowYaml(list["spec"]), "{strategy: OrderedTerms, workloads: [default/chat], choices: [{gpu: "
                                              "a100, count: 1}, {gpu: l4, count: 2}]}");
        const Value back = gpuListsToFlavors(sourcesOf(QString::fromStdString(writeYaml(list)))).objects.at(0);
        QVERIFY(back["spec"] == loadDocuments(sources.files[0])[0]["spec"]);
    }

    void volcenginesLabelLeavesACachePending() {
        const Planned planned(anyPool + cache({"@node-affinity-gpu-type: NVIDIA-L20"}));
        QCOMPARE(planned.plan.pendingCount(), 1);
        QVERIFY(planned.finding("aibrix-default-gpu-label").contains("node-affinity-key"));
    }

    void aCacheOnAGpuTypeTakesNoGpu() {
        const Planned planned(pool("g", "", gpuTaint) +
                              cache({"@node-affinity-key: aws:gpu-name", "@node-affinity-gpu-type: l4"}));
        QCOMPARE(planned.nodes(), "l4");
        QCOMPARE(planned.plan.nodes[0].podRequests[resource::nvidiaGpu], 0);
    }

    void aCacheWithoutItsWorkloadLaunchesNothing() {
        QCOMPARE(Planned(anyPool + cache({besideChat})).nodes(), "");
        const Planned elsewhere(chat + cache({besideChat}, 1, ", namespace: other"));
        QCOMPARE(elsewhere.plan.pendingCount(), 1);
        QCOMPARE(elsewhere.nodes(), "l4 l4");
    }

    void cachesShareTheWorkloadsNodes_data() {
        QTest::addColumn<QString>("input");
        QTest::addColumn<int>("pending");
        QTest::newRow("one a node") << cache({besideChat, "@pod-anti-affinity: 'true'"}, 3) << 1;
        QTest::newRow("several") << cache({besideChat}, 3) << 0;
        QTest::newRow("false counts too") << cache({besideChat, "@pod-anti-affinity: 'false'"}, 3) << 1;
        QTest::newRow("vineyardd") << object("k8s.v6d.io/v1alpha1", "Vineyardd", "name: v",
                                             "scheduler: {affinityWorkload: chat, gpuType: ''}")
                                   << 1;
    }
    void cachesShareTheWorkloadsNodes() {
        QFETCH(QString, input);
        QFETCH(int, pending);
        const Planned planned(chat + input);
        QCOMPARE(planned.nodes(), "l4 l4");
        QCOMPARE(planned.plan.pendingCount(), pending);
        QCOMPARE(planned.plan.placedCount(), 5 - pending);
    }

    void otherBackendsIgnoreTheAnnotations() {
        QCOMPARE(Planned(anyPool + cache({"@backend: hpkv", besideChat})).plan.placedCount(), 1);
    }
};

QTEST_APPLESS_MAIN(LlmazAndAibrixTest)
#include "llmaz_and_aibrix_test.moc"
