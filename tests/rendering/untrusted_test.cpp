// The ways out of a repository. Each leads only to a server, a file or a stand-in program of the test's own.
#include "formats/rendering/kustomize_fields.h"
#include "rendering/sandbox.h"
#include "support/loopback_server.h"

using namespace cutlist;
using namespace cutlist::test;

namespace {

/// A sandbox with a server, and with `git` and `trap` as programs that leave a mark.
struct Watched : Sandbox {
    Watched() {
        for (const char* program : {"git", "trap"})
            install(program, "touch " + at("ran") + "; exit 1");
        write(chartFiles("web", "web"));
        write(chartFiles("../outside/chart", "stolen"));
        write({{"app/api.yaml", deployment("api")},
               {"../outside/kustomization.yaml", "resources: [stolen.yaml]"},
               {"../outside/stolen.yaml", deployment("stolen")},
               {"../outside/values.yaml", "replicas: 666"},
               {"../outside/number", "666"}});
    }

    /// Fills in URL, HOST, OUTSIDE and TRAP.
    std::string filled(QString text) const {
        text.replace("URL", server.url().c_str()).replace("HOST", server.url().substr(7).c_str());
        return text.replace("OUTSIDE", at("outside").c_str()).replace("TRAP", at("bin/trap").c_str()).toStdString();
    }

    /// The summary, after whatever got out.
    QString outcome(const Rendered& rendered) const {
        return QString(server.requests().empty() ? "" : "FETCHED ") +
               (std::filesystem::exists(at("ran")) ? "RAN " : "") + summary(rendered);
    }

    Rendered helmfile(const std::string& name) const {
        const Renderer allowed = renderer(true);
        const HelmfileListing listing = allowed.helmfileReleases({in(name)});
        return listing.failure ? Rendered{.omissions = {*listing.failure}}
                               : allowed.helmfileRelease({in(name)}, listing.releases.at(0));
    }

    LoopbackServer server{std::vector<Reply>{{200, deployment("fetched")}}};
};

} // namespace

class UntrustedTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        NEEDS_PROGRAM("helm");
        NEEDS_PROGRAM("kustomize");
    }

    void kustomizeStaysInside_data() {
        QTest::addColumn<QString>("fields");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* fields, const char* expected) { QTest::newRow(fields) << fields << expected; };
        for (const char* entry :
             {"URL/a.yaml", "URL/team/repo.git//base", "ssh://git@HOST/team/repo", "git::URL/team/repo"})
            row(qPrintable(QString("bases: ['%1']").arg(entry)), "api=1 | *is remote; run with --render*");
        row("bases: ['file://OUTSIDE']", "api=1 | *another repository*");
        row("components: ['URL/team/repo.git']", "api=1 | *is remote*");
        row("ReSources: ['URL/a.yaml']", "api=1 | *is remote*");
        for (const char* fields :
             {"patches: [{path: 'URL/a'}]", "Patches: [{PATH: 'URL/a'}]", "patchesStrategicMerge: ['URL/a']",
              "patchesJson6902: [{path: 'URL/a', target: {name: api}}]", "replacements: [{path: 'URL/a'}]",
              "crds: ['URL/a']", "configurations: ['URL/a']", "openapi: {path: 'URL/a'}",
              "configMapGenerator: [{name: a, files: ['k=URL/a']}]", "configMapGenerator: [{name: a, envs: ['URL/a']}]",
              "transformers: ['URL/a']", "generators: ['URL/a']", "validators: ['URL/a']",
              "transformers: ['{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, path: \"URL/a\"}']"})
            row(fields, "| *is remote*");
        row("generators: ['{apiVersion: builtin, kind: ConfigMapGenerator, metadata: {name: a}, files: [\"URL/a\"]}']",
            "| *is remote*");
        row("secretGenerator: [{name: a, files: ['URL/a', OUTSIDE/number]}]", "api=1");
        row("helmCharts: [{name: a, repo: 'URL', version: 1.0.0}]", "api=1 | *not in the chart cache*");
        row("helmGlobals: {chartHome: ..}\nhelmCharts: [{name: web, valuesFile: 'URL/a'}]", "api=1 | *");
        row("generators: [plugin.yaml]", "api=1 | the kustomize plug-in Trap is never run*");
        for (const char* entry : {"../../outside", "OUTSIDE/stolen.yaml", "link", "link/stolen.yaml"})
            row(qPrintable(QString("bases: ['%1']").arg(entry)),
                "api=1 | *does not lead to a file within the repository*");
        row("configMapGenerator: [{name: a, files: [link/number]}]",
            "| *does not lead to a file within the repository*");
        row("bases: [.]", "api=1 | app includes itself*");
    }

    void kustomizeStaysInside() {
        QFETCH(QString, fields);
        QFETCH(QString, expected);
        const Watched watched;
        watched.write({{"app/kustomization.yaml", "resources: [api.yaml]\n" + watched.filled(fields)},
                       {"app/plugin.yaml",
                        watched.filled("apiVersion: example.com/v1\nkind: Trap\nmetadata:\n  name: a\n  annotations:\n"
                                       "    config.kubernetes.io/function: 'exec: {path: TRAP}'")}});
        std::filesystem::create_symlink(watched.at("outside"), watched.in("app/link"));
        const std::string before = watched.contentOf("repository");
        COMPARE_GLOB(watched.outcome(watched.renderer().kustomization({watched.in("app")})), expected);
        QCOMPARE(watched.contentOf("repository"), before);
    }

    void knowsTheFormsThatKustomizeFetches() {
        for (const char* entry :
             {"github.com/team/repo", "GitHub.com:team/repo", "git@example.com:team/repo", "HTTPS://example.com/a"})
            QVERIFY2(isRemoteEntry(entry), entry);
        for (const char* entry : {"../base", "github.com.yaml", "./git@example.com"})
            QVERIFY2(!isRemoteEntry(entry), entry);
    }

    void aUrlWinsOverAFolderOfItsName() {
        const Watched watched;
        watched.write({{"app/kustomization.yaml", watched.filled("resources: [api.yaml, 'URL/a.yaml']")},
                       {watched.filled("app/URL/a.yaml"), deployment("decoy")}});
        COMPARE_GLOB(watched.outcome(watched.renderer().kustomization({watched.in("app")})), "api=1 | *is remote*");
        QCOMPARE(watched.outcome(watched.renderer(true).kustomization({watched.in("app")})), "FETCHED api=1 fetched=1");
    }

    void runsNoPlugInEvenWhenAllowedToFetch() {
        const Watched watched;
        watched.write(
            {{"app/kustomization.yaml",
              watched.filled(
                  "resources: [api.yaml]\ntransformers:\n- |\n  apiVersion: example.com/v1\n  kind: Trap\n"
                  "  metadata: {name: a, annotations: {config.kubernetes.io/function: 'exec: {path: TRAP}'}}")}});
        COMPARE_GLOB(watched.outcome(watched.renderer(true).kustomization({watched.in("app")})), "api=1 | *never run*");
    }

    void helmFollowsNoLinkOut() {
        const Watched watched;
        const auto outcome = [&](const ChartRequest& request) {
            return watched.outcome(watched.renderer().chart(request));
        };
        const char* refusal = "| *does not lead to a file within the repository*";
        COMPARE_GLOB(outcome({watched.in("../outside/chart"), "a"}), refusal);
        COMPARE_GLOB(outcome({watched.in("web"), "a", "n", {watched.in("../outside/values.yaml")}}), refusal);
        std::filesystem::create_symlink("../../app/api.yaml", watched.in("web/templates/inside.yaml"));
        QCOMPARE(outcome({watched.in("web"), "a"}), "a-web=2 api=1");
        std::filesystem::create_symlink(watched.at("outside/stolen.yaml"), watched.in("web/templates/outside.yaml"));
        COMPARE_GLOB(outcome({watched.in("web"), "a"}), refusal);
    }

    void helmFetchesNoSchema() {
        const Watched watched;
        watched.write({{"web/values.schema.json", watched.filled(R"({"$ref": "URL/schema.json"})")}});
        QVERIFY(runProcess({"tar", {"-czf", watched.in("web.tgz").string(), "-C", watched.at("repository"), "web"}})
                    .succeeded());
        for (const char* chart : {"web", "web.tgz"})
            QCOMPARE(watched.outcome(watched.renderer().chart({watched.in(chart), "a"})), "a-web=2");

        watched.install(
            "helm",
            "case $* in *--skip-schema*) echo 'Error: unknown flag: --skip-schema-validation' >&2; exit 1; esac\n"
            "exec " +
                watched.real("helm") + " \"$@\"");
        QCOMPARE(watched.outcome(watched.renderer().chart({watched.in("web"), "a"})), "a-web=2");
        COMPARE_GLOB(watched.outcome(watched.renderer().chart({watched.in("web.tgz"), "a"})),
                     "| *install Helm 3.16 or later");
    }

    void helmTakesNoUrlOrOptionForAName() {
        const Watched watched;
        const std::filesystem::path url = watched.filled("URL/a.tgz");
        for (const ChartRequest& request :
             {ChartRequest{url, "a"}, ChartRequest{watched.in("web"), "a", "n", {url}},
              ChartRequest{watched.in("web"), watched.filled("--post-renderer=TRAP")},
              ChartRequest{RemoteChart{watched.server.url(), "--repo=x", "1.0.0"}, "a"},
              ChartRequest{RemoteChart{watched.server.url(), "../../x", "1.0.0"}, "a"},
              ChartRequest{RemoteChart{watched.filled("file://OUTSIDE"), "chart", "1.0.0"}, "a"}})
            COMPARE_GLOB(watched.outcome(watched.renderer(true).chart(request)), "| *");
    }

    void templatesSeeNoClusterNameServerOrEnvironment() {
        const Watched watched;
        watched.write({{"../home/.kube/config",
                        watched.filled("{apiVersion: v1, kind: Config, current-context: a, contexts: [{name: a, "
                                       "context: {cluster: a}}], clusters: [{name: a, cluster: {server: 'URL'}}]}")},
                       {"web/templates/app.yaml", deployment("a{{ getHostByName \"localhost\" }}",
                                                             "{{ len (lookup \"v1\" \"Secret\" \"\" \"\") }}")}});
        qputenv("KUBECONFIG", watched.at("home/.kube/config").c_str());
        QCOMPARE(watched.outcome(watched.renderer(true).chart({watched.in("web"), "a"})), "a=0");
        watched.write({{"web/templates/app.yaml", deployment("a", "{{ env \"HOME\" }}")}});
        COMPARE_GLOB(watched.outcome(watched.renderer(true).chart({watched.in("web"), "a"})),
                     "| *\"env\" not defined*");
    }

    void noProgramGetsAKubeconfigOrTheUsersVariables() {
        const Watched watched;
        watched.write({{"../home/.kube/config", "mine"},
                       {"helmfile.yaml", "releases: []"},
                       {"app/kustomization.yaml", watched.filled("resources: ['URL/a.yaml']")}});
        qputenv("KUBECONFIG", watched.at("home/.kube/config").c_str());
        qputenv("AWS_SECRET_ACCESS_KEY", "mine");
        for (const std::string program : {"helm", "kustomize", "helmfile"})
            watched.install(
                program,
                "[ -f \"$KUBECONFIG\" ] && [ ! -s \"$KUBECONFIG\" ] && [ ! -e \"$HOME/.kube\" ] && seen=nothing\n"
                "echo \"" +
                    program + " $seen$AWS_SECRET_ACCESS_KEY$HELM_KUBEAPISERVER $HELM_NO_PLUGINS\" >> " +
                    watched.at("seen") + "; exit 1");
        const Renderer renderer = watched.renderer(true);
        renderer.chart({watched.in("web"), "a"});
        renderer.chart({RemoteChart{watched.server.url(), "shop", "1.0.0"}, "a"});
        renderer.kustomization({watched.in("app")});
        renderer.helmfileReleases({watched.in("helmfile.yaml"),
                                   "default",
                                   {{"KUBECONFIG", watched.at("home/.kube/config")},
                                    {"HOME", watched.at("home")},
                                    {"HELM_KUBEAPISERVER", watched.server.url()}}});
        QCOMPARE(readFile(watched.at("seen")),
                 "helm nothing 1\nhelm nothing 1\nkustomize nothing 1\nhelmfile nothing 1\n");
    }

    void anOfflineProgramHasNoNetworkWhereLinuxAllowsThat() {
        const Watched watched;
        const std::string unshare = watched.real("unshare");
        if (unshare.empty() || !runProcess({unshare, {"-rn", "sh", "-c", ":"}}).succeeded())
            QSKIP("this system makes no network namespaces");
        std::filesystem::create_symlink(unshare, watched.at("bin/unshare"));
        watched.write({{"../outside/kustomization.yaml", watched.filled("resources: ['URL/a.yaml']")}});
        watched.install("helm", "exec kustomize build " + watched.at("outside"));
        COMPARE_GLOB(watched.outcome(watched.renderer().chart({watched.in("web"), "a"})), "| helm failed*");
    }

    void helmfileRunsNothing_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        const QString release = "releases:\n- name: a\n  chart: ./web\n";
        const QString hooks = "hooks:\n  - events: [prepare]\n    command: TRAP\n";
        const auto row = [](const char* title, const QString& text, const char* expected) {
            QTest::newRow(title) << (text.contains("{{") ? "helmfile.yaml.gotmpl" : "helmfile.yaml") << text
                                 << expected;
        };
        row("hooks", hooks + release + "  " + hooks + "  postRenderer: TRAP\nhelmBinary: TRAP", "a-web=2");
        row("hooks in a template", "# {{ 1 }}\n" + hooks + release + "  " + hooks, "a-web=2");
        row("hooks that a template makes",
            release + "  {{ print \"ho\" \"oks\" }}: [{events: [prepare], command: TRAP}]",
            "| its templates make hooks*");
        row("exec", release + "  values: [{replicas: {{ exec \"TRAP\" (list) }} }]", "| helmfile failed*");
        row("readFile", release + "  values: [{replicas: {{ readFile \"OUTSIDE/number\" }} }]", "| helmfile failed*");
        row("a secret store", release + "  values: [{replicas: 'ref+file://OUTSIDE/number'}]", "a-web=ref-file*");
        row("fetchSecretValue",
            release + "  values: [{replicas: {{ fetchSecretValue \"ref+file://OUTSIDE/number\" }} }]",
            "a-web=ref-file*");
        row("a secret store that a template names",
            release + "  values: [{replicas: '{{ print \"ref\" \"+file://OUTSIDE/number\" }}'}]", "| *secret store*");
        row("a remote file", release + "  values: ['URL/values.yaml']", "| *");
        row("values outside", release + "  values: [OUTSIDE/values.yaml]", "| *outside the repository*");
        row("values further up", release + "  values: [../../../../../../../../..OUTSIDE/values.yaml]",
            "| *outside the repository*");
        row("a chart outside", "releases: [{name: a, chart: OUTSIDE/chart}]", "| *outside the repository*");
    }

    void helmfileRunsNothing() {
        NEEDS_PROGRAM("helmfile");
        QFETCH(QString, name);
        QFETCH(QString, text);
        QFETCH(QString, expected);
        const Watched watched;
        watched.write({{name.toStdString(), watched.filled(text)}});
        const std::string before = watched.contentOf("repository");
        COMPARE_GLOB(watched.outcome(watched.helmfile(name.toStdString())), expected);
        QCOMPARE(watched.contentOf("repository"), before);
    }
};

QTEST_GUILESS_MAIN(UntrustedTest)
#include "untrusted_test.moc"
