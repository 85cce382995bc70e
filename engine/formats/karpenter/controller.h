#pragma once

#include "formats/reading/reading.h"
#include "model/karpenter_version.h"

// What the input shows of Karpenter's own controller: its Deployment, or the chart that installs it.
namespace cutlist {

/// What files that are named one by one hold of Karpenter's chart. In a folder, its release is followed instead.
struct ChartClues {
    std::vector<Origin> valuesFiles;
    std::vector<Origin> referrers; ///< Those for which refersToKarpenterChart() holds.
};

/// Whether it is a HelmRelease, an OCIRepository or an Application of that chart.
bool refersToKarpenterChart(const Value& object);

struct ControllerFacts {
    /// Each text that should be its version, the best evidence first. One may be a range, or some other tag.
    std::vector<KarpenterFact> versions;
    /// From the first place that shows any, as they are written there. Unstated gates that are off are among them.
    std::vector<KarpenterFact> settings;
};

ControllerFacts findController(Reading& reading);

} // namespace cutlist
