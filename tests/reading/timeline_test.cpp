#include "core/span.h"
#include "formats/timeline/resolve.h"
#include "formats/timeline/series_file.h"
#include "repository/input.h"
#include "support/manifests.h"

#include <QTemporaryDir>
#include <QTest>

#include <algorithm>
#include <filesystem>
#include <fstream>

using namespace cutlist;
using namespace cutlist::test;

namespace {

/// "0s=2 5m=4"
std::string textOf(const Steps& steps) {
    std::string text;
    for (const SeriesStep& step : steps)
        text += fmt::format("{}{}={}", text.empty() ? "" : " ", writeSpan(step.at), step.value);
    return text;
}

std::string seriesOfWeb(const QByteArray& bytes, DateOrder dates = DateOrder::Unstated) {
    try {
        return textOf(seriesFor(readSeriesFile(decodeSource("s.csv", bytes.toStdString()), dates), {}, "shop/web", ""));
    } catch (const InputError& error) {
        return error.what();
    }
}

std::string autoscaler(int least, int most) {
    return object(
        "autoscaling/v2", "HorizontalPodAutoscaler", "web",
        fmt::format("spec: {{scaleTargetRef: {{kind: Deployment, name: web}}, minReplicas: {}, maxReplicas: {}}}",
                    least, most));
}

/// A folder with the Deployment `web`, a pool, and this timeline on the Scenario's second line.
class TimelineFolder {
public:
    explicit TimelineFolder(const std::string& timeline, const std::string& more = "") {
        write("cluster.yaml",
              scenario("timeline: {" + timeline + "}") + pool("m5.large") + deployment("web", 2, "cpu: 1") + more);
    }

    void write(const std::string& name, const std::string& text) const {
        const std::filesystem::path file = path() + "/" + name;
        create_directories(file.parent_path());
        std::ofstream(file) << text;
    }

    std::string path() const { return m_folder.path().toStdString() + "/project"; }
    Timeline resolve(const Overrides& overrides = {.bare = true}) const {
        return resolveTimeline(openInput({path()}, {}), overrides);
    }

private:
    QTemporaryDir m_folder;
};

const WorkloadTimeline& timelineOf(const Timeline& timeline, std::string_view name) {
    const Project& project = timeline.project();
    return timeline.stages[0].workloads.at(
        static_cast<std::size_t>(project.findWorkload(name) - project.workloads.data()));
}

} // namespace

class TimelineTest : public QObject {
    Q_OBJECT

private slots:
    void readsASeriesHoweverItWasSaved_data() {
        QTest::addColumn<QByteArray>("bytes");
        const auto row = [](const char* name, const QByteArray& bytes) { QTest::newRow(name) << bytes; };
        row("clean", "time,value\n2026-01-05 09:00:00,1500\n2026-01-05 09:05:00,2.5\n2026-01-05 09:15:00,0\n");
        row("gap", "time,value\n0,1500\n300,2.5\n600,\n900,0");
        row("units", "time,value\n(s),req/s\n0,1500\n300,2.5\n900,0");
        row("newest first", "time,value\n900,0\n300,2.5\n0,1500\n");
        row("title and semicolons", "Requests\r\n\r\nTime;web\r\n05.01.2026 09:00;1500\r\n05.01.2026 09:05;2,5\r\n"
                                    "05.01.2026 09:15;0\r\nTotal;1502,5\r\n");
        row("Grafana for Excel", "\xEF\xBB\xBFsep=,\n\"Time\",\"api\",\"web\"\n1767603600000,1,1.5 K req/s\n"
                                 "1767603900000,1,2.5 req/s\n1767604500000,1,0 req/s\n");
        row("a row for each service", "service,minute,requests\nweb,0,1500\napi,0,7\nweb,5,2.5\nweb,15,0\n");
        row("American", "Date,Time,Load\n1/13/2026,11:55 PM,1500\n1/14/2026,12:00 AM,2.5\n1/14/2026,12:10 AM,0\n");
        row("offsets",
            "time,value\n2026-03-29T01:55:00+01:00,1500\n2026-03-29T03:00:00+02:00,2.5\n2026-03-29T01:10:00Z,0\n");
        row("Prometheus", R"({"status": "success", "data": {"resultType": "matrix", "result": [
            {"metric": {"namespace": "other", "deployment": "web"}, "values": [[1767603600, "9"]]},
            {"metric": {"namespace": "shop", "deployment": "web"},
             "values": [[1767603600, "1500"], [1767603900, "2.5"], [1767604200, "NaN"], [1767604500, "0"]]}]}})");
    }

    void readsASeriesHoweverItWasSaved() {
        QFETCH(QByteArray, bytes);
        QCOMPARE(QString::fromStdString(seriesOfWeb(bytes)), "0s=1500 5m=2.5 15m=0");
    }

    void refusesASeriesThatItWouldHaveToGuessAt_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("place");
        const auto row = [](const char* words, const QByteArray& bytes, const QString& place) {
            QTest::newRow(words) << bytes << place;
        };
        row("dates: day-first", "time,value\n01/02/2026,1\n01/03/2026,2\n", "s.csv:2");
        row("same time as line 2", "time,value\n0,1\n0,2\n", "s.csv:3");
        row("use one unit", "time,value\n0,1 req/s\n60,2 req/min\n", "s.csv:3");
        row("is not a time", "time,value\n0,1\nsoon,2\n", "s.csv:3");
        row("cut short", "{\"data\":\n{\"result\": [", "s.csv:2");
        row("one instant", R"({"data": {"result": [{"metric": {}, "value": [1, "2"]}]}})", "s.csv:1");
    }

    void refusesASeriesThatItWouldHaveToGuessAt() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, place);
        const QString error = QString::fromStdString(seriesOfWeb(bytes));
        QVERIFY2(error.startsWith(place) && error.contains(QTest::currentDataTag()), qPrintable(error));
    }

    void takesTheStatedOrderOfDates() {
        const QByteArray bytes = "time,value\n01/02/2026,1\n01/03/2026,2\n";
        QCOMPARE(seriesOfWeb(bytes, DateOrder::MonthFirst), "0s=1 1d=2");
        QCOMPARE(seriesOfWeb(bytes, DateOrder::DayFirst), "0s=1 28d=2");
    }

    void repeatsAShortSeriesAsLoadOrAsReplicas() {
        const std::string demand = "for: 3h, demand: [{workloads: web, file: s.csv, perPod: 10}]";
        const TimelineFolder plain(demand);
        const TimelineFolder scaled(demand, autoscaler(1, 20));
        for (const TimelineFolder* folder : {&plain, &scaled})
            folder->write("s.csv", "hour,requests\n0,35\n1,80\n");
        QCOMPARE(textOf(timelineOf(plain.resolve(), "default/web").replicas), "0s=4 1h=8 2h=4");
        const Timeline timeline = scaled.resolve();
        QCOMPARE(textOf(timelineOf(timeline, "default/web").autoscaler->load), "0s=3.5 1h=8 2h=3.5");
        QCOMPARE(timeline.project().workloads[0].replicas, 4);
        QCOMPARE(std::ranges::count(timeline.project().findings, "file-skipped", &Finding::code), 0);
    }

    void movesAShapeBetweenTheAutoscalersBoundsOnItsOwnClock() {
        const Timeline timeline =
            TimelineFolder("demand: [{workloads: '*', shape: daily, peakAt: '20:00', timeZone: Asia/Tokyo}]",
                           autoscaler(4, 40))
                .resolve();
        const Steps& load = timelineOf(timeline, "default/web").autoscaler->load;
        QCOMPARE(valueAt(load, 11 * millisPerHour), 40);
        QCOMPARE(valueAt(load, 17 * millisPerHour), 22);
        QCOMPARE(valueAt(load, 23 * millisPerHour), 4);
    }

    void followsACronJobAcrossAChangeOfTheClocks() {
        const Timeline timeline =
            TimelineFolder(
                "start: 2026-03-28, for: 2d, jobs: [{workloads: nightly, runsFor: 40m}]",
                object("batch/v1", "CronJob", "nightly",
                       "spec: {schedule: '0 6 * * *', timeZone: Europe/Paris, jobTemplate: {spec: {template: {" +
                           podSpec("cpu: 1", "") + "}}}}"))
                .resolve();
        const JobRules& job = timelineOf(timeline, "default/nightly").job.value();
        QCOMPARE(job.starts, (std::vector{5 * millisPerHour, 28 * millisPerHour}));
        QCOMPARE(job.runsFor, 40 * millisPerMinute);
    }

    void runsAJobThatALogIsLikeOnlyAsTheLogSays() {
        const TimelineFolder folder(
            "for: 1h, arrivals: [{file: jobs.csv, like: train, from: 10m}]",
            object("batch/v1", "Job", "train", "spec: {template: {" + podSpec("cpu: 1", "") + "}}"));
        folder.write("jobs.csv", "start,end,cpu,memory,gpus\n0,300,1,1Gi,0\n300,900,2,4Gi,1\n1200,1260,2,4Gi,1\n9000,"
                                 "9100,1,1Gi,0\nTotal,,6,,2\n");
        const Timeline timeline = folder.resolve();
        const WorkloadTimeline& train = timelineOf(timeline, "default/train");
        const Workload& workload = *timeline.project().findWorkload("default/train");
        QVERIFY(!train.job && workload.podCount() == 0);
        QCOMPARE(train.arrivals.size(), 2U);
        QCOMPARE(train.arrivals[0].runsFor, 5 * millisPerMinute);
        QCOMPARE(train.arrivals[1].at, 10 * millisPerMinute);
        const Resources& requests = workload.sets.at(static_cast<std::size_t>(train.arrivals[1].set)).spec->requests;
        QCOMPARE(requests[resource::cpu], 2000);
        QCOMPARE(requests[resource::nvidiaGpu], 1);
    }

    void keepsAnAppliedFileOutOfTheProjectUntilItsEvent() {
        const TimelineFolder folder("events: [{at: 1d, apply: a/next.yaml}]");
        folder.write("a/next.yaml", deployment("web", 9, "cpu: 1") + deployment("added", 1, "cpu: 1"));
        QCOMPARE(readInput({folder.path()}, {}).workloads.size(), 1U);
        for (const bool bare : {true, false}) {
            const Timeline timeline = folder.resolve({.bare = bare});
            QCOMPARE(timeline.project().findWorkload("default/web")->replicas, 2);
            QVERIFY(!timeline.project().findWorkload("default/added"));
            QCOMPARE(timeline.stages.at(1).project->findWorkload("default/web")->replicas, 9);
        }
    }

    void warnsOfAnEntryThatCannotAct() {
        const auto warningsOf = [](const std::string& fields) {
            const std::string job =
                object("batch/v1", "Job", "once", "spec: {template: {" + podSpec("cpu: 1", "") + "}}");
            return std::ranges::count(TimelineFolder(fields, job).resolve().findings, "timeline-no-effect",
                                      &Finding::code);
        };
        for (const char* fields :
             {"events: [{at: 1h, replicas: {once: 5}}]", "events: [{at: 1h, restart: once}]",
              "demand: [{workloads: once, shape: daily}]", "jobs: [{workloads: web, runsFor: 1m}]"})
            QCOMPARE(warningsOf(fields), 1);
        QCOMPARE(warningsOf("jobs: [{workloads: '*', runsFor: 1m}], events: [{at: 1h, replicas: {'*': 2}}]"), 0);
    }

    void refusesABadTimelineWithItsLine_data() {
        QTest::addColumn<QString>("message");
        QTest::newRow("events: [{at: 1h, drift: genral}]") << "did you mean \"general\"?";
        QTest::newRow("events: [{at: 1h, restart: 'shop/*'}]") << "names no workload";
        QTest::newRow("events: [{at: 1h}]") << "this event does nothing";
        QTest::newRow("events: [{at: 1h, lose: {}}]") << "names nothing";
        QTest::newRow("events: [{at: 1h, fro: 1h, lose: {zone: a}}]") << "unknown field \"fro\"";
        QTest::newRow("events: [{at: 01/02/2026, drift: general}]") << "2026-11-23T09:00:00Z";
        QTest::newRow("events: [{at: 2020-01-01, drift: general}]") << "before the replay starts";
        QTest::newRow("for: 367d") << "at most 366d";
        QTest::newRow("demand: [{workloads: web, shape: daily}]") << "add low and high";
        QTest::newRow("demand: [{workloads: web, file: none.csv}]") << "there is no file";
        QTest::newRow("demand: [{workloads: web, file: ../beside.csv}]") << "outside the project";
        QTest::newRow("for: 366d, demand: [{workloads: web, file: quick.csv}]") << "more than 20,000,000 times";
    }

    void refusesABadTimelineWithItsLine() {
        QFETCH(QString, message);
        const TimelineFolder folder(QTest::currentDataTag());
        for (const char* name : {"../beside.csv", "quick.csv"})
            folder.write(name, "second,value\n0,1\n1,2\n");
        try {
            folder.resolve();
            QFAIL("it was taken");
        } catch (const InputError& error) {
            const QString text = error.what();
            QVERIFY2(text.contains("cluster.yaml:2") && text.contains(message), error.what());
        }
    }

    void readsAMomentAsUsersNameIt() {
        const auto start = std::chrono::sys_days(std::chrono::year(2026) / 1 / 5) + std::chrono::hours(12);
        for (const char* text : {"21h", "75600", "09:00", "2026-01-06T09:00:00Z"})
            QCOMPARE(parseMoment(text, start), 21 * millisPerHour);
        QVERIFY_THROWS_EXCEPTION(InputError, parseMoment("noon", start));
    }
};

QTEST_APPLESS_MAIN(TimelineTest)
#include "timeline_test.moc"
