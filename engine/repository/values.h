#pragma once

#include "repository/steps.h"

// Helm's values, for those who need more of a release than its objects.
namespace cutlist::repo {

/// Merges maps, and replaces all else. Null changes nothing.
void layOver(Value& base, const Value& top);

/// A hash of a chart's name and version, and of the values that it is given.
std::uint64_t contentOfRequest(const ChartRequest& request, const Checkout& checkout);

/// The values that shape pods and are still a `${variable}`, each after its key.
std::vector<std::pair<std::string, std::string>> placeholdersOf(const ChartRequest& request, const Checkout& checkout);

/// A map that has `value` at a dotted name; `value` itself if the name is too deep.
Value nestedAt(const std::string& name, Value value);

/// The release, and that of Karpenter's chart if this one depends on it. Only Karpenter's has its values.
std::vector<ChartRelease> releasesOf(const ChartRequest& request, const Referrer& referrer, const Checkout& checkout);

} // namespace cutlist::repo
