#include "analysis/cost/cost_curve.h"
#include "analysis/cost/quotas.h"
#include "catalog/store.h"
#include "formats/input/read_project.h"
#include "support/frozen_catalog.h"
#include "support/written_project.h"

#include <QTest>

using namespace cutlist;
using namespace cutlist::test;

namespace {

/// Four replicas, ten at peak. An m5.large, with 2 vCPUs, holds `podsPerNode` of them.
Project webProject(const std::string& scenario, int podsPerNode = 1) {
    const std::string text =
        scenarioText("eks: {addOns: false, rootVolumes: false, expectedSpotPrice: false}, " + scenario) +
        poolText("general", {instanceTypes("m5.large"), capacityTypes("spot, on-demand")}) +
        deploymentText("web", 4, "cpu: " + std::to_string(1900 / podsPerNode) + "m");
    Project project = readProject(Sources{{sourceFromText("p.yaml", text)}});
    project.workloads.at(0).peakReplicas = 10;
    return project;
}

} // namespace

/// What a project needs and costs as it grows.
class GrowthTest : public QObject {
    Q_OBJECT

    QuotaReport quotasOf(const Project& project, const PlanOptions& options = {}) const {
        return reportQuotas(m_planner, project, m_planner.plan(project, options));
    }

    const Planner m_planner{loadCatalog(frozenCatalogFolder(), {})};

private slots:
    void reportsQuotaNeededNowAndAtPeak() {
        for (const bool peak : {false, true}) {
            const QuotaReport report = quotasOf(webProject(""), {.peak = peak});
            QCOMPARE(report.needs.size(), 1U);
            QCOMPARE(report.needs[0].code, "L-34B43A08");
            QCOMPARE(report.needs[0].now, 8);
            QCOMPARE(report.needs[0].atPeak, 20);
            QVERIFY(report.findings.empty());
        }
    }

    void countsThePodsThatALimitKeepsOutAtPeak() {
        Project project = webProject("");
        project.pools.at(0).limits = {{resource::cpu, 12'000}};
        const QuotaReport report = quotasOf(project);
        QCOMPARE(report.needs.at(0).atPeak, 12);
        QCOMPARE(report.pendingAtPeak, 4);
    }

    void fallsBackPastAQuotaAndSaysWhatToRequest() {
        const QuotaReport report = quotasOf(webProject("quotas: {standard: {spot: 5, onDemand: 100}}"));
        // Two spot nodes fit in 5 vCPUs; the other two are on-demand.
        QCOMPARE(report.needs.at(0).used, 4);
        QCOMPARE(report.needs.at(0).toRequest(), 0);
        QCOMPARE(report.needs.at(1).used, 4);
        QCOMPARE(report.findings.size(), 1U);
        QCOMPARE(
            describe(report.findings[0]),
            "p.yaml:5: the quota \"All Standard (A, C, D, H, I, M, R, T, Z) Spot Instance Requests\" is 5 vCPUs, and "
            "the plan needs 8 now and 20 at peak; request at least 20 for L-34B43A08 in us-east-1");
    }

    void leavesPodsPendingPastBothQuotas() {
        const Plan plan = m_planner.plan(webProject("quotas: {standard: {spot: 2, onDemand: 2}}"));
        QCOMPARE(plan.pendingCount(), 2);
        QCOMPARE(plan.pending.at(0).refusals.at(0).reason, Refusal::Reason::Quota);
    }

    void countsEmptyReservationsAsOnDemand() {
        const QuotaReport report =
            quotasOf(webProject("reservations: [{id: cr-1, instanceType: g5.xlarge, zone: us-east-1a, count: 3}]"));
        QCOMPARE(report.needs.at(1).name, "Running On-Demand G and VT instances");
        QCOMPARE(report.needs.at(1).now, 12);
    }

    void plansAShortCurveAtEveryCount() {
        const Project project = webProject("unavailable: [{capacityType: spot}]", 3);
        const auto points = costCurve(m_planner, project, 0, suggestCurveRange(project, 0));
        QCOMPARE(points.size(), 11U);
        for (const CurvePoint& point : points) {
            QCOMPARE(point.nodes, (point.replicas + 2) / 3);
            QCOMPARE(point.perMonth, static_cast<double>(point.nodes) * 0.096 * 730);
        }
    }

    void findsTheExactStepsOfALongCurve() {
        const auto points = costCurve(m_planner, webProject("", 25), 0, {0, 70, 24});
        QVERIFY(points.size() <= 24);
        std::vector<std::int64_t> steps;
        for (std::size_t index = 1; index < points.size(); ++index)
            if (points[index].nodes != points[index - 1].nodes)
                steps.insert(steps.end(), {points[index - 1].replicas, points[index].replicas});
        QCOMPARE(steps, (std::vector<std::int64_t>{0, 1, 25, 26, 50, 51}));
    }
};

QTEST_GUILESS_MAIN(GrowthTest)
#include "growth_test.moc"
