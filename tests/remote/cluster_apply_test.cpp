#include "formats/input/loader.h"
#include "formats/text/yaml_writer.h"
#include "remote/cluster/client.h"
#include "report/cluster_reports.h"
#include "support/cluster_fixture.h"
#include "support/fake_cluster.h"

#include <QTemporaryDir>

using namespace cutlist;
using namespace cutlist::test;
using Outcome = AppliedObject::Outcome;
using MaybeReply = std::optional<Reply>;

namespace {

const std::string poolPath = "/apis/karpenter.sh/v1/nodepools/general";
const std::string classPath = "/apis/karpenter.k8s.aws/v1/ec2nodeclasses/default";

std::string bothEdited(const std::string& limit = "128") {
    return replaced(replaced(poolsYaml(), "64", limit), "role: nodes", "role: nodes-" + limit);
}

struct Stage {
    explicit Stage(const std::string& yaml = runningYaml()) : cluster(yaml) {}

    Preview preview(const std::string& yaml) { return previewApply(client, projectOf(yaml)); }
    ApplyResult apply(const Preview& seen, const Control& control = {}) {
        return applyPreview(client, seen, {.recordFolder = folder(), .wait = {}}, control);
    }
    ApplyResult rollBack() { return apply(previewRollback(client, folder())); }

    void failWrites(const std::string& path, const Reply& reply) {
        cluster.setFault([=](const ReceivedRequest& request) {
            return FakeCluster::isWrite(request) && request.path() == path ? MaybeReply(reply) : std::nullopt;
        });
    }

    std::string folder() const { return records.path().toStdString(); }
    std::string state() const {
        return cluster.find("EC2NodeClass", "default")["spec"]["role"].text() + " " +
               cluster.find("NodePool", "general")["spec"]["limits"]["cpu"].text();
    }

    QTemporaryDir records;
    FakeCluster cluster;
    ClusterClient client{{.context = "fake", .server = cluster.url()}};
};

} // namespace

class ClusterApplyTest : public QObject {
    Q_OBJECT

private slots:
    void previewsCostAndDriftAndWritesNothing() {
        Stage stage;
        const Preview preview = stage.preview(replaced(poolsYaml(), "amd64", "arm64"));
        const Value json = report::previewReport(preview).json;
        QCOMPARE(writeFlowYaml(json["objects"].items().at(1)["changes"].items().at(0)["field"]),
                 "\"spec.template.spec.requirements[kubernetes.io/arch]\"");
        QCOMPARE(json["impact"]["drift"].items().at(0)["node"].text(), "node-1");
        // Its pods need amd64, so Karpenter keeps the node.
        QVERIFY(!json["impact"]["drift"].items().at(0)["staysBecause"].isNull());
        QCOMPARE(json["impact"]["monthlyCostChange"].text(), "0");

        const Value spot = report::previewReport(stage.preview(replaced(poolsYaml(), "on-demand", "spot"))).json;
        QVERIFY(spot["impact"]["drift"].items().at(0)["staysBecause"].isNull());
        QVERIFY(spot["impact"]["monthlyCostChange"].text().starts_with('-'));
        QVERIFY(stage.cluster.writes().empty());
    }

    void saysThatTheImpactIsUnknownRatherThanNone() {
        Stage stage;
        stage.cluster.setFault([](const ReceivedRequest& request) {
            return request.path() == "/api/v1/pods" ? MaybeReply(FakeCluster::refusal(403, "no")) : std::nullopt;
        });
        const Preview preview = stage.preview(bothEdited());
        QVERIFY(!preview.impact.running);
        VERIFY_MENTIONS(preview.findings.back().message, "are unknown: the user may not list pods");
    }

    void warnsThatANewImageMayReplaceEveryNode() {
        Stage stage;
        VERIFY_MENTIONS(stage.preview(replaced(poolsYaml(), "@latest", "@v20260801")).findings.back().message,
                        "spec.amiSelectorTerms of EC2NodeClass default may replace its 1 running node");
    }

    void writesNodeClassesFirstAndNothingTwice() {
        Stage stage("");
        QCOMPARE(stage.apply(stage.preview(poolsYaml())).objects.at(1).outcome, Outcome::Created);
        QCOMPARE(stage.apply(stage.preview(poolsYaml())).objects.at(1).outcome, Outcome::Unchanged);
        QCOMPARE(stage.cluster.writes(), (std::vector{classPath, poolPath}));

        const Preview rollback = previewRollback(stage.client, stage.folder());
        QCOMPARE(rollback.writeCount(), 0);
        VERIFY_MENTIONS(rollback.findings.at(1).message, "NodePool general was created by the apply, and is left");
    }

    void stopsWhenAnObjectChangedAfterThePreview() {
        Stage stage;
        const Preview preview = stage.preview(bothEdited());
        stage.cluster.put(replaced(poolsYaml(), "64", "7"));
        VERIFY_MENTIONS(messageOf<RemoteError>([&] { stage.apply(preview); }), "NodePool general has changed");
        QVERIFY(stage.cluster.writes().empty());
    }

    void takesANewStatusForNoChange() {
        Stage stage;
        const Preview preview = stage.preview(bothEdited());
        stage.cluster.setFault([&stage, raced = false](const ReceivedRequest& request) mutable {
            if (FakeCluster::isWrite(request) && !std::exchange(raced, true))
                stage.cluster.put(poolsYaml() + "status: {conditions: []}\n");
            return std::nullopt;
        });
        QCOMPARE(stage.apply(preview).failure, "");
        QCOMPARE(stage.state(), "nodes-128 128");
    }

    void aSecondRunFinishesAndOneRollbackUndoesBoth() {
        Stage stage;
        stage.failWrites(poolPath, FakeCluster::refusal(403, "denied by policy"));
        const Preview preview = stage.preview(bothEdited());
        VERIFY_MENTIONS(report::sayOutcome(preview, stage.apply(preview)),
                        "Applied: EC2NodeClass default. Not applied: NodePool general.");
        stage.cluster.setFault({});
        QCOMPARE(stage.apply(stage.preview(bothEdited())).failure, "");
        QCOMPARE(stage.state(), "nodes-128 128");
        stage.rollBack();
        QCOMPARE(stage.state(), "nodes 64");
        QCOMPARE(previewRollback(stage.client, stage.folder()).writeCount(), 0);
    }

    void doesNotGuessWhetherAnUnansweredWriteLanded() {
        Stage stage;
        stage.failWrites(classPath, {.fault = Reply::Fault::HangUp});
        const Preview preview = stage.preview(bothEdited());
        VERIFY_MENTIONS(
            report::sayOutcome(preview, stage.apply(preview)),
            "Applied: nothing. Sent but not confirmed: EC2NodeClass default. Not applied: NodePool general.");
    }

    void aStopHalfwayStillGivesAResult() {
        Stage stage;
        std::stop_source stop;
        const auto stopAfterFirstWrite = [&](const Progress&) {
            if (!stage.cluster.writes().empty())
                stop.request_stop();
        };
        const ApplyResult result = stage.apply(stage.preview(bothEdited()), {stop.get_token(), stopAfterFirstWrite});
        QCOMPARE(result.objects.at(0).outcome, Outcome::Updated);
        QCOMPARE(result.objects.at(1).outcome, Outcome::NotAttempted);
    }

    void appliesAnOverlayAndRollsItBack() {
        const auto withOverlay = [](const std::string& adjustment) {
            return poolsYaml() +
                   "---\n{apiVersion: karpenter.sh/v1alpha1, kind: NodeOverlay, metadata: {name: discount}, " +
                   "spec: {requirements: [], priceAdjustment: '" + adjustment + "'}}\n";
        };
        Stage stage;
        const auto applied = [&] {
            return stage.cluster.find("NodeOverlay", "discount")["spec"]["priceAdjustment"].text();
        };
        stage.apply(stage.preview(withOverlay("-10%")));
        stage.apply(stage.preview(withOverlay("-30%")));
        QCOMPARE(applied(), "-30%");
        stage.rollBack();
        QCOMPARE(applied(), "-10%");
    }

    void anApplyThatWritesNothingKeepsTheEarlierRecord() {
        Stage stage;
        stage.apply(stage.preview(bothEdited()));
        stage.apply(stage.preview(bothEdited()));
        stage.failWrites(classPath, FakeCluster::refusal(403, "no"));
        QCOMPARE(stage.apply(stage.preview(bothEdited("256"))).objects.at(0).outcome, Outcome::Failed);
        stage.cluster.setFault({});
        stage.rollBack();
        QCOMPARE(stage.state(), "nodes 64");
    }

    void writesNothingUnlessTheRecordCanBeSaved() {
        Stage stage;
        writeFile(stage.folder() + "/file", "");
        QVERIFY_THROWS_EXCEPTION(InputError, applyPreview(stage.client, stage.preview(bothEdited()),
                                                          {.recordFolder = stage.folder() + "/file"}));
        QVERIFY(stage.cluster.writes().empty());
    }

    void rollsBackOnlyTheSameClusterAndObjects() {
        Stage stage;
        Stage other;
        stage.apply(stage.preview(bothEdited()));
        VERIFY_MENTIONS(messageOf<InputError>([&] { previewRollback(other.client, stage.folder()); }),
                        "nothing to roll");
        stage.cluster.put(replaced(bothEdited(), "{name: general}", "{name: general, uid: another}"));
        stage.rollBack();
        QCOMPARE(stage.state(), "nodes 128");
    }

    void aPlaceholderNeverReplacesARealValue() {
        Stage stage;
        const std::string yaml = replaced(poolsYaml(), "role: nodes", "role: ${ROLE}");
        VERIFY_MENTIONS(messageOf<InputError>([&] { stage.apply(stage.preview(yaml)); }),
                        "a placeholder would replace");
        QCOMPARE(previewApply(stage.client, projectOf(yaml), {.answers = {{"ROLE", "nodes"}}}).writeCount(), 0);
    }

    void readsBackConditions() {
        Stage stage;
        stage.cluster.put(
            replaced(poolsYaml(), "{name: default}\nspec", "{name: default, generation: 2}\nspec") +
            "status: {conditions: [{type: Ready, status: 'False', message: no subnets, observedGeneration: 1}]}");
        const Preview preview = stage.preview(replaced(poolsYaml(), "64", "8"));
        VERIFY_MENTIONS(report::render(report::applyReport(preview, stage.apply(preview)), report::Format::Csv),
                        "Ready=False (no subnets) (from before this change)");
    }

    void namesTheToolThatDeploysAnObject() {
        const auto deployer = [](const std::string& metadata) {
            return deployerOf(loadDocuments(sourceFromText("a", "metadata: {" + metadata + "}")).at(0));
        };
        QCOMPARE(deployer("annotations: {argocd.argoproj.io/tracking-id: 'infra:karpenter.sh/NodePool:/a'}"),
                 "Argo CD (application infra)");
        QCOMPARE(deployer("managedFields: [{manager: argocd-controller}]"), "Argo CD");
        QCOMPARE(deployer("labels: {helm.toolkit.fluxcd.io/name: a, helm.toolkit.fluxcd.io/namespace: b}"),
                 "Flux (HelmRelease b/a)");
        QCOMPARE(deployer("labels: {app.kubernetes.io/managed-by: Helm}, "
                          "annotations: {meta.helm.sh/release-name: a, meta.helm.sh/release-namespace: b}"),
                 "Helm (release b/a)");
        QCOMPARE(deployer("labels: {app.kubernetes.io/instance: a, app.kubernetes.io/managed-by: Helm}"), "");
    }

    void opensAVersion1RecordAndLeavesANewerOneAlone() {
        const std::string fixture = sourcePath("tests/fixtures/v1/rollback-record.json");
        const RollbackRecord record = loadRollbackRecord(fixture);
        QVERIFY(record.finished && record.objects.at(0).previous.isNull());
        QCOMPARE(record.objects.at(1).previous["spec"]["limits"]["cpu"].text(), "32");

        Stage stage;
        const std::string path = rollbackRecordPath(stage.folder(), stage.client.access());
        const std::string newer = replaced(readFile(fixture), "\"formatVersion\": 1", "\"formatVersion\": 2");
        writeFile(path, newer);
        VERIFY_MENTIONS(messageOf<InputError>([&] { stage.apply(stage.preview(bothEdited())); }), "format version 2");
        QCOMPARE(readFile(path), newer);
    }
};

QTEST_GUILESS_MAIN(ClusterApplyTest)
#include "cluster_apply_test.moc"
