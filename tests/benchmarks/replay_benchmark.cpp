// replay_benchmark [benchmark flags] FILE SPAN: races a replay with the ticking version, with reading left out.
#include "catalog/store.h"
#include "core/span.h"
#include "formats/input/read_project.h"
#include "formats/timeline/resolve.h"
#include "literal/ticking_replay.h"
#include "simulate/timeline/replay.h"

#include <benchmark/benchmark.h>

#include <iostream>

using namespace cutlist;

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (argc != 3 || !parseSpan(argv[2])) {
        std::cerr << "usage: replay_benchmark [benchmark flags] FILE SPAN\n";
        return 2;
    }
    const Timeline timeline = resolveTimeline(openSources({argv[1]}), {}, {.span = parseSpan(argv[2])});
    const Planner planner(loadCatalog({}, timeline.project().scenario));
    planner.plan(timeline.project());
    std::vector<ReplayLog> logs;
    const auto add = [&](const char* name, auto play) {
        benchmark::RegisterBenchmark(name,
                                     [&, play](benchmark::State& state) {
                                         for ([[maybe_unused]] auto iteration : state)
                                             logs.push_back(play());
                                     })
            ->Iterations(1)
            ->Unit(benchmark::kMillisecond);
    };
    add("replay", [&] { return replay(planner, timeline, timeline.seed); });
    add("ticking", [&] { return literal::tickingReplay(planner, timeline, timeline.seed); });
    benchmark::RunSpecifiedBenchmarks();
    const std::string difference = logs.size() == 2 ? literal::differenceOf(logs[0], logs[1]) : "";
    if (!difference.empty())
        std::cerr << "the replay and the ticking version disagree: " << difference << '\n';
    return difference.empty() ? 0 : 1;
}
