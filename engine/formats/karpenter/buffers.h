#pragma once

#include "formats/reading/reading.h"

namespace cutlist {

/// By "namespace/name". A buffer may come before what it names.
struct BufferObjects {
    std::map<std::string, Object> buffers;
    std::map<std::string, Object> podTemplates;
};

/// Adds the CapacityBuffers that take effect. Workloads and their replicas must be settled.
void addBuffers(Reading& reading);

} // namespace cutlist
