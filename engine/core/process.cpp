#include "core/process.h"

#include "core/text.h"

#include <system_error>

namespace cutlist {

std::string variableOf(const Environment& environment, std::string_view name) {
    const auto found = environment.find(name);
    return found == environment.end() ? std::string() : found->second;
}

std::string ProcessResult::describeFailure() const {
    const std::string said = trim(errors).empty() ? "" : ": " + std::string(trim(errors));
    switch (outcome) {
    case Outcome::NotFound:
        return "was not found";
    case Outcome::NotStarted:
        return "could not be started: " + std::generic_category().message(exitCode);
    case Outcome::Killed:
        return "was ended by signal " + std::to_string(exitCode) + said;
    case Outcome::TimedOut:
        return "did not finish in time" + said;
    case Outcome::TooMuchOutput:
        return "printed too much";
    case Outcome::Exited:
        break;
    }
    return "exited with status " + std::to_string(exitCode) + said;
}

} // namespace cutlist
