#pragma once

#include "formats/reading/reading.h"

namespace cutlist {

/// Adds the workloads that depend on other objects. Runs once all are read, before Pods are given to their owners.
void addGpuWorkloads(Reading& reading);
/// Compiles GPU lists into pools and workloads. Runs last, when pods, replicas and the region are settled.
void applyGpuPreferences(Reading& reading);
/// Does to llmaz's pods what its fork of Karpenter does. applyGpuPreferences() ends with it.
void applyFlavors(Reading& reading);

} // namespace cutlist
