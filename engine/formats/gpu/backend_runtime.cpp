#include "formats/gpu/backend_runtime.h"

#include "core/quantity.h"

namespace cutlist {
namespace {

Resources sized(std::int64_t cpus, std::int64_t gibibytes) {
    return {{resource::cpu, cpus * 1000}, {resource::memory, gibibytes * gibibyte}};
}

BackendConfigs withDefault(std::int64_t cpus, std::int64_t gibibytes) {
    return {{"default", {sized(cpus, gibibytes), sized(cpus, gibibytes)}}};
}

} // namespace

std::map<std::string, BackendConfigs> builtInBackends() {
    std::map<std::string, BackendConfigs> backends{
        {"vllm", withDefault(4, 8)},          {"sglang", withDefault(4, 8)},   {"tgi", withDefault(4, 8)},
        {"tensorrt-llm", withDefault(4, 16)}, {"llamacpp", withDefault(2, 4)}, {"ollama", withDefault(2, 4)}};
    backends["vllm"]["speculative-decoding"] = {sized(4, 8), sized(8, 16)};
    backends["llamacpp"]["speculative-decoding"] = {};
    return backends;
}

ContainerResources overridden(ContainerResources recommended, const ContainerResources& own) {
    for (const auto& [name, amount] : own.requests)
        recommended.requests.set(name, amount);
    for (const auto& [name, amount] : own.limits)
        recommended.limits.set(name, amount);
    for (const char* name : {resource::cpu, resource::memory})
        if (recommended.limits.contains(name) && recommended.limits[name] < recommended.requests[name])
            recommended.limits.set(name, recommended.requests[name]);
    return recommended;
}

} // namespace cutlist
