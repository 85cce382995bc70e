#include "analysis/merge_findings.h"

#include "core/wording.h"

#include <algorithm>
#include <map>

namespace cutlist {

void mergeRepeats(Findings& findings) {
    constexpr std::size_t mostShown = 8;
    struct Group {
        std::vector<std::size_t> shown;
        std::int64_t more = 0;
    };
    std::map<std::pair<std::string, Severity>, Group> groups;
    Findings kept;
    for (Finding& finding : findings) {
        Group& group = groups[{finding.code, finding.severity}];
        if (std::ranges::any_of(group.shown, [&](std::size_t index) { return kept[index] == finding; }))
            continue;
        if (group.shown.size() == mostShown) {
            ++group.more;
            continue;
        }
        group.shown.push_back(kept.size());
        kept.push_back(std::move(finding));
    }
    for (const auto& [key, group] : groups)
        if (group.more > 0)
            kept[group.shown.back()].message += " (and " + sayCount(group.more) + " more like this)";
    findings = std::move(kept);
}

} // namespace cutlist
