#include "cutlist/cutlist.h"
#include "support/written_project.h"

#include <QTest>

namespace api = cutlist::v1;

namespace {

api::Request onePod(const std::string& cpu) {
    using namespace cutlist::test;
    return {.texts = {{"project.yaml", poolText("general", {instanceTypes("m5.large"), capacityTypes("on-demand")}) +
                                           deploymentText("web", 1, "cpu: " + cpu)}}};
}

} // namespace

class ApiTest : public QObject {
    Q_OBJECT

private slots:
    void plansTextWithOverrides() {
        api::Request request = onePod("1");
        request.replicas["default/web"] = 2;
        const api::Result result = api::plan(request);
        QCOMPARE(result.nodes.size(), 2U);
        QCOMPARE(result.nodes[0].instanceType, "m5.large");
        QCOMPARE(result.nodes[0].pods, (api::PodCounts{{"default/web", 1}}));
        QCOMPARE(result.perMonth, 2 * (0.096 * 730 + 20 * 0.08));
        QVERIFY(result.unread.empty());
        request.bare = true;
        QCOMPARE(api::plan(request).perMonth, 2 * 0.096 * 730);
        QVERIFY(result.json.find("\"unscheduled\"") != std::string::npos);
    }

    void replaysOverTime() {
        api::Request request = onePod("1");
        request.bare = true;
        const api::ReplayResult result = api::replay(request, {.span = std::chrono::hours(10), .seed = 4, .runs = 2});
        QCOMPARE(result.cost, 10 * 0.096);
        QCOMPARE(result.runs.at(1).seed, 5U);
        QCOMPARE(result.nodes.at(0).instanceType, "m5.large");
        QVERIFY(!result.nodes.at(0).terminatedAt);
        QCOMPARE(result.workloads.at(0).peakReplicas, 1);
        QVERIFY_THROWS_EXCEPTION(api::Error, api::replay(request, {.span = std::chrono::days(400)}));
        std::stop_source stop;
        stop.request_stop();
        request.stop = stop.get_token();
        QVERIFY_THROWS_EXCEPTION(api::Stopped, api::replay(request));
    }

    void countsPendingPods() { QCOMPARE(api::plan(onePod("4")).unscheduled, (api::PodCounts{{"default/web", 1}})); }

    void sellsOutWhatItIsToldTo() {
        api::Request request = onePod("1");
        request.unavailable = {{.instanceType = "m5.*"}};
        const api::Result result = api::plan(request);
        QCOMPARE(result.unscheduled, (api::PodCounts{{"default/web", 1}}));
        QCOMPARE(std::ranges::count(result.findings, "pool-without-limit", &api::Finding::code), 1);
        request.unavailable = {{.capacityType = "ondemand"}};
        QVERIFY_THROWS_EXCEPTION(api::Error, api::plan(request));
        request.unavailable = {{}};
        QVERIFY_THROWS_EXCEPTION(api::Error, api::plan(request));
    }

    void refusesReplicasThatNoPlanTakes() {
        api::Request request = onePod("1");
        for (const std::int64_t count : {std::int64_t{-1}, INT64_MAX}) {
            request.replicas["default/web"] = count;
            QVERIFY_THROWS_EXCEPTION(api::Error, api::plan(request));
        }
    }

    void saysWhereAnErrorIs() {
        api::Finding finding;
        try {
            api::plan(onePod("4 Gb"));
        } catch (const api::Error& error) {
            finding = error.finding();
        }
        QCOMPARE(finding.file, "project.yaml");
        QVERIFY(finding.line > 0);
    }

    void throwsItsOwnErrors() {
        QVERIFY_THROWS_EXCEPTION(api::Error, api::plan(onePod("4 Gb")));
        std::stop_source source;
        source.request_stop();
        api::Request request = onePod("1");
        request.stop = source.get_token();
        QVERIFY_THROWS_EXCEPTION(api::Stopped, api::plan(request));
    }
};

QTEST_APPLESS_MAIN(ApiTest)
#include "api_test.moc"
