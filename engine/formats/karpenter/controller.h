#pragma once

#include "formats/reading/reading.h"
#include "model/karpenter_version.h"

// What the input shows of Karpenter's own controller: its Deployment, or the chart that installs it.
namespace cutlist {

/// Values of Karpenter's chart that were given as a file of their own.
struct KarpenterValuesFiles {
    std::vector<Origin> files;
};

struct ControllerFacts {
    /// Each text that should be its version, the best evidence first. One may be a range, or some other tag.
    std::vector<KarpenterFact> versions;
    /// From the first place that shows any, as they are written there. Unstated gates that are off are among them.
    std::vector<KarpenterFact> settings;
};

ControllerFacts findController(Reading& reading);

} // namespace cutlist
