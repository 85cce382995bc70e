#include "formats/reading/unread.h"

#include "core/among.h"

#include <algorithm>
#include <set>
#include <tuple>

namespace cutlist {
namespace {

Finding warningOf(const Unread& unread, std::string code) {
    return {Severity::Warning, std::move(code), unread.label() + ": " + unread.reason, unread.remedy, unread.location,
            unread.label(),    unread.reason};
}

bool isRenderable(const Unread& unread) {
    return isAmong(unread.kind, {"Chart", "Kustomization", "HelmRelease", "Application", "ApplicationSet"});
}

} // namespace

void addUnread(Project& project, std::string code, Unread unread) {
    project.findings.push_back(warningOf(unread, std::move(code)));
    project.unread.push_back(std::move(unread));
}

void settleUnread(Project& project) {
    std::ranges::stable_sort(project.unread, {}, [](const Unread& one) {
        return std::tie(one.kind, one.ns, one.name, one.content, one.location.file, one.location.line);
    });
    project.unread.erase(std::unique(project.unread.begin(), project.unread.end()), project.unread.end());

    using Key = std::tuple<std::string, std::string, int>;
    std::set<Key> warned;
    for (const Finding& finding : project.findings)
        warned.emplace(finding.object, finding.location.file, finding.location.line);
    std::set<Key> listed;
    for (const Unread& unread : project.unread) {
        const Key key{unread.label(), unread.location.file, unread.location.line};
        listed.insert(key);
        if (!warned.contains(key))
            project.findings.push_back(warningOf(unread, isRenderable(unread) ? "not-rendered" : "unread"));
    }
    std::ranges::stable_partition(project.findings, [&](const Finding& finding) {
        return listed.contains({finding.object, finding.location.file, finding.location.line});
    });
}

} // namespace cutlist
