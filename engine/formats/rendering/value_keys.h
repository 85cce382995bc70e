#pragma once

#include <string>

namespace cutlist {

/// Whether a key of Helm's values, perhaps dotted, is of those that shape pods. A chart would take a placeholder
/// under it for true, or for 0, and say nothing.
bool valueDecidesPods(const std::string& key);

} // namespace cutlist
