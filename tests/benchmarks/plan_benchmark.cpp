// plan_benchmark [benchmark flags] FILE...: times the engine on one project, with reading and the catalog left out.
#include "catalog/store.h"
#include "formats/input/read_project.h"
#include "literal/engine_round.h"
#include "simulate/planner.h"

#include <benchmark/benchmark.h>

#include <iostream>
#include <thread>

using namespace cutlist;

namespace {

/// The longest wait between asking a plan to stop and its return, over stops spread across the plan.
void timeCancelling(benchmark::State& state, const Planner& planner, const Project& project) {
    using Clock = std::chrono::steady_clock;
    constexpr int stops = 20;
    const Clock::time_point start = Clock::now();
    planner.plan(project);
    const Clock::duration whole = Clock::now() - start;
    for ([[maybe_unused]] auto iteration : state) {
        Clock::duration longest{};
        for (int stop = 0; stop < stops; ++stop) {
            std::jthread worker([&](const std::stop_token& token) {
                try {
                    planner.plan(project, {}, {token});
                } catch (const Cancelled&) {
                    return;
                }
            });
            std::this_thread::sleep_for(whole * stop / stops);
            const Clock::time_point asked = Clock::now();
            worker.request_stop();
            worker.join();
            longest = std::max(longest, Clock::now() - asked);
        }
        state.SetIterationTime(std::chrono::duration<double>(longest).count());
    }
}

template <typename Work>
void add(const char* name, Work work) {
    benchmark::RegisterBenchmark(name, [work](benchmark::State& state) {
        for ([[maybe_unused]] auto iteration : state)
            benchmark::DoNotOptimize(work());
    })->Unit(benchmark::kMillisecond);
}

} // namespace

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (argc < 2) {
        std::cerr << "usage: plan_benchmark [benchmark flags] FILE...\n";
        return 2;
    }
    const Project project = readProject(std::vector<std::string>(argv + 1, argv + argc));
    const auto catalog = loadCatalog({}, project.scenario);
    const Planner planner(catalog);
    schedule::IndexCache indexes(*catalog);
    planner.plan(project);
    const literal::Outcome expected = literal::EngineRound(project, *catalog, indexes).outcome();
    bool agree = true;

    add("engine_round", [&] { return std::make_unique<literal::EngineRound>(project, *catalog, indexes); });
    add("literal_round", [&] { return agree = literal::runRound(project, planner) == expected; });
    add("replan", [&] { return planner.plan(project); });
    add("consolidate", [&] { return planner.plan(project, {.consolidate = true}); });
    add("one_by_one", [&] { return planner.plan(project, {.oneByOne = true}); });
    benchmark::RegisterBenchmark("cancel", [&](benchmark::State& state) { timeCancelling(state, planner, project); })
        ->UseManualTime()
        ->Iterations(1)
        ->Unit(benchmark::kMillisecond);
    benchmark::RunSpecifiedBenchmarks();
    if (!agree)
        std::cerr << "the engine and the literal scheduler disagree\n";
    return agree ? 0 : 1;
}
