#include "model/eks.h"

namespace cutlist {

EksSettings EksSettings::none() {
    return {.deviceTolerations = false,
            .windowsAddresses = false,
            .podSecurityGroups = false,
            .sidecars = false,
            .defaultZones = false,
            .nodeClassStatus = false,
            .addOns = false,
            .nodeGroups = NodeGroups::Ignore,
            .autoModePools = false,
            .autoModeLabels = false,
            .autoModeFamilies = false,
            .attachLimits = false,
            .addressLimits = false,
            .rootVolumes = false,
            .windowsLicences = false,
            .autoModeFee = false,
            .publicAddresses = false,
            .expectedSpotPrice = false,
            .clusterFee = false};
}

} // namespace cutlist
