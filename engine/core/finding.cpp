#include "core/finding.h"

#include "core/wording.h"

#include <span>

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
    if (!text.empty() && finding.location.line > 0)
        text += ":" + std::to_string(finding.location.line);
    text += (text.empty() || finding.message.empty() ? "" : ": ") + finding.message;
    if (!finding.remedy.empty())
        text += "; " + finding.remedy;
    return text;
}

std::vector<std::string> describeObjects(const Finding& finding, std::size_t most) {
    // Without a cause, the finding's own line is that of its first object.
    const std::size_t first = finding.cause.empty() && !finding.objects.empty() ? 1 : 0;
    const std::span<const Finding> objects = std::span(finding.objects).subspan(first);
    const std::size_t shown = objects.size() > most + 1 ? most : objects.size();
    std::vector<std::string> lines;
    for (const Finding& each : objects.first(shown)) {
        std::string text = finding.cause.empty() || each.cause.empty() ? each.message : each.object;
        if (text == finding.cause || (!each.location.file.empty() && text.ends_with("/" + each.location.file)))
            text.clear();
        lines.push_back(describe(
            {.message = text, .remedy = each.remedy == finding.remedy ? "" : each.remedy, .location = each.location}));
    }
    if (shown < objects.size())
        lines.push_back("and " + sayCount(static_cast<std::int64_t>(objects.size() - shown)) + " more");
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
