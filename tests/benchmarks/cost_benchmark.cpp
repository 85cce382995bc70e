#include "analysis/cost/fill.h"
#include "catalog/store.h"
#include "cloud/cloud.h"
#include "model/billing.h"

#include <benchmark/benchmark.h>

using namespace cutlist;

namespace {

/// Ten pods of different workloads on each node, over 50 types, with a commitment and part-time workloads.
struct Fleet {
    explicit Fleet(std::int64_t pods) {
        project.pools = {{.name = "general"}};
        for (int index = 0; index < 500; ++index)
            project.workloads.push_back({.name = "default/w" + std::to_string(index)});
        project.scenario.billing = std::make_shared<BillingTerms>(BillingTerms{
            .savingsPlans = {{"main", 100, 25}}, .hours = {{"default/w1*", 100}}, .volumePerGibMonth = 0.08});
        const TypeList list = listTypes(catalog, {}, {});
        const auto spec =
            std::make_shared<PodSpec>(PodSpec{.requests = {{"cpu", 100}, {"memory", 1 << 26}, {"pods", 1}}});
        for (std::int64_t index = 0; index < pods / 10; ++index) {
            PlannedNode& node = plan.nodes.emplace_back(PlannedNode{.nodePool = "general",
                                                                    .type = list.types[100 + index % 50].type,
                                                                    .zone = catalog.zones[index % 3].name,
                                                                    .listPrice = 1});
            for (int pod = 0; pod < 10; ++pod)
                node.pods.push_back({static_cast<int>((index + pod) % 500), spec, 1});
            node.podRequests.add(spec->requests, 10);
        }
        bill = billOf(project, plan, catalog);
    }

    const Catalog catalog = loadRegion(bundledCatalogFolder(), "us-east-1");
    Project project;
    Plan plan;
    Bill bill;
};

template <typename Work>
void measure(const char* name, Work work) {
    benchmark::RegisterBenchmark(name,
                                 [work](benchmark::State& state) {
                                     const Fleet fleet(state.range(0));
                                     for ([[maybe_unused]] auto round : state)
                                         benchmark::DoNotOptimize(work(fleet));
                                 })
        ->Arg(15'000)
        ->Arg(150'000)
        ->Unit(benchmark::kMillisecond);
}

void loadOneRegion(benchmark::State& state) {
    for ([[maybe_unused]] auto round : state)
        benchmark::DoNotOptimize(loadRegion(bundledCatalogFolder(), "us-east-1"));
}
BENCHMARK(loadOneRegion)->Unit(benchmark::kMillisecond);

} // namespace

int main(int argc, char** argv) {
    measure("bill", [](const Fleet& fleet) { return billOf(fleet.project, fleet.plan, fleet.catalog); });
    measure("headline", [](const Fleet& fleet) { return headlineOf(fleet.plan, fleet.bill); });
    measure("breakDown", [](const Fleet& fleet) {
        return breakDown(fleet.project, fleet.plan, fleet.bill, CostGrouping::Workload);
    });
    measure("groupNodes", [](const Fleet& fleet) { return groupNodes(fleet.plan, fleet.bill); });
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
