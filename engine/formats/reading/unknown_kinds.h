#pragma once

#include "formats/reading/digest.h"

namespace cutlist {

/// An object whose kind has no reader, and may run pods.
struct UnknownObject {
    ObjectId id;
    ObjectId owner;
    std::string apiVersion;
    Location location;
    Stamp stamp;
};

/// Lists those whose pods are not in the input as unread.
void reportUnknownObjects(const std::vector<UnknownObject>& objects, Reading& reading);

} // namespace cutlist
