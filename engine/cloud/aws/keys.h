#pragma once

namespace cutlist::aws {

/// The CSI driver of EBS volumes, and that of EKS Auto Mode.
inline constexpr const char* ebsDriver = "ebs.csi.aws.com";
inline constexpr const char* autoModeEbsDriver = "ebs.csi.eks.amazonaws.com";

} // namespace cutlist::aws
