// Where Cutlist must behave as kubectl, an API server and the AWS CLI do. Every server here is the test's own.
#include "answers/checked_export.h"
#include "formats/input/loader.h"
#include "formats/input/read_project.h"
#include "formats/text/yaml_writer.h"
#include "remote/aws/aws_account.h"
#include "remote/cluster/client.h"
#include "remote/cluster/kubeconfig.h"
#include "remote/proxy.h"
#include "report/cluster_reports.h"
#include "support/cluster_fixture.h"
#include "support/command.h"
#include "support/fake_cluster.h"

#include <QProcess>
#include <QTemporaryDir>

#include <algorithm>
#include <filesystem>

using namespace cutlist;
using namespace cutlist::test;
using MaybeReply = std::optional<Reply>;

namespace {

/// Reaches only loopback, and never waits.
struct Impatient : HttpTransport {
    HttpResponse send(const HttpRequest& request, const Control& control) override {
        if (!request.url.starts_with("http://127.0.0.1:"))
            throw std::logic_error("a request left for " + request.url);
        return real->send(request, control);
    }
    void pause(std::chrono::milliseconds duration, const Control&) override { waited += duration; }

    std::unique_ptr<HttpTransport> real = makeHttpTransport();
    std::chrono::milliseconds waited{};
};

/// Answers from memory, so that nothing is connected to.
struct Recorder : HttpTransport {
    HttpResponse send(const HttpRequest& request, const Control&) override {
        last = request;
        return {200, {}, "{}"};
    }
    HttpRequest last;
};

struct Stage {
    explicit Stage(const std::string& yaml = runningYaml(), const std::string& ns = "default")
        : cluster(yaml), client({.context = "fake", .server = cluster.url(), .ns = ns}, transport) {}

    std::string path(const char* name = "") const { return folder.filePath(name).toStdString(); }
    ApplyResult apply(const Preview& seen) { return applyPreview(client, seen, {.recordFolder = path(), .wait = {}}); }
    void fail(const std::string& ending, const Reply& reply, int times = 1000) {
        cluster.setFault([=](const ReceivedRequest& request) mutable {
            return request.path().ends_with(ending) && times-- > 0 ? MaybeReply(reply) : std::nullopt;
        });
    }
    QStringList command(const QStringList& arguments) const {
        writeFile(path("config"), cluster.kubeconfig());
        return QStringList{"cluster"} + arguments + QStringList{"--kubeconfig", folder.filePath("config")};
    }
    Run run(const QStringList& arguments) const { return runIn(folder.path(), command(arguments)); }

    QTemporaryDir folder;
    FakeCluster cluster;
    std::shared_ptr<Impatient> transport = std::make_shared<Impatient>();
    ClusterClient client;
};

Value parsed(const std::string& yaml) {
    return loadDocuments(sourceFromText("object.yaml", yaml)).at(0);
}

std::string gpuProject() {
    return readFile(sourcePath("resources/examples/llm-fallback.yaml"));
}

std::string llm(const std::string& metadata, const std::string& gpus, const std::string& more = {}) {
    return "---\n{apiVersion: apps/v1, kind: Deployment, metadata: {name: llm, " + metadata +
           "}, spec: {template: {spec: {" + more +
           "containers: [{name: llm, image: a, resources: {limits: {nvidia.com/gpu: '" + gpus + "'}}}]}}}}\n";
}

std::string owning(const std::string& manager, const std::string& container, const std::string& pod = {}) {
    return "{manager: " + manager + ", operation: Apply, fieldsV1: {'f:spec': {'f:template': {'f:spec': {" + pod +
           R"('f:containers': {'k:{"name":"llm"}': {'.': {}, 'f:name': {}, )" + container + "}}}}}}}";
}

const std::string gpuField = "'f:resources': {'f:limits': {'f:nvidia.com/gpu': {}}}";

std::string withSecrets(const std::string& word) {
    return replaced(replaced(poolsYaml(), "  role: nodes\n",
                             "  role: nodes\n  userData: \"#!/bin/sh\\n" + word + "1 <" + word +
                                 "2>\\n\"\n  tags: {key: " + word + "3}\n  future: [{key: " + word + "4}]\n"),
                    "{name: general}", "{name: general, annotations: {hook: " + word + "5}}");
}

} // namespace

class OutsideServicesTest : public QObject {
    Q_OBJECT

private slots:
    void writesWhateverBecomesOfTheListings() {
        const std::vector<std::pair<const char*, Reply>> faults{{"/pods", FakeCluster::refusal(504, "timeout")},
                                                                {"/cronjobs", FakeCluster::refusal(500, "etcd")},
                                                                {"/nodes", {429, "", {{"Retry-After", "60"}}}},
                                                                {"/nodepools", {.fault = Reply::Fault::HangUp}},
                                                                {"/deployments", {200, "<html>"}},
                                                                {"/jobs", FakeCluster::refusal(401, "no")}};
        for (const auto& [list, reply] : faults) {
            Stage stage;
            const auto limit = [&] {
                return stage.cluster.find("NodePool", "general")["spec"]["limits"]["cpu"].text();
            };
            stage.fail(list, reply);
            stage.apply(previewApply(stage.client, projectOf(replaced(poolsYaml(), "64", "8"))));
            QCOMPARE(limit(), "8");
            const Preview rollback = previewRollback(stage.client, stage.path());
            QVERIFY(!rollback.impact.running);
            QCOMPARE(rollback.findings.back().code, "impact-unknown");
            QCOMPARE(stage.apply(rollback).failure, "");
            QCOMPARE(limit(), "64");
            QVERIFY(stage.transport->waited < std::chrono::seconds(10));
        }
    }

    void sendsOnlyTheTermsThatChange() {
        const auto sent = [](const std::string& wanted, const std::string& live) {
            return writeFlowYaml(termsToSend(parsed(wanted), parsed(live))["spec"]["template"]["spec"]);
        };
        const std::string deployed = "managedFields: [" + owning("deployer", gpuField) + "]";
        const std::string selector = "nodeSelector: {a: b}, ";
        QCOMPARE(sent(llm("", "1", selector), llm(deployed, "1")), "{nodeSelector: {a: b}}");
        QVERIFY(sent(llm("", "2", selector), llm(deployed, "1", selector)).starts_with("{containers:"));
        const auto requesting = [](const std::string& gpus) {
            return replaced(llm("", gpus), "limits:", "requests: {nvidia.com/gpu: '" + gpus + "'}, limits:");
        };
        QCOMPARE(sent(requesting("2"), llm(deployed, "1")), sent(llm("", "2"), llm(deployed, "1")));
        VERIFY_MENTIONS(sent(requesting("2"), requesting("1")), "requests");
        // Left out, a count that is ours alone would be deleted.
        VERIFY_MENTIONS(sent(llm("", "1"), llm("managedFields: [" + owning("cutlist", gpuField) + "]", "1")), "gpu");
    }

    void givesAContainerBack() {
        const std::string selector = "nodeSelector: {a: b}, ";
        const std::string selects = "'f:nodeSelector': {}, ";
        const Value deployer = parsed(owning("deployer", gpuField, selects));
        const Value owners =
            termOwnersOf(parsed(llm("managedFields: [" + writeJson(deployer, 0) + "]", "1", selector)));
        const Value written =
            parsed(llm("managedFields: [" + owning("deployer", "") + ", " + owning("cutlist", gpuField, selects) + "]",
                       "2", selector));

        QVERIFY(releasedFields(written, owners, Release::AllTerms) == Value::list({deployer}));
        const Value applied = releasedFields(written, owners, Release::Devices);
        QVERIFY(applied.at({0}) == parsed(owning("deployer", gpuField)));
        QVERIFY(applied.at({1, "fieldsV1", "f:spec", "f:template", "f:spec"}) == parsed("{" + selects + "}"));
        const std::string added = writeJson(releasedFields(written, {}, Release::Devices).at({1}));
        QVERIFY(added.find("gpu") != std::string::npos && added.find("f:name") == std::string::npos);
    }

    void aWorkloadWithoutANamespaceGoesToTheContexts() {
        const std::string unstated = replaced(gpuProject(), "  name: llm\n  namespace: default\n", "  name: llm\n");
        for (const auto& [project, ns] : {std::pair{unstated, "staging"}, {gpuProject(), "default"}}) {
            Stage stage(llm("namespace: default", "1") + llm("namespace: staging", "1"), "staging");
            const Preview preview = previewApply(stage.client, projectOf(project), {.workloads = true});
            QCOMPARE(preview.objects.back().id.ns, ns);
            QCOMPARE(preview.objects.back().sent["metadata"]["namespace"].text(), ns);
            stage.apply(preview);
            QCOMPARE(stage.cluster.writes().back(), std::string("/apis/apps/v1/namespaces/") + ns + "/deployments/llm");
            QCOMPARE(previewRollback(stage.client, stage.path()).objects.back().id.ns, ns);
        }
    }

    void retriesAReadThatIsCutOffButNoWrite() {
        for (const auto fault : {Reply::Fault::HangUp, Reply::Fault::CutOff}) {
            Stage stage;
            stage.fail("/pods", {200, R"({"items": []})", {}, fault}, 3);
            VERIFY_MENTIONS(importCluster(stage.client).text, "kind: Pod\n");
            const LoopbackServer server({{200, "{}", {}, fault}});
            ClusterClient client({.server = server.url()}, stage.transport);
            QVERIFY_THROWS_EXCEPTION(RemoteError, client.apply("/a", Value::map(), {.dryRun = false}, {}));
            QCOMPARE(server.requests().size(), 1U);
        }
    }

    void showsNoValueThatPlanningDoesNotRead() {
        for (const std::string& live : {withSecrets("plantedOld"), std::string()}) {
            Stage stage(live);
            const Preview preview = previewApply(stage.client, projectOf(withSecrets("plantedNew")));
            const report::Report applied = report::applyReport(preview, stage.apply(preview));
            const report::Report back = report::previewReport(previewRollback(stage.client, stage.path()));
            using enum report::Format;
            for (const report::Report& shown : {report::previewReport(preview), applied, back})
                for (const report::Format format : {Table, Json, Csv, Markdown, Html})
                    QVERIFY(report::render(shown, format).find("planted") == std::string::npos);
            VERIFY_MENTIONS(report::render(report::previewReport(preview), Markdown), "userData");
            VERIFY_MENTIONS(stage.cluster.find("EC2NodeClass", "default")["spec"]["userData"].text(), "plantedNew1");
        }
    }

    void hidesWhatAServerQuotesOfAnObject() {
        Stage stage(withSecrets("plantedOld"));
        stage.cluster.setFault([&](const ReceivedRequest& request) {
            const std::string live = writeJson(stage.cluster.find("EC2NodeClass", "default")["spec"], 0);
            Reply reply = FakeCluster::refusal(422, "webhook denied " + request.body + " over " + live);
            reply.headers = {{"Warning", "299 - \"plantedOld3 is odd\""}};
            return request.method == "PATCH" ? MaybeReply(reply) : std::nullopt;
        });
        const std::string said =
            messageOf<RemoteError>([&] { previewApply(stage.client, projectOf(withSecrets("plantedNew"))); });
        VERIFY_MENTIONS(said, "webhook denied");
        VERIFY_MENTIONS(said, "al2023@latest");
        QVERIFY2(said.find("planted") == std::string::npos, said.c_str());
        QCOMPARE(stage.client.takeWarnings().at(0).message, "the server warns: *** is odd");
    }

    void anImportIsPrivate() {
        using std::filesystem::perms;
        const Stage stage(withSecrets("planted"));
        for (const char* name : {"old.yaml", "redirected.yaml"}) {
            writeFile(stage.path(name), "old");
            std::filesystem::permissions(stage.path(name), perms::all);
        }
        QCOMPARE(stage.run({"import", "--to", "new.yaml"}).exit, 0);
        QCOMPARE(stage.run({"import", "--to", "old.yaml"}).exit, 0);
        QProcess redirected;
        redirected.setStandardOutputFile(stage.folder.filePath("redirected.yaml"));
        redirected.start(QString::fromStdString(buildPath("bin/cutlist")), stage.command({"import"}));
        QVERIFY(redirected.waitForFinished());
        for (const char* name : {"new.yaml", "old.yaml", "redirected.yaml"}) {
            VERIFY_MENTIONS(readFile(stage.path(name)), "planted1");
            QCOMPARE(std::filesystem::status(stage.path(name)).permissions(), perms::owner_read | perms::owner_write);
        }
    }

    void aKindThatWasNotListedIsUnread_data() {
        QTest::addColumn<QString>("list");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("unread");
        QTest::newRow("refused") << "/cronjobs" << 403 << "CronJob";
        QTest::newRow("failed") << "/rayclusters" << 500 << "RayCluster";
        QTest::newRow("daemons") << "/daemonsets" << 504 << "DaemonSet";
        QTest::newRow("runs no pods") << "/storageclasses" << 403 << "";
    }

    void aKindThatWasNotListedIsUnread() {
        QFETCH(QString, list);
        QFETCH(int, status);
        QFETCH(QString, unread);
        Stage stage;
        stage.fail(list.toStdString(), FakeCluster::refusal(status, "planted"));
        QCOMPARE(stage.run({"import", "--to", "cluster.yaml"}).exit, 0);
        QVERIFY(readFile(stage.path("cluster.yaml")).find("planted") == std::string::npos);
        const Run plan = runIn(stage.folder.path(), {"plan", "cluster.yaml", "--fail-on-pending", "-o", "json"});
        QCOMPARE(plan.json()["unread"][0]["kind"].toString(), unread);
        QCOMPARE(plan.exit, unread.isEmpty() ? 0 : 1);
    }

    void anImportPlansAsItsObjectsDo() {
        for (const char* name :
             {"subnet-zones", "image-architecture", "autoscaler-minimum", "dynamic-resource-claims"}) {
            const std::string yaml = faultInput(QString("outside/%1.yaml").arg(name)).toStdString();
            Stage stage(yaml);
            std::vector<Value> objects = loadDocuments(sourceFromText("input.yaml", yaml));
            std::erase_if(objects, [](const Value& each) {
                return !findResource(each["apiVersion"].text(), each["kind"].text());
            });
            const auto plan = [&](const std::string& text) {
                return runIn(stage.folder.path(), {"plan", "-", "-o", "json"}, QByteArray::fromStdString(text)).json();
            };
            const QJsonDocument direct = plan(writeYamlDocuments(objects));
            const QJsonDocument imported = plan(importCluster(stage.client).text);
            QVERIFY(direct["nodes"].isArray());
            QCOMPARE(imported["nodes"], direct["nodes"]);
            QCOMPARE(imported["unscheduled"], direct["unscheduled"]);
        }
    }

    void importsCapacityBuffers() {
        Stage stage(poolsYaml() + "---\n{apiVersion: v1, kind: PodTemplate, metadata: {name: a}, template: {spec: "
                                  "{containers: [{name: a, image: a, resources: {requests: {cpu: 1}}}]}}}\n"
                                  "---\n{apiVersion: autoscaling.x-k8s.io/v1beta1, kind: CapacityBuffer, "
                                  "metadata: {name: spare}, spec: {podTemplateRef: {name: a}, limits: {cpu: 4}}}");
        QCOMPARE(readProject(projectOf(importCluster(stage.client).text)).buffers.at(0).pods, 4);
    }

    void anAutoModePoolIsExportedWithoutItsOwnLabel() {
        const std::string pool =
            replaced(replaced(poolsYaml().substr(0, poolsYaml().find("---")), "EC2NodeClass", "NodeClass"),
                     "karpenter.k8s.aws", "eks.amazonaws.com");
        const std::string list = "---\n{apiVersion: cutlist/v1, kind: GPUPreference, metadata: {name: list}, spec: "
                                 "{strategy: WeightedNodePools, workloads: [llm], choices: [{gpu: l4}]}}\n";
        const std::string text = exportText(exportProject(projectOf(pool + list + llm("", "1"))));
        VERIFY_MENTIONS(text, "name: list-l4");
        QVERIFY2(text.find("compute-type") == std::string::npos, text.c_str());
    }

    void aProxyHasItsSchemesPort() {
        QCOMPARE(proxyPortOf("http://user:word@proxy.invalid"), 80);
        QCOMPARE(proxyPortOf("proxy.invalid"), 80);
        QCOMPARE(proxyPortOf("proxy.invalid:3128"), 3128);
        QCOMPARE(proxyPortOf("https://proxy.invalid"), 443);
        QCOMPARE(proxyPortOf("socks5h://proxy.invalid"), 1080);
    }

    void aProxyThatRefusesIsNamedAndNotRetried() {
        const LoopbackServer proxy({Reply{407}});
        ClusterClient client({.server = replaced(proxy.url(), "http", "https"), .proxy = proxy.url()});
        VERIFY_MENTIONS(messageOf<RemoteError>([&] { client.get("/apis", {}); }), "the proxy refuses (407)");
        QCOMPARE(proxy.requests().size(), 1U);
    }

    void aPodUsesItsServiceAccount() {
        const QTemporaryDir folder;
        const std::string account = folder.path().toStdString();
        Environment pod{{"KUBERNETES_SERVICE_HOST", "::1"}, {"KUBERNETES_SERVICE_PORT", "1"}, {"HOME", account}};
        VERIFY_MENTIONS(messageOf<InputError>([&] { Kubeconfig({}, pod, account); }), "no kubeconfig was found");
        for (const auto& [name, text] : {std::pair{"/token", "abc\n"}, {"/ca.crt", "PEM"}, {"/namespace", "jobs\n"}})
            writeFile(account + name, text);
        const auto sent = std::make_shared<Recorder>();
        ClusterClient client(Kubeconfig({}, pod, account).access({}), sent);
        client.get("/apis", {});
        QCOMPARE(sent->last.url, "https://[::1]:1/apis");
        QCOMPARE(sent->last.headers.back().value, "Bearer abc");
        QCOMPARE(sent->last.tls.authority, "PEM");
        QCOMPARE(client.access().ns, "jobs");

        pod["KUBECONFIG"] = account + "/config";
        pod["POD_NAMESPACE"] = "mine";
        writeFile(pod["KUBECONFIG"], "contexts: [{name: a, context: {cluster: c, user: u}},\n"
                                     "           {name: b, context: {cluster: c, namespace: staging}}]\n"
                                     "clusters: [{name: c, cluster: {server: 'https://127.0.0.1:1'}}]\n"
                                     "users: [{name: u, user: {tokenFile: absent, token: spare}}]\n");
        QCOMPARE(Kubeconfig({}, pod, account).access("b").ns, "staging");
        ClusterClient configured(Kubeconfig({}, pod, account).access("a"), sent);
        QCOMPARE(configured.access().ns, "mine");
        configured.get("/apis", {});
        QCOMPARE(sent->last.headers.back().value, "Bearer spare");
    }

    void choosesAwsAddressesAsTheCliDoes() {
        const QTemporaryDir folder;
        const std::string config = folder.filePath("config").toStdString();
        writeFile(config, "[profile local]\nendpoint_url = http://all.invalid\nservices = mine\n"
                          "[services mine]\nec2 =\n  endpoint_url = http://ec2.invalid\n"
                          "[profile strict]\n# use_fips_endpoint = false\nuse_fips_endpoint=true\n"
                          "[profile broken]\nservices = absent\n");
        const auto urls = [&](const char* region, Environment environment, const char* profile = "") {
            environment["AWS_CONFIG_FILE"] = config;
            const AwsSettings settings(profile, environment);
            return settings.ec2(region).url + " " + settings.pricing(region).url;
        };
        QCOMPARE(urls("eu-west-1", {}),
                 "https://ec2.eu-west-1.amazonaws.com/ https://api.pricing.eu-central-1.amazonaws.com/");
        QCOMPARE(urls("eu-isoe-west-1", {}),
                 "https://ec2.eu-isoe-west-1.cloud.adc-e.uk/ https://api.pricing.eu-isoe-west-1.cloud.adc-e.uk/");
        VERIFY_MENTIONS(urls("us-isob-east-1", {}), "ec2.us-isob-east-1.sc2s.sgov.gov");
        VERIFY_MENTIONS(urls("us-west-2", {}, "strict"), "ec2-fips.us-west-2.amazonaws.com");
        VERIFY_MENTIONS(urls("us-west-2", {{"AWS_USE_FIPS_ENDPOINT", "false"}}, "strict"), "ec2.us-west-2");
        VERIFY_MENTIONS(urls("us-gov-west-1", {}, "strict"), "ec2.us-gov-west-1.amazonaws.com");
        VERIFY_MENTIONS(urls("us-west-2", {{"AWS_USE_DUALSTACK_ENDPOINT", "True"}}), "ec2.us-west-2.api.aws");
        QCOMPARE(urls("us-west-2", {{"AWS_PROFILE", "local"}}), "http://ec2.invalid/ http://all.invalid/");
        QCOMPARE(urls("us-west-2", {{"AWS_ENDPOINT_URL", "http://a.invalid"}}, "local"),
                 "http://a.invalid/ http://a.invalid/");
        QCOMPARE(urls("us-west-2",
                      {{"AWS_ENDPOINT_URL", "http://a.invalid"}, {"AWS_IGNORE_CONFIGURED_ENDPOINT_URLS", "true"}},
                      "local"),
                 urls("us-west-2", {}));
        VERIFY_MENTIONS(messageOf<InputError>([&] { urls("us-west-2", {}, "broken"); }), "[services absent]");
    }

    void trustsTheAwsBundle() {
        const QTemporaryDir folder;
        const Environment environment{{"AWS_CA_BUNDLE", folder.filePath("ca.pem").toStdString()}};
        const AwsSettings settings({}, environment);
        VERIFY_MENTIONS(messageOf<InputError>([&] { settings.authority(); }), "check AWS_CA_BUNDLE");
        writeFile(environment.begin()->second, "-----BEGIN CERTIFICATE-----");
        Recorder sent;
        const AwsCaller caller(sent, environment, {});
        QVERIFY_THROWS_EXCEPTION(RemoteError, AwsAccount(caller, {}, "us-east-1", settings).zones());
        QCOMPARE(sent.last.tls.authority, "-----BEGIN CERTIFICATE-----");
    }
};

QTEST_GUILESS_MAIN(OutsideServicesTest)
#include "outside_services_test.moc"
