#include "analysis/whatif/new_findings.h"

#include <cctype>
#include <map>
#include <tuple>

namespace cutlist {
namespace {

using FindingKey = std::tuple<std::string, Severity, std::string, std::string>;

/// Removes from both lists the findings that have a partner in the other.
void dropPairs(Findings& before, Findings& after, std::string (*gistOf)(const std::string&)) {
    const auto keyOf = [&](const Finding& finding) {
        return FindingKey{finding.code, finding.severity, finding.object, gistOf(finding.message)};
    };
    std::map<FindingKey, int> unpaired;
    std::map<FindingKey, int> paired;
    for (const Finding& finding : before)
        ++unpaired[keyOf(finding)];
    std::erase_if(after,
                  [&](const Finding& finding) { return unpaired[keyOf(finding)]-- > 0 && ++paired[keyOf(finding)]; });
    std::erase_if(before, [&](const Finding& finding) { return paired[keyOf(finding)]-- > 0; });
}

/// "3 pods of ./a.yaml" and "1 pod of a.yaml" give the same.
std::string withoutFigures(const std::string& message) {
    std::string words;
    for (const char letter : message)
        if (std::isalpha(static_cast<unsigned char>(letter)) != 0 && letter != 's')
            words += letter;
    return words;
}

} // namespace

Findings newFindings(const Findings& before, const Findings& after) {
    Findings old = unmerged(before);
    Findings fresh = unmerged(after);
    dropPairs(old, fresh, [](const std::string& message) { return message; });
    dropPairs(old, fresh, withoutFigures);
    return fresh;
}

} // namespace cutlist
