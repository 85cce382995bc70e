#include "analysis/advice/advice.h"
#include "analysis/cost/consolidation_saving.h"
#include "analysis/whatif/compare.h"
#include "analysis/whatif/outages.h"
#include "answers/variants.h"
#include "catalog/store.h"
#include "support/written_project.h"

#include <QTest>

#include <random>

using namespace cutlist;
using namespace cutlist::test;

namespace {

const std::string onDemand = capacityTypes("on-demand");
const std::string ordinary = "key: karpenter.k8s.aws/instance-category, operator: In, values: [c, m, r]";
const std::string twoGpuPods = deploymentText("llm", 2, "cpu: 2, memory: 13Gi, nvidia.com/gpu: 1");

Outages outagesOf(const WrittenProject& written) {
    return findOutages(*written.planner, *written.project, written.plan);
}

Outage lossNamed(const Outages& outages, const std::string& title) {
    const auto found = std::ranges::find(outages.losses, title, &Outage::title);
    return found == outages.losses.end() ? Outage() : *found;
}

Advice adviceOn(const WrittenProject& written, const AdviceOptions& options = {}, const Control& control = {}) {
    return advise(*written.planner, *written.project, written.plan, options, control);
}

Comparison comparisonOf(const WrittenProject& before, const WrittenProject& after) {
    return compare({"before", before.project, before.planner}, {"after", after.project, after.planner});
}

/// Half of the pools allow spot, and a third have a limit.
std::string generatedProject(unsigned seed) {
    std::mt19937 random(seed);
    std::string text =
        scenarioText() + poolText("general", {ordinary, capacityTypes(seed % 2 ? "spot, on-demand" : "on-demand")},
                                  seed % 3 ? "" : "limits: {cpu: 2000}");
    for (int index = 0; index < 4; ++index) {
        const auto replicas = static_cast<int>(1 + random() % 20);
        const std::string cpu = std::to_string(250 << random() % 5);
        text += deploymentText("w" + std::to_string(index), replicas,
                               "cpu: " + cpu + "m, memory: " + std::to_string(1 << random() % 5) + "Gi");
    }
    return text;
}

} // namespace

class WhatIfTest : public QObject {
    Q_OBJECT

private slots:
    void ranksASinglePointOfFailureFirst() {
        const Outages outages = outagesOf(WrittenProject(
            scenarioText() + poolText("p", {families("g5"), capacityTypes("spot, on-demand")}) + twoGpuPods));
        QCOMPARE(outages.losses.size(), 4U);
        QCOMPARE(outages.losses[0].title, "GPU a10g");
        QCOMPARE(outages.losses[0].morePending, 2);
        QCOMPARE(outages.losses[0].impacts[0].whyPending, "pool p: every type that fits is sold out");
        const Outage spot = lossNamed(outages, "All spot");
        QVERIFY(!spot.isSinglePointOfFailure());
        QCOMPARE(spot.fallback, "a10g on-demand");
        QVERIFY(spot.perMonthChange > 0);
    }

    void losesTheRunningNodesThatAnOutageHits() {
        const Outages outages = outagesOf(
            WrittenProject(scenarioText("zones: [us-east-1a, us-east-1b]") + poolText("p", {families("m5"), onDemand}) +
                           deploymentText("web", 2, "cpu: 1") + runningNodeText("a", "p", "us-east-1a", "web") +
                           runningNodeText("b", "p", "us-east-1b", "web")));
        const Outage zone = lossNamed(outages, "Zone us-east-1a");
        QCOMPARE(zone.headline.nodes, 1);
        QCOMPARE(zone.headline.placedPods, 2);
        QCOMPARE(zone.fallback, "us-east-1b");
        QCOMPARE(lossNamed(outages, "Family m5").morePending, 2);
    }

    void comparesAfterDriftHasReplacedNodes() {
        const std::string cluster = scenarioText("eks: {clusterFee: false}") + deploymentText("web", 1, "cpu: 1") +
                                    runningNodeText("a", "p", "us-east-1a", "web");
        const WrittenProject before(poolText("p", {families("m5"), onDemand}) + cluster, {}, {});
        const Comparison moved =
            comparisonOf(before, WrittenProject(poolText("p", {families("c5"), onDemand}) + cluster, {}, {}));
        QCOMPARE(moved.drift.size(), 1U);
        QCOMPARE(std::ranges::find(moved.offerings, "c5.large on-demand", &Change::name)->after.nodes, 1);
        for (const std::vector<Change>& changes : {moved.pools, moved.workloads, moved.offerings}) {
            double sum = 0;
            for (const Change& change : changes)
                sum += change.perMonthChange();
            QVERIFY(std::abs(sum - moved.perMonthChange()) < 0.01);
        }

        const Comparison limited = comparisonOf(
            before, WrittenProject(poolText("p", {families("m5"), onDemand}, "limits: {cpu: 64}") + cluster, {}, {}));
        QVERIFY(limited.drift.empty());
        QVERIFY(std::ranges::none_of(limited.workloads, &Change::differs));
    }

    void consolidationSavesNothingThatACommitmentPaysFor() {
        const auto savingUnder = [](const std::string& billing) {
            const WrittenProject written(scenarioText("billing: {" + billing + "}, eks: {rootVolumes: false}") +
                                             poolText("p", {families("m5"), onDemand}) +
                                             deploymentText("web", 1, "cpu: 1") +
                                             runningNodeText("a", "p", "us-east-1a", "web"),
                                         {.consolidate = true}, {});
            const Project& project = *written.project;
            return consolidationSaving(*written.planner, project, written.plan,
                                       billOf(project, written.plan, written.planner->catalog()));
        };
        // An m5.large takes the place of an m5.xlarge.
        QCOMPARE(savingUnder("discounts: [{percent: 50}]"), 0.096 * 730 / 2);
        QVERIFY(std::abs(savingUnder("savingsPlans: [{commitmentPerHour: 1, percent: 30}]")) < 0.001);
    }

    void comparesNamedVariants() {
        const WrittenProject written(scenarioText("variants: [{name: none, replicas: {default/llm: 0}}]") +
                                     poolText("p", {families("g5"), onDemand}) + twoGpuPods);
        const std::vector<Comparison> variants = compareVariants(
            readVariants(written.sources, {}, bundledCatalogFolder(), {{"Tokyo", {.region = "ap-northeast-1"}}}));
        QCOMPARE(variants.size(), 2U);
        QCOMPARE(variants[0].after.headline.nodes, 0);
        QCOMPARE(variants[1].after.region, "ap-northeast-1");
        QVERIFY(variants[1].perMonthChange() > 0);
    }

    void warnsOfWhatOnlyTheOtherSideGotWrong() {
        const std::string pool = poolText("p", {families("m5"), onDemand});
        const WrittenProject before(pool + "---\n{apiVersion: apps/v1, kind: Deploymnet, metadata: {name: web}}\n");
        const WrittenProject after(pool);
        const Findings findings =
            compareAndCheck({{"old", before.project, before.planner}, {"new", after.project, after.planner}}, 1)
                .findings;
        QCOMPARE(std::ranges::count(findings, "pool-without-limit", &Finding::code), 1);
        QVERIFY(findings.back().message.ends_with("(in old)"));
        QVERIFY(describe(findings.back()).find("Deploymnet") != std::string::npos);
    }

    void advisesTwoSmallGpuNodes() {
        const WrittenProject written(poolText("gpu", {families("g5"), onDemand}) + twoGpuPods);
        const Advice advice = adviceOn(written);
        const Plan plan = written.edited(advice.suggestions.at(0).edits).plan;
        QCOMPARE(plan.nodes.size(), 2U);
        QCOMPARE(plan.nodes[0].type->name, "g5.xlarge");
        QVERIFY(std::abs(*advice.lowerBound - advice.suggestions[0].headline.perMonth) < 0.01);
    }

    void takesARiskOnlyOnRequest() {
        const WrittenProject written(poolText("gpu", {families("g5"), onDemand}) + twoGpuPods);
        const Advice careful = adviceOn(written);
        QVERIFY(careful.suggestions.at(0).risks.empty());
        QCOMPARE(std::ranges::count(careful.risky, std::vector{Risk::OtherGpu}, &Suggestion::risks), 1);
        const Advice bold = adviceOn(written, {{Risk::OtherGpu}});
        const Plan plan = written.edited(bold.suggestions.at(0).edits).plan;
        QCOMPARE(plan.nodes[0].type->name, "g4dn.xlarge");
    }

    void splitsAPoolWhosePodsDifferInShape() {
        const WrittenProject written(poolText("gpu", {families("g5"), onDemand}, "limits: {nvidia.com/gpu: 32}") +
                                     deploymentText("large", 1, "cpu: 8, nvidia.com/gpu: 4") + twoGpuPods);
        const Suggestion best = adviceOn(written).suggestions.at(0);
        const WrittenProject split = written.edited(best.edits);
        QCOMPARE(split.project->pools.size(), 2U);
        QCOMPARE(split.project->pools[0].limits[resource::nvidiaGpu] +
                     split.project->pools[1].limits[resource::nvidiaGpu],
                 32);
        QCOMPARE(split.plan.nodes.size(), 3U);
        QVERIFY(std::abs(split.perMonth() - best.headline.perMonth) < 0.01);
    }

    void everySuggestionKeepsItsPromiseInText() {
        int helped = 0;
        for (unsigned seed = 0; seed < 6; ++seed) {
            const WrittenProject written(generatedProject(seed));
            const Advice advice = adviceOn(written);
            QVERIFY(advice.plans < 300);
            QVERIFY(*advice.lowerBound <= advice.now.perMonth);
            helped += advice.suggestions.empty() ? 0 : 1;
            for (const std::vector<Suggestion>* list : {&advice.suggestions, &advice.risky}) {
                for (const Suggestion& suggestion : *list) {
                    const WrittenProject edited = written.edited(suggestion.edits);
                    QCOMPARE(edited.plan.pendingCount(), 0);
                    QVERIFY(std::abs(written.perMonth() - edited.perMonth() - suggestion.savingPerMonth) < 0.01);
                    QCOMPARE(suggestion.risks.empty(), list == &advice.suggestions);
                    QVERIFY(!suggestion.risks.empty() || *advice.lowerBound <= edited.perMonth() + 0.01);
                    for (const Resilience& pool : suggestion.resilience)
                        QVERIFY(edited.plan.nodes[0].capacityType != CapacityType::Spot || pool.typesAfter >= 15);
                }
            }
        }
        QVERIFY(helped >= 3);
    }

    void givesTheSameAdviceEveryTime() {
        const WrittenProject written(generatedProject(7));
        const Advice first = adviceOn(written);
        const Advice second = adviceOn(written);
        QCOMPARE(first.plans, second.plans);
        QVERIFY(
            std::ranges::equal(first.suggestions, second.suggestions, {}, &Suggestion::changes, &Suggestion::changes));
    }

    void stopsWhenCancelled() {
        const WrittenProject written(generatedProject(1));
        std::stop_source stop;
        const Control control{stop.get_token(), [&](const Progress&) { stop.request_stop(); }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, adviceOn(written, {}, control));
        QVERIFY_THROWS_EXCEPTION(Cancelled, findOutages(*written.planner, *written.project, written.plan, control));
    }
};

QTEST_GUILESS_MAIN(WhatIfTest)
#include "what_if_test.moc"
