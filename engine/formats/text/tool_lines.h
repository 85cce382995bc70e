#pragma once

#include <string_view>

// Lines of a terminal that end up in a file, as with `2>&1` or by pasting.
namespace cutlist {

/// A shell's prompt, or a warning or log line of kubectl, helm or kustomize.
bool isToolRemark(std::string_view line);
/// A line by which one of them says that it failed, so that its output is not whole.
bool isToolError(std::string_view line);

} // namespace cutlist
