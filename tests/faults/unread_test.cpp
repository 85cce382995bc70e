#include "support/command.h"
#include "support/written_project.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QMap>
#include <QTemporaryDir>
#include <QTest>

#include <algorithm>

using namespace cutlist::test;

namespace {

using Files = QMap<QString, QByteArray>;

QByteArray bytes(const std::string& text) {
    return QByteArray::fromStdString(text);
}

const QByteArray pool = bytes(poolText("main", {families("m6i"), capacityTypes("on-demand")}, "limits: {cpu: 1000}"));

QByteArray web(int replicas, const std::string& requests = "cpu: 1") {
    return bytes(deploymentText("web", replicas, requests));
}

QByteArray object(const QByteArray& apiVersion, const QByteArray& kind, const QByteArray& metadata,
                  const QByteArray& rest = "spec: {}") {
    return "---\n{apiVersion: " + apiVersion + ", kind: " + kind + ", metadata: {" + metadata + "}, " + rest + "}\n";
}

QByteArray deployment(const QByteArray& metadata, int replicas, const QByteArray& cpu = "1") {
    return object("apps/v1", "Deployment", metadata,
                  "spec: {replicas: " + QByteArray::number(replicas) +
                      ", template: {spec: {containers: [{name: a, image: a, resources: {requests: {cpu: " + cpu +
                      "}}}]}}}");
}

QByteArray release(const QByteArray& values) {
    return object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "name: shop", "spec: {values: {" + values + "}}");
}

Run runWith(const Files& files, const QString& arguments) {
    const QTemporaryDir folder;
    for (auto each = files.begin(); each != files.end(); ++each) {
        QFile file(folder.filePath(each.key()));
        QDir().mkpath(QFileInfo(file).path());
        if (!file.open(QIODevice::WriteOnly) || file.write(each.value()) < 0)
            return {};
    }
    return runIn(folder.path(), arguments.split(' '));
}

QString unreadOf(const Run& run) {
    if (!run.json()["unread"].isArray())
        return "no list: " + run.err;
    QStringList labels;
    for (const auto& each : run.json()["unread"].toArray())
        labels << each.toObject()["kind"].toString() + "/" + each.toObject()["name"].toString();
    return labels.join(' ');
}

QJsonArray findingsOf(const Run& run, const QString& code) {
    QJsonArray found;
    for (const auto& each : run.json()["findings"].toArray())
        if (each.toObject()["code"] == code)
            found.append(each);
    return found;
}

} // namespace

class UnreadTest : public QObject {
    Q_OBJECT

private slots:
    void aReleaseThatIsNotRenderedIsUnread() {
        const Run run = runOnFault("plan operator/helmrelease-unnamed.yaml --max-monthly-cost 100 -o json");
        QCOMPARE(run.exit, 1);
        QCOMPARE(unreadOf(run), "HelmRelease/shop");
        QCOMPARE(run.json()["findings"][0]["code"].toString(), "not-rendered");
        QCOMPARE(run.err.count("warning:"), 1);
    }

    void everyGateFailsUnlessAllowed_data() {
        QTest::addColumn<QString>("gate");
        QTest::newRow("plan p.yaml") << "--fail-on-pending";
        QTest::newRow("outages p.yaml") << "--max-monthly-cost 100";
        QTest::newRow("compare p.yaml p.yaml") << "--max-monthly-cost 100";
        QTest::newRow("compare p.yaml --in us-east-1") << "--fail-on-pending";
        QTest::newRow("check p.yaml") << "--fail-on error";
        QTest::newRow("check ./p.yaml") << "--fail-on warning";
    }

    void everyGateFailsUnlessAllowed() {
        QFETCH(QString, gate);
        const Files files{{"p.yaml", faultInput("operator/helmrelease-unnamed.yaml")}};
        const QString command = QTest::currentDataTag();
        QCOMPARE(runWith(files, command).exit, 0);
        QCOMPARE(runWith(files, command + " " + gate + " --allow-unread HelmRelease/other").exit, 1);
        const Run allowed = runWith(files, command + " " + gate + " --allow-unread Helm*/sh?p");
        QCOMPARE(allowed.exit, 0);
        QVERIFY((allowed.out + allowed.err).contains("HelmRelease/shop"));
    }

    void whatAFolderLeavesUnread_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("unread");
        const auto row = [](const char* file, const QByteArray& text, const char* unread) {
            QTest::newRow(file) << text << unread;
        };
        row("main.tf", "resource \"kubernetes_job\" \"load\" {}\n", "kubernetes_job/load");
        row("vpc.tf", "resource \"aws_vpc\" \"main\" {}\n", "");
        row("chart/Chart.yaml", "name: c", "Chart/k/chart");
        row("app/kustomization.yaml", "resources: [gone.yaml]", "Kustomization/k/app");
        row("pool.yaml.tftpl", pool, "File/k/pool.yaml.tftpl");
        row("broken.yaml", deployment("name: half", 9) + "---\napiVersion: v1\nkind: [", "File/k/broken.yaml");
        row("bad-pool.yaml", bytes(poolText("bad", {}, "weight: heavy")), "File/k/bad-pool.yaml");
        row("argo.yaml", object("argoproj.io/v1alpha1", "Application", "name: a"), "Application/a");
        row("flux.yaml", object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "name: a"), "Kustomization/a");
        row("patch.yaml", object("apps/v1", "Deployment", "name: web", "spec: {replicas: 40}"), "Deployment/web");
        row("grafana.yaml", object("grafana.integreatly.org/v1beta1", "Grafana", "name: a"), "Grafana/a");
        row("harmless.yaml",
            object("s3.services.k8s.aws/v1alpha1", "Bucket", "name: a") + object("v1", "Service", "name: a") +
                object("operator.victoriametrics.com/v1beta1", "VMPodScrape", "name: a"),
            "");
    }

    void whatAFolderLeavesUnread() {
        QFETCH(QByteArray, text);
        QFETCH(QString, unread);
        const Run run = runWith({{"k/all.yaml", pool + web(2)}, {QString("k/") + QTest::currentDataTag(), text}},
                                "check k -o json");
        QCOMPARE(unreadOf(run), unread);
        QCOMPARE(run.json()["workloads"].toArray().size(), 1);
        QCOMPARE(run.json()["workloads"][0]["pods"].toInt(), 2);
    }

    void whatIsNamedOrIsAllThereIsIsRefused() {
        const Run state = runWith({{"s.json", R"({"terraform_version": "1.9", "resources": []})"}}, "plan s.json");
        QCOMPARE(state.exit, 2);
        QVERIFY2(state.err.contains("terraform show -json"), qPrintable(state.err));
        const QByteArray broken = "apiVersion: v1\nkind: [";
        QCOMPARE(runWith({{"a.yaml", pool}, {"b.yaml", broken}}, "plan a.yaml b.yaml").exit, 2);
        QCOMPARE(runWith({{"k/a.yaml", broken}, {"k/b.yaml", broken}}, "plan k").exit, 2);
    }

    void anUnknownKindThatRunsInTheDumpIsReadUntilItIsEdited() {
        const auto service = [](const QByteArray& metadata, const QByteArray& replicas) {
            return object("example.com/v1", "Widget", metadata, "spec: {min: " + replicas + "}");
        };
        const Files files{{"dump.yaml", service("name: m, uid: u", "1") +
                                            deployment("name: p, ownerReferences: [{kind: Widget, name: m}]", 1)},
                          {"same.yaml", service("name: m", "1")},
                          {"more.yaml", service("name: m", "4")}};
        QCOMPARE(unreadOf(runWith(files, "check dump.yaml same.yaml -o json")), "");
        QCOMPARE(unreadOf(runWith(files, "check dump.yaml more.yaml -o json")), "Widget/m");
    }

    void overlaysAreNeverMerged() {
        const Run fault = runOnFault("plan operator/overlays --render --max-monthly-cost 500");
        QCOMPARE(fault.exit, 2);
        QVERIFY(fault.err.contains("overlays/prod") && fault.err.contains("overlays/staging"));
    }

    void aComparisonLeadsWithUnreadSourcesThatDiffer() {
        const Files files{{"a/all.yaml", pool + release("n: 1, m: 2")},  {"a/c/Chart.yaml", "name: c"},
                          {"b/all.yaml", release("m: 2, n: 1") + pool},  {"b/c/Chart.yaml", "name: c"},
                          {"c/all.yaml", pool + release("n: 40, m: 2")}, {"c/c/Chart.yaml", "name: c"}};
        QVERIFY(runWith(files, "compare a b -o json").json()["unreadChanges"] == QJsonArray());
        QVERIFY(!runWith(files, "compare a c").out.contains("the same"));
        const QJsonArray changes = runWith(files, "compare a c -o json").json()["unreadChanges"].toArray();
        QCOMPARE(changes.size(), 1);
        QCOMPARE(changes[0]["change"].toString(), "edited");
    }

    void duplicatesAreSettledInAnyOrder_data() {
        QTest::addColumn<QByteArray>("loser");
        QTest::addColumn<QByteArray>("winner");
        QTest::addColumn<QString>("unread");
        const QByteArray pod = object("v1", "Pod", "name: p", "spec: {nodeName: n, containers: [{image: a}]}");
        QTest::newRow("a manifest") << deployment("name: web, uid: u", 9) << web(3) << "";
        QTest::newRow("over a dump") << web(9) + pod << deployment("name: web, uid: u", 3) << "";
        QTest::newRow("the newer") << deployment("name: web, resourceVersion: '9'", 9)
                                   << deployment("name: web, resourceVersion: '10'", 3) << "";
        QTest::newRow("equals") << web(3) << web(3) << "";
        QTest::newRow("rivals") << web(2) << web(3) << "Deployment/web";
    }

    void duplicatesAreSettledInAnyOrder() {
        QFETCH(QByteArray, loser);
        QFETCH(QByteArray, winner);
        QFETCH(QString, unread);
        for (const Files& files :
             {Files{{"k/a.yaml", loser}, {"k/b.yaml", winner}}, Files{{"k/a.yaml", winner}, {"k/b.yaml", loser}}}) {
            const Run run = runWith(files, "check k -o json");
            const QJsonArray workloads = run.json()["workloads"].toArray();
            QCOMPARE(std::count_if(workloads.begin(), workloads.end(),
                                   [](const QJsonValue& each) { return each["pods"] == 3; }),
                     1);
            QCOMPARE(unreadOf(run), unread);
            QCOMPARE(findingsOf(run, "duplicate-object").isEmpty(), unread.isEmpty());
        }
    }

    void whatIsLaidOverCounts() {
        const Files files{{"base.yaml", pool + web(9)}, {"over/web.yaml", web(3)}};
        for (const char* command : {"compare base.yaml --add over/", "compare base.yaml base.yaml --with ./over"}) {
            const Run run = runWith(files, command + QString(" --fail-on-pending -o json"));
            QCOMPARE(run.exit, 0);
            QCOMPARE(run.json()["after"]["placedPods"].toInt(), 3);
        }
        QCOMPARE(runWith(files, "check base.yaml over --bare -o json").json()["workloads"][0]["pods"].toInt(), 3);
    }

    void oneCauseIsOneFindingWithAllItsObjects() {
        QByteArray text;
        for (int index = 0; index < 30; ++index)
            text += deployment("name: d" + QByteArray::number(index), 1, "0") +
                    object("example.com/v1", "Kind" + QByteArray::number(index), "name: a");
        const Run run = runWith({{"p.yaml", text + bytes(poolText("bad", {}, "weight: 500"))}}, "plan p.yaml -o json");
        const QJsonArray lacking = findingsOf(run, "no-requests");
        QCOMPARE(lacking.size(), 1);
        QCOMPARE(lacking[0]["objects"].toArray().size(), 30);
        QCOMPARE(run.err.count("requests no CPU"), 1);
        QVERIFY(run.err.contains("default/d1\n") && run.err.contains("and 22 more"));
        QCOMPARE(run.err.count("is not understood"), 30);
        QVERIFY2(run.err.startsWith("error:"), qPrintable(run.err));
    }

    void readersFollowTheirControllers_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("from");
        QTest::addColumn<QByteArray>("to");
        QTest::addColumn<int>("pods");
        QTest::addColumn<int>("nodes"); // 0 for any
        QTest::addColumn<int>("gpus");
        QTest::addColumn<QString>("first");
        const auto row = [](const char* file, int pods, int nodes, int gpus, const char* first, const char* from = "#",
                            const char* to = "#") {
            QTest::addRow("%s %s", file, QByteArray(to).simplified().constData())
                << file << QByteArray(from) << QByteArray(to) << pods << nodes << gpus << first;
        };
        row("same-name-other-group", 2, 1, 0, "m6i.8xlarge");
        row("ray-cluster-label", 3, 1, 0, "");
        row("ray-cluster-label", 3, 0, 0, "", "ray.io/cluster: lab", "ray.io/identifier: lab-head");
        row("ray-default-replicas", 1, 1, 0, "");
        row("ray-default-replicas", 2, 0, 1, "", "maxReplicas: 4", "minReplicas: 1");
        row("ray-sidecar-submitter", 1, 1, 0, "m6i.xlarge");
        row("ray-sidecar-submitter", 1, 1, 0, "m6i.large", "Mode: SidecarMode", "Mode: HTTPMode");
        row("lws-group-key", 6, 2, 0, "");
        row("lws-group-key", 6, 2, 0, "", "/group-key]", "/group-index]");
        row("lws-subgroups", 8, 4, 0, "");
        row("lws-subgroups", 10, 4, 0, "", "size: 4", "size: 5");
        row("lws-subgroups", 8, 8, 0, "", "subGroupSize: 2", "subGroupSize: 1");
        row("spark-template-resources", 3, 2, 2, "");
        row("spark-template-resources", 3, 2, 2, "", "limits: {nvidia", "limits: {memory: 1Gi, nvidia");
        row("dstack-groups", 5, 0, 4, "");
        row("dstack-spot-default", 1, 1, 0, "on-demand");
        row("dstack-spot-default", 1, 1, 0, "spot", "commands:", "spot_policy: auto\ncommands:");
        row("dstack-spot-default", 2, 0, 0, "spot", "type: task",
            "type: service\ngroups: [{replicas: 2, spot_policy: spot}]");
        row("llmaz-claim-annotation", 1, 1, 1, "g5.xlarge");
        row("llmaz-claim-annotation", 1, 1, 1, "g5.xlarge", "flavors: a10g}", "flavors: 'a10g,l4'}");
    }

    void readersFollowTheirControllers() {
        QFETCH(QString, file);
        QFETCH(QByteArray, from);
        QFETCH(QByteArray, to);
        QFETCH(int, nodes);
        QFETCH(QString, first);
        QByteArray text = faultInput("outside/" + file + ".yaml");
        QVERIFY(text.contains(from));
        const QJsonDocument plan = runOnFault("plan - --bare -o json", text.replace(from, to)).json();
        QTEST(plan["summary"]["placedPods"].toInt(), "pods");
        QCOMPARE(plan["summary"]["pendingPods"].toInt(), 0);
        QVERIFY2(nodes == 0 || plan["summary"]["nodes"] == nodes,
                 plan["summary"].toObject()["nodes"].toVariant().toByteArray());
        int gpus = 0;
        for (const auto& node : plan["nodes"].toArray())
            gpus += node.toObject()["podRequests"].toObject()["nvidia.com/gpu"].toInt();
        QTEST(gpus, "gpus");
        QVERIFY(first.isEmpty() || plan["nodes"][0]["instanceType"] == first ||
                plan["nodes"][0]["capacityType"] == first);
    }
};

QTEST_GUILESS_MAIN(UnreadTest)
#include "unread_test.moc"
