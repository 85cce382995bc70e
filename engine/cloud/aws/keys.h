#pragma once

#include "model/labels.h"

namespace cutlist::aws {

/// Auto Mode has Karpenter's labels under a prefix of its own. The model has them all under Karpenter's.
inline constexpr std::string_view karpenterDomain = "karpenter.k8s.aws/";
inline constexpr std::string_view autoModeDomain = "eks.amazonaws.com/";

inline constexpr LabelKeys keys{
    .family = "karpenter.k8s.aws/instance-family",
    .category = "karpenter.k8s.aws/instance-category",
    .generation = "karpenter.k8s.aws/instance-generation",
    .size = "karpenter.k8s.aws/instance-size",
    .cpu = "karpenter.k8s.aws/instance-cpu",
    .memory = "karpenter.k8s.aws/instance-memory",
    .localDisk = "karpenter.k8s.aws/instance-local-nvme",
    .gpuName = "karpenter.k8s.aws/instance-gpu-name",
    .gpuCount = "karpenter.k8s.aws/instance-gpu-count",
    .gpuMemory = "karpenter.k8s.aws/instance-gpu-memory",
    .gpuManufacturer = "karpenter.k8s.aws/instance-gpu-manufacturer",
    .acceleratorName = "karpenter.k8s.aws/instance-accelerator-name",
    .acceleratorCount = "karpenter.k8s.aws/instance-accelerator-count",
    .zoneId = "topology.k8s.aws/zone-id",
    .reservationId = "karpenter.k8s.aws/capacity-reservation-id",
    .nodeClass = "karpenter.k8s.aws/ec2nodeclass",
    .nodeClassHash = "karpenter.k8s.aws/ec2nodeclass-hash",
};

/// Auto Mode gives its nodes this label, with the value "auto".
inline constexpr const char* computeTypeKey = "eks.amazonaws.com/compute-type";
inline constexpr const char* managedGroupKey = "eks.amazonaws.com/nodegroup";
inline constexpr const char* managedCapacityTypeKey = "eks.amazonaws.com/capacityType";
inline constexpr const char* eksctlGroupKey = "alpha.eksctl.io/nodegroup-name";
inline constexpr const char* eksctlCapacityTypeKey = "node-lifecycle";

/// The CSI driver of EBS volumes, and that of EKS Auto Mode.
inline constexpr const char* ebsDriver = "ebs.csi.aws.com";
inline constexpr const char* autoModeEbsDriver = "ebs.csi.eks.amazonaws.com";

} // namespace cutlist::aws
