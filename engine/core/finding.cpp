#include "core/finding.h"

namespace cutlist {

std::string_view toString(Severity severity) {
    switch (severity) {
    case Severity::Info:
        return "info";
    case Severity::Warning:
        return "warning";
    case Severity::Error:
        break;
    }
    return "error";
}

std::string describe(const Finding& finding) {
    std::string text = finding.location.file;
    if (!text.empty())
        text += finding.location.line > 0 ? ":" + std::to_string(finding.location.line) + ": " : ": ";
    text += finding.message;
    if (!finding.remedy.empty())
        text += "; " + finding.remedy;
    return text;
}

InputError::InputError(Location location, std::string message, std::string remedy)
    : InputError(Finding{Severity::Error, "bad-input", std::move(message), std::move(remedy), std::move(location)}) {}

InputError::InputError(Finding finding) : std::runtime_error(describe(finding)), m_finding(std::move(finding)) {}

} // namespace cutlist
