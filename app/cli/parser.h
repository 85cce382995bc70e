#pragma once

#include "command.h"

#include <variant>

namespace cutlist::cli {

/// Gives an Exit when the arguments ask only for help or the version, which it prints. Throws UsageError.
std::variant<Arguments, Exit> parseArguments(const Commands& commands, int argc, const char* const* argv);

} // namespace cutlist::cli
