#pragma once

#include "formats/reading/duplicates.h"

namespace cutlist {

/// `objects` are those whose kind has no reader, and may run pods. Of those whose pods are not in the input, it returns
/// every copy of the ones that the Scenario maps, and lists the others as unread.
std::map<ObjectId, std::vector<Copy>> sortOutUnknownObjects(const std::vector<Copy>& objects, Reading& reading);

} // namespace cutlist
