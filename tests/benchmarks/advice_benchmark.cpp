#include "analysis/advice/advice.h"
#include "analysis/whatif/outages.h"
#include "catalog/store.h"
#include "formats/input/read_project.h"
#include "simulate/planner.h"

#include <benchmark/benchmark.h>

#include <iostream>

using namespace cutlist;

// The search for advice and the outages, beside one plan on a warm planner. CPU time counts every thread.
int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (argc != 2) {
        std::cerr << "usage: advice_benchmark [benchmark flags] FILE\n";
        return 2;
    }
    const Project project = readProject(std::vector<std::string>{argv[1]});
    const Planner planner(loadCatalog({}, project.scenario));
    const Plan plan = planner.plan(project);
    for (const auto& job : std::initializer_list<std::pair<const char*, std::function<void()>>>{
             {"plan", [&] { planner.plan(project); }},
             {"advise", [&] { advise(planner, project, plan); }},
             {"outages", [&] { findOutages(planner, project, plan); }}}) {
        const auto repeat = [work = job.second](benchmark::State& state) {
            while (state.KeepRunning())
                work();
        };
        benchmark::RegisterBenchmark(job.first, repeat)->MeasureProcessCPUTime()->Unit(benchmark::kMillisecond);
    }
    benchmark::RunSpecifiedBenchmarks();
}
