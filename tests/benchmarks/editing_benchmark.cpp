#include "formats/editing/editing.h"

#include <benchmark/benchmark.h>

using namespace cutlist;

namespace {

/// About 430 bytes for each.
Sources deployments(std::int64_t count) {
    std::string text;
    for (std::int64_t index = 0; index < count; ++index)
        text += "---\napiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: app-" + std::to_string(index) + R"(
spec:
  replicas: 3
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web, tier: front}
    spec:
      nodeSelector: {kubernetes.io/arch: amd64}
      containers:
        - name: web
          image: example.com/web:1.0
          resources:
            requests: {cpu: 500m, memory: 1Gi}
)";
    return {{sourceFromText("workloads.yaml", text)}, {}};
}

void editOneObject(benchmark::State& state) {
    const Sources sources = deployments(state.range(0));
    const Edits edits{{Edit::Action::Set, {"Deployment", "default", "app-0"}, {"spec", "replicas"}, 4}};
    for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(applyEdits(sources, edits));
}

void listEveryObject(benchmark::State& state) {
    const Sources sources = deployments(state.range(0));
    for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(listObjects(sources));
}

BENCHMARK(editOneObject)->Arg(3000)->Unit(benchmark::kMillisecond);
BENCHMARK(listEveryObject)->Arg(3000)->Unit(benchmark::kMillisecond);

} // namespace

BENCHMARK_MAIN();
