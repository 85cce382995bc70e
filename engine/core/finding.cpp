#include "core/finding.h"

#include "core/wording.h"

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

std::vector<std::string> describeObjects(const Finding& finding, std::size_t most) {
    std::vector<std::string> lines;
    for (const Finding& each : finding.objects) {
        if (lines.size() == most && finding.objects.size() > most + 1) {
            lines.push_back("and " + sayCount(std::ssize(finding.objects) - std::ssize(lines)) + " more");
            break;
        }
        const bool named = !each.object.empty() && each.cause == finding.cause;
        lines.push_back(describe({.message = named ? each.object : each.message,
                                  .remedy = each.remedy == finding.remedy ? "" : each.remedy,
                                  .location = each.location}));
    }
    return lines;
}

Findings unmerged(const Findings& findings) {
    Findings all;
    for (const Finding& finding : findings) {
        if (finding.objects.empty())
            all.push_back(finding);
        all.insert(all.end(), finding.objects.begin(), finding.objects.end());
    }
    return all;
}

InputError::InputError(Location location, std::string message, std::string remedy)
    : InputError(Finding{Severity::Error, "bad-input", std::move(message), std::move(remedy), std::move(location)}) {}

InputError::InputError(Finding finding) : std::runtime_error(describe(finding)), m_finding(std::move(finding)) {}

} // namespace cutlist
