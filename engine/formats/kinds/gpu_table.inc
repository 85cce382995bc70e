// The kinds that describe GPU work. A dstack file has no kind; identify() gives it one.
KIND("cutlist", "GPUPreference", Cluster, readGpuPreference)
KIND("llmaz.io", "OpenModel", Cluster, readOpenModel)
KIND("inference.llmaz.io", "BackendRuntime", Cluster, readBackendRuntime)
KIND("inference.llmaz.io", "Playground", Namespaced, readPlayground)
KIND("inference.llmaz.io", "Service", Namespaced, readLlmazService)
KIND("orchestration.aibrix.ai", "KVCache", Namespaced, readKvCache)
KIND("k8s.v6d.io", "Vineyardd", Namespaced, readVineyardd)
KIND("", "DstackRun", Namespaced, readDstack)
