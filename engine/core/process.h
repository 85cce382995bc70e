#pragma once

#include "core/control.h"

#include <chrono>
#include <map>
#include <string>
#include <vector>

namespace cutlist {

using Environment = std::map<std::string, std::string, std::less<>>;

Environment currentEnvironment();
/// Empty when unset.
std::string variableOf(const Environment& environment, std::string_view name);

/// A program to run. No shell is involved, so arguments need no quoting.
struct Command {
    std::string program; ///< Without a separator, it is looked up on the PATH that it will run with.
    std::vector<std::string> arguments;
    Environment environment; ///< Laid over this process's own.
    std::chrono::milliseconds timeout = std::chrono::minutes(2);
    std::size_t maxOutputBytes = std::size_t{256} << 20;
    /// Shares this process's standard input and error, so that it can ask the user. Otherwise its input is empty.
    bool interactive = false;
    std::string inputFile = {};    ///< When set, its standard input is this file.
    bool errorsToOutput = false;   ///< For when all of its standard error is needed.
    bool freshEnvironment = false; ///< It gets `environment` alone.
    std::string folder = {};       ///< Where it runs. Empty for the current one.
};

struct ProcessResult {
    enum class Outcome : std::uint8_t { Exited, NotFound, NotStarted, Killed, TimedOut, TooMuchOutput };

    Outcome outcome = Outcome::Exited;
    int exitCode = 0; ///< The signal's number when Killed, and the system's error number when NotStarted.
    std::string output;
    std::string errors; ///< The last 64 KiB of its standard error.

    bool succeeded() const { return outcome == Outcome::Exited && exitCode == 0; }
    /// To follow the program's name: "was not found", "exited with status 1: " and its errors.
    std::string describeFailure() const;
};

/// Where a program is on the PATH of `environment`. Empty when it is not there.
std::string findProgram(const std::string& program, const Environment& environment);

/// Runs it to its end. On a time-out or a stop it is killed, with what it started. Throws only Cancelled.
ProcessResult runProcess(const Command& command, const Control& control = {});

} // namespace cutlist
