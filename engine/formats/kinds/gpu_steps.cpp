#include "formats/kinds/gpu_steps.h"

namespace cutlist {

void addGpuWorkloads(Reading&) {}

void applyGpuPreferences(Reading&) {}

} // namespace cutlist
