#include "core/merge_findings.h"

#include "core/wording.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <tuple>

namespace cutlist {
namespace {

/// A remedy may name its object, and so part what has one cause. Past this many, the last takes in the rest.
constexpr std::size_t mostRemedies = 8;

Finding merged(Findings group) {
    if (group.size() == 1)
        return std::move(group.front());
    Finding all = group.front();
    if (std::ranges::count(group, all.message, &Finding::message) == std::ssize(group) && all.cause.empty())
        all.cause = all.message;
    all.message = all.cause.empty() ? all.message + " (and " + sayCount(std::ssize(group) - 1) + " more like this)"
                                    : all.cause + " (" + sayCount(std::ssize(group), "object") + ")";
    all.object.clear();
    all.objects = std::move(group);
    return all;
}

class Groups {
public:
    void add(Finding finding) {
        const auto& [file, line] = finding.location;
        if (!m_seen.emplace(finding.code, file, line, finding.message).second)
            return;
        const std::size_t place = finding.objects.empty() ? placeOf(finding) : m_groups.size();
        if (place == m_groups.size())
            m_groups.emplace_back();
        m_groups[place].push_back(std::move(finding));
    }

    Findings take() {
        Findings all;
        for (Findings& group : m_groups)
            all.push_back(merged(std::move(group)));
        return all;
    }

private:
    struct Places {
        std::map<std::string, std::size_t> byCause;
        std::map<std::string, std::size_t> byRemedy;
        std::size_t latest = 0;
    };

    std::size_t placeOf(const Finding& finding) {
        Places& places = m_places[{finding.code, finding.severity}];
        if (!finding.cause.empty())
            return places.byCause.try_emplace(finding.cause, m_groups.size()).first->second;
        if (const auto known = places.byRemedy.find(finding.remedy); known != places.byRemedy.end())
            return known->second;
        if (places.byRemedy.size() < mostRemedies)
            places.byRemedy[finding.remedy] = places.latest = m_groups.size();
        return places.latest;
    }

    std::vector<Findings> m_groups;
    std::map<std::pair<std::string, Severity>, Places> m_places;
    std::set<std::tuple<std::string, std::string, int, std::string>> m_seen;
};

} // namespace

void mergeRepeats(Findings& findings) {
    Groups groups;
    for (Finding& finding : findings)
        groups.add(std::move(finding));
    findings = groups.take();
    std::ranges::stable_sort(findings, std::greater(), &Finding::severity);
}

} // namespace cutlist
