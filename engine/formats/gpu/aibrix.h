#pragma once

namespace cutlist::aibrix {

/// The label of a model's pods, by which a cache finds them.
inline constexpr const char* modelLabel = "model.aibrix.ai/name";

// A KVCache's annotations.
inline constexpr const char* backend = "kvcache.orchestration.aibrix.ai/backend";
inline constexpr const char* gpuType = "kvcache.orchestration.aibrix.ai/node-affinity-gpu-type";
inline constexpr const char* gpuKey = "kvcache.orchestration.aibrix.ai/node-affinity-key";
inline constexpr const char* workload = "kvcache.orchestration.aibrix.ai/pod-affinity-workload";
inline constexpr const char* onePerNode = "kvcache.orchestration.aibrix.ai/pod-anti-affinity";

/// Volcengine's, which AWS nodes lack.
inline constexpr const char* defaultGpuKey = "machine.cluster.vke.volcengine.com/gpu-name";

} // namespace cutlist::aibrix
