#include "core/parallel.h"
#include "formats/rendering/chart_version.h"
#include "rendering/sandbox.h"
#include "support/loopback_server.h"

using namespace cutlist;
using namespace cutlist::test;

namespace {

/// Serves the chart "shop" in two versions. Its default for `replicas` is the version's second number.
class ChartRepository {
public:
    explicit ChartRepository(const Sandbox& sandbox, const std::string& login = {})
        : m_files(pack(sandbox)), m_server([this, login](const ReceivedRequest& request) {
              if (request.header("authorization") != login)
                  return Reply{401};
              return m_files.contains(request.path()) ? Reply{200, m_files.at(request.path())} : Reply{404};
          }) {}

    std::string url() const { return m_server.url(); }
    std::size_t requests() const { return m_server.requests().size(); }
    ChartRequest request(const std::string& version) const { return {RemoteChart{url(), "shop", version}, "a"}; }

private:
    static Files pack(const Sandbox& sandbox) {
        Files served{{"/index.yaml", "apiVersion: v1\nentries:\n  shop:\n"}};
        for (const std::string minor : {"4", "5"}) {
            const std::string version = "1." + minor + ".0", archive = "shop-" + version + ".tgz";
            sandbox.write(chartFiles("../outside/shop", "shop", "version: " + version));
            sandbox.write({{"../outside/shop/values.yaml", "replicas: " + minor},
                           {"../outside/shop/large.yaml", "replicas: 40"}});
            served["/" + archive] = runProcess({"tar", {"-czf", "-", "-C", sandbox.at("outside"), "shop"}}).output;
            served["/index.yaml"] +=
                "  - {apiVersion: v2, name: shop, version: " + version + ", urls: [" + archive + "]}\n";
        }
        return served;
    }

    Files m_files;
    LoopbackServer m_server;
};

} // namespace

class RendererTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        NEEDS_PROGRAM("helm");
        NEEDS_PROGRAM("kustomize");
    }

    void laysValuesOverEachOtherAndNamesTheTemplate() {
        const Sandbox sandbox(chartFiles("web", "web"));
        sandbox.write({{"prod.yaml", "replicas: 3"}});
        const Renderer renderer = sandbox.renderer();
        ChartRequest request{sandbox.in("web"), "a", "shop", {std::string("replicas: 9"), sandbox.in("prod.yaml")}};
        const Rendered rendered = renderer.chart(request);
        QCOMPARE(summary(rendered), "a-web=3");
        QCOMPARE(rendered.objects.at(0).file, "web/templates/app.yaml");
        QVERIFY(std::ranges::count(rendered.inputs, "prod.yaml") == 1);

        request.parameters = {{"replicas", "4"}};
        request.postRenderers = {Value::map({{"namePrefix", "x-"}})};
        const Rendered patched = renderer.chart(request);
        QCOMPARE(summary(patched), "x-a-web=4");
        QCOMPARE(patched.objects.at(0).file, "web/templates/app.yaml");
    }

    void buildsAnOverlayAndNamesEachObjectsFile() {
        const Sandbox sandbox({{"base/kustomization.yaml", "resources: [web.yaml]"},
                               {"base/web.yaml", deployment("web")},
                               {"prod/kustomization.yaml", "resources: [../base]\npatches: [{path: more.yaml}]"},
                               {"prod/more.yaml", deployment("web", "7")}});
        const Rendered rendered =
            sandbox.renderer().kustomization({sandbox.in("prod"), Value::map({{"nameSuffix", "-b"}})});
        QCOMPARE(summary(rendered), "web-b=7");
        QCOMPARE(rendered.objects.at(0).file, "base/web.yaml");
        QVERIFY(rendered.objects.at(0).text.find("annotations") == std::string::npos);
    }

    void rendersTheChartsOfAKustomization() {
        const Sandbox sandbox(chartFiles("charts/web", "web"));
        sandbox.write(
            {{"kustomization.yaml", "helmCharts: [{name: web, releaseName: a, valuesInline: {replicas: 6}}]"}});
        QCOMPARE(summary(sandbox.renderer().kustomization({sandbox.in("")})), "a-web=6");
    }

    void rendersAgainOnlyWhatChanged() {
        const Sandbox sandbox(chartFiles("web", "web"));
        sandbox.write({{"app/kustomization.yaml", "resources: [api.yaml]"}, {"app/api.yaml", deployment("api")}});
        const auto both = [&] {
            const Renderer renderer = sandbox.renderer();
            const QString objects = summary(renderer.chart({sandbox.in("web"), "a"})) + " " +
                                    summary(renderer.kustomization({sandbox.in("app")}));
            return objects + " after " + QString::number(renderer.programsStarted());
        };
        QCOMPARE(both(), "a-web=2 api=1 after 2");
        QCOMPARE(both(), "a-web=2 api=1 after 0");
        sandbox.write({{"web/values.yaml", "replicas: 3\n"}});
        QCOMPARE(both(), "a-web=3 api=1 after 1");
        sandbox.write({{"app/api.yaml", deployment("api", "2")}});
        QCOMPARE(both(), "a-web=3 api=2 after 1");
        for (const auto& entry : std::filesystem::directory_iterator(sandbox.at("renders")))
            std::filesystem::resize_file(entry.path(), entry.file_size() - 1);
        QCOMPARE(both(), "a-web=3 api=2 after 2");
    }

    void keepsNoSecret() {
        const Sandbox sandbox(chartFiles("web", "web"));
        sandbox.write({{"web/templates/secret.yaml",
                        "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: {key: {{ .Values.key }} }"},
                       {"web/templates/app.yaml", deployment("web") + "  env: {{ .Values.password }}"}});
        const Rendered rendered =
            sandbox.renderer().chart({sandbox.in("web"), "a", "n", {std::string("{key: hunter1, password: hunter2}")}});
        QCOMPARE(rendered.objects.size(), 2U);
        for (const RenderedObject& object : rendered.objects)
            QVERIFY(object.text.find("hunter1") == std::string::npos);
        QVERIFY(sandbox.contentOf("renders").find("hunter") == std::string::npos);
    }

    void saysWhatToInstall() {
        const Sandbox sandbox(chartFiles("web", "web"));
        sandbox.write({{"app/api.yaml", deployment("api")}, {"helmfile.yaml", ""}});
        for (const char* program : {"helm", "kustomize", "helmfile"})
            sandbox.uninstall(program);
        const Renderer renderer = sandbox.renderer(true);
        COMPARE_GLOB(summary(renderer.chart({sandbox.in("web"), "a"})), "| helm is not installed; install helm*");
        COMPARE_GLOB(summary(renderer.kustomization({sandbox.in("app")})), "| *; install kustomize or kubectl*");
        QCOMPARE(renderer.helmfileReleases({sandbox.in("helmfile.yaml")}).failure->reason, "helmfile is not installed");
    }

    void usesKubectlWithoutKustomize() {
        const Sandbox sandbox(Files{{"app/api.yaml", deployment("api")}});
        sandbox.uninstall("kustomize");
        sandbox.install("kubectl",
                        "[ $1 = kustomize ] && shift && exec " + sandbox.real("kustomize") + " build \"$@\"");
        QCOMPARE(summary(sandbox.renderer().kustomization({sandbox.in("app")})), "api=1");
    }

    void doesNotCacheAProgramThatCouldNotRun() {
        const Sandbox sandbox(chartFiles("web", "web"));
        sandbox.install("helm",
                        "[ -e " + sandbox.at("mended") + " ] || exit 126; exec " + sandbox.real("helm") + " \"$@\"");
        COMPARE_GLOB(summary(sandbox.renderer().chart({sandbox.in("web"), "a"})), "| helm exited with status 126*");
        writeFile(sandbox.at("mended"), "");
        QCOMPARE(summary(sandbox.renderer().chart({sandbox.in("web"), "a"})), "a-web=2");
    }

    void losesOnlyTheBrokenFile() {
        const Sandbox sandbox({{"app/api.yaml", deployment("api")},
                               {"app/deep/web.yml", deployment("web")},
                               {"app/values.yaml", "replicas: 3"},
                               {"app/broken.yaml", "kind: Deployment\nmetadata: [\n"}});
        const Rendered rendered = sandbox.renderer().kustomization({sandbox.in("app")});
        COMPARE_GLOB(summary(rendered), "api=1 web=1 | *");
        QCOMPARE(rendered.omissions.size(), 1U);
        QCOMPARE(rendered.omissions.at(0).file, "app/broken.yaml");
    }

    void givesHelmsOwnMessage() {
        const Sandbox sandbox(chartFiles("web", "web"));
        sandbox.write({{"web/templates/app.yaml", "{{ required \"name the cluster\" .Values.cluster }}"}});
        COMPARE_GLOB(summary(sandbox.renderer().chart({sandbox.in("web"), "a"})),
                     "| helm failed: *web/templates/app.yaml:1*name the cluster; *");
    }

    void rendersAChartWithoutItsMissingDependency() {
        const Sandbox sandbox(chartFiles("library", "library"));
        const ChartRepository repository(sandbox);
        sandbox.write(chartFiles("web", "web",
                                 "version: 1.0.0\ndependencies:\n"
                                 "- {name: library, version: 1.0.0, repository: 'file://../library'}\n"
                                 "- {name: shop, version: 1.4.0, condition: shop.enabled, repository: '" +
                                     repository.url() + "'}"));
        const std::string before = sandbox.contentOf("repository");
        const ChartRequest request{sandbox.in("web"), "a"};
        COMPARE_GLOB(summary(sandbox.renderer().chart(request)),
                     "a-library=2 a-web=2 | its dependency shop is missing*--render*");
        QCOMPARE(summary(sandbox.renderer().chart({sandbox.in("web"), "a", "n", {}, {{"shop.enabled", "false"}}})),
                 "a-library=2 a-web=2");
        QCOMPARE(repository.requests(), 0U);
        QCOMPARE(summary(sandbox.renderer(true).chart(request)), "a-library=2 a-shop=4 a-web=2");
        QCOMPARE(sandbox.contentOf("repository"), before);
    }

    void pullsARemoteChartOnceAndOnlyWhenAllowed() {
        const Sandbox sandbox;
        const ChartRepository repository(sandbox);
        COMPARE_GLOB(summary(sandbox.renderer().chart(repository.request("1.4.0"))),
                     "| *not in the chart cache; run with --render*");
        QCOMPARE(repository.requests(), 0U);

        const Renderer pulling = sandbox.renderer(true);
        std::vector<QString> results(3);
        const auto render = [&](std::size_t index, const Control&) {
            results[index] = summary(pulling.chart(repository.request("1.4.0")));
        };
        forEachInParallel(results.size(), "Rendering", {}, render);
        QCOMPARE(results, std::vector<QString>(3, "a-shop=4"));
        QCOMPARE(repository.requests(), 2U);

        ChartRequest large = repository.request("1.4.0");
        large.values = {ChartValuesFile{"large.yaml"}};
        QCOMPARE(summary(sandbox.renderer().chart(large)), "a-shop=40");
        QCOMPARE(repository.requests(), 2U);
    }

    void takesTheNewestCachedMatchOfARange() {
        const Sandbox sandbox;
        const ChartRepository repository(sandbox);
        QCOMPARE(summary(sandbox.renderer(true).chart(repository.request("1.4.0"))), "a-shop=4");
        const Rendered offline = sandbox.renderer().chart(repository.request("1.x"));
        QCOMPARE(summary(offline), "a-shop=4");
        QCOMPARE(offline.notes.at(0).code, "chart-version-range");
        QCOMPARE(summary(sandbox.renderer(true).chart(repository.request("1.x"))), "a-shop=5");
        QCOMPARE(summary(sandbox.renderer().chart(repository.request(""))), "a-shop=5");
        COMPARE_GLOB(summary(sandbox.renderer(true).chart(repository.request("2.0.0"))), "| helm failed: *2.0.0*");
    }

    void refusesACachedChartThatChanged() {
        const Sandbox sandbox;
        const ChartRepository repository(sandbox);
        sandbox.renderer(true).chart(repository.request("1.4.0"));
        for (const auto& entry : std::filesystem::recursive_directory_iterator(sandbox.at("charts")))
            if (entry.path().extension() == ".tgz")
                std::filesystem::resize_file(entry.path(), 10);
        std::filesystem::remove_all(sandbox.at("renders"));
        COMPARE_GLOB(summary(sandbox.renderer().chart(repository.request("1.4.0"))),
                     "| *has changed since it was pulled*");
    }

    void logsInAsTheUsersHelmDoes() {
        const Sandbox sandbox;
        const ChartRepository repository(sandbox, "Basic YW5uOnB3");
        COMPARE_GLOB(summary(sandbox.renderer(true).chart(repository.request("1.4.0"))),
                     "| helm failed: *401*your login*");
        sandbox.write(
            {{"../home/.config/helm/repositories.yaml",
              "repositories: [{name: mine, username: ann, password: pw, url: '" + repository.url() + "/'}]"}});
        QCOMPARE(summary(sandbox.renderer(true).chart(repository.request("1.4.0"))), "a-shop=4");
    }

    void rendersEachReleaseOfAHelmfileAlone() {
        NEEDS_PROGRAM("helmfile");
        const Sandbox sandbox(chartFiles("web", "web"));
        const ChartRepository repository(sandbox);
        sandbox.write({{"helmfile.yaml.gotmpl", R"(environments:
  prod: {values: [{size: 8}]}
---
repositories: [{name: mine, url: ")" + repository.url() +
                                                    R"("}]
releases:
- {name: a, namespace: shop, chart: ./web, values: [{replicas: {{ .Values.size }} }]}
- {name: b, chart: mine/shop, version: 1.4.0, values: [{replicas: {{ requiredEnv "SIZE" }} }]}
- {name: c, chart: ./web, values: [absent.yaml]}
- {name: d, chart: ./web, installed: false}
)"}});
        const HelmfileRequest request{sandbox.in("helmfile.yaml.gotmpl"), "prod", {{"SIZE", "9"}}};
        const auto all = [&](const Renderer& renderer) {
            const HelmfileListing listing = renderer.helmfileReleases(request);
            QStringList parts{QString::fromStdString(listing.failure ? listing.failure->remedy : "")};
            for (const HelmfileRelease& release : listing.releases)
                parts << summary(renderer.helmfileRelease(request, release));
            parts.sort();
            return parts.join(" ").trimmed();
        };
        COMPARE_GLOB(all(sandbox.renderer()), "run with --render*");
        COMPARE_GLOB(all(sandbox.renderer(true)), "a-web=8 b-shop=9 | helmfile failed: *absent.yaml*");
        const Renderer again = sandbox.renderer(true);
        const Rendered cached = again.helmfileRelease(request, {"a", "shop", "./web", ""});
        QCOMPARE(again.programsStarted(), 0);
        QCOMPARE(cached.objects.at(0).file, "web/templates/app.yaml");
        QCOMPARE(cached.inputs.size(), 3U);
    }

    void readsVersionRangesAsHelmDoes() {
        const auto matches = [](const char* range) {
            QStringList found;
            for (const char* version : {"0.2.5", "1.2.3", "1.3.0-rc.1", "v1.10.0", "2.0.0"})
                if (ChartVersion::parse(version)->isIn(range))
                    found << version;
            return found.join(" ");
        };
        QCOMPARE(matches("*"), "0.2.5 1.2.3 v1.10.0 2.0.0");
        QCOMPARE(matches("^1.2"), "1.2.3 v1.10.0");
        QCOMPARE(matches("^0.1"), "");
        QCOMPARE(matches("~1.2.0"), "1.2.3");
        QCOMPARE(matches(">= 1.3.0-0, <2.0.0-0"), "1.3.0-rc.1 v1.10.0");
        QCOMPARE(matches("0.x || 1.5 - 2"), "0.2.5 v1.10.0 2.0.0");
    }
};

QTEST_GUILESS_MAIN(RendererTest)
#include "renderer_test.moc"
