// Every kind that is read, as the fields of Kind in table.h. Only the first four are required: its API group, its
// name, its category, and the function that reads it. A cluster import lists the kinds in this order.
KIND("cutlist", "Scenario", Cluster, readScenario)
KIND("cutlist", "GPUPreference", Cluster, readGpuPreference)
KIND("cutlist", "ClusterImport", Cluster, readClusterImport)
KIND("cutlist", "Unread", Cluster, readUnreadSource)

KIND("karpenter.k8s.aws", "EC2NodeClass", Cluster, readKarpenterObject, "ec2nodeclasses", {"v1", "v1beta1"})
KIND("karpenter.k8s.aws", "AWSNodeTemplate", Cluster, readKarpenterObject, "awsnodetemplates", {"v1alpha1"})
KIND("eks.amazonaws.com", "NodeClass", Cluster, readKarpenterObject, "nodeclasses", {"v1"})
KIND("karpenter.sh", "NodePool", Cluster, readKarpenterObject, "nodepools", {"v1", "v1beta1"})
KIND("karpenter.sh", "Provisioner", Cluster, readKarpenterObject, "provisioners", {"v1alpha5"})
KIND("karpenter.sh", "NodeOverlay", Cluster, readNodeOverlay, "nodeoverlays", {"v1alpha1"})

KIND("eksctl.io", "ClusterConfig", Cluster, readClusterConfig)
KIND("vpcresources.k8s.aws", "SecurityGroupPolicy", Namespaced, readSecurityGroupPolicy,
     "securitygrouppolicies", {"v1beta1"})
KIND("", "ServiceAccount", Namespaced, readServiceAccount, "serviceaccounts", {"v1"}, "serviceAccountSelector")

KIND("", "Namespace", Cluster, readNamespace, "namespaces", {"v1"})
KIND("", "LimitRange", Namespaced, readLimitRange, "limitranges", {"v1"})
KIND("scheduling.k8s.io", "PriorityClass", Cluster, readPriorityClass, "priorityclasses", {"v1"})
KIND("storage.k8s.io", "StorageClass", Cluster, readStorageClass, "storageclasses", {"v1"})
KIND("", "PersistentVolume", Cluster, readVolume, "persistentvolumes", {"v1"})
KIND("", "PersistentVolumeClaim", Namespaced, readClaim, "persistentvolumeclaims", {"v1"})
KIND("apps", "DaemonSet", Namespaced, readDaemonSet, "daemonsets", {"v1"})

KIND("apps", "Deployment", Workload, readDeployment, "deployments", {"v1"})
KIND("apps", "ReplicaSet", Workload, readDeployment, "replicasets", {"v1"})
KIND("", "ReplicationController", Workload, readDeployment)
KIND("apps", "StatefulSet", Workload, readStatefulSet, "statefulsets", {"v1"})
KIND("batch", "CronJob", Workload, readCronJob, "cronjobs", {"v1"})
KIND("batch", "Job", Workload, readJob, "jobs", {"v1"})
KIND("argoproj.io", "Rollout", Workload, readRollout, "rollouts", {"v1alpha1"})
KIND("leaderworkerset.x-k8s.io", "LeaderWorkerSet", Workload, readLeaderWorkerSet, "leaderworkersets", {"v1"})
KIND("ray.io", "RayCluster", Workload, readRayCluster, "rayclusters", {"v1"})
KIND("ray.io", "RayJob", Workload, readRayJob, "rayjobs", {"v1"})
KIND("ray.io", "RayService", Workload, readRayService, "rayservices", {"v1"})
KIND("sparkoperator.k8s.io", "SparkApplication", Workload, readSparkApplication, "sparkapplications", {"v1beta2"})
KIND("sparkoperator.k8s.io", "ScheduledSparkApplication", Workload, readScheduledSparkApplication,
     "scheduledsparkapplications", {"v1beta2"})
KIND("batch.volcano.sh", "Job", Workload, readVolcanoJob, "jobs", {"v1alpha1"})

KIND("llmaz.io", "OpenModel", Cluster, readOpenModel, "openmodels", {"v1alpha1"})
KIND("inference.llmaz.io", "BackendRuntime", Cluster, readBackendRuntime)
KIND("inference.llmaz.io", "Playground", Workload, readLlmazServer)
KIND("inference.llmaz.io", "Service", Workload, readLlmazServer)
KIND("orchestration.aibrix.ai", "KVCache", Workload, readKvCache)
KIND("k8s.v6d.io", "Vineyardd", Workload, readVineyardd)
KIND("kueue.x-k8s.io", "ClusterQueue", Cluster, readClusterQueue)
// A dstack file has no kind; identify() gives it this one.
KIND("", "DstackRun", Workload, readDstack)

KIND("autoscaling", "HorizontalPodAutoscaler", Namespaced, readHorizontalPodAutoscaler, "horizontalpodautoscalers",
     {"v2", "v1"})
KIND("keda.sh", "ScaledObject", Namespaced, readScaledObject, "scaledobjects", {"v1alpha1"})
KIND("autoscaling.x-k8s.io", "CapacityBuffer", Namespaced, readCapacityBuffer, "capacitybuffers",
     {"v1beta1", "v1alpha1"})
KIND("policy", "PodDisruptionBudget", Namespaced, readDisruptionBudget, "poddisruptionbudgets", {"v1"})

// Nodes follow pods, so that a pod bound to a node launched during an import still finds it.
KIND("", "Pod", Workload, readPod, "pods", {"v1"})
KIND("", "Node", Cluster, readNode, "nodes", {"v1"})
KIND("storage.k8s.io", "CSINode", Cluster, readCsiNode, "csinodes", {"v1"})
KIND("node.k8s.io", "RuntimeClass", Cluster, readRuntimeClass, "runtimeclasses", {"v1"}, "runtimeClassName")
