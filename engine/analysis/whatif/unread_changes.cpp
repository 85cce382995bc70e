#include "analysis/whatif/unread_changes.h"

#include <filesystem>
#include <map>
#include <tuple>

namespace cutlist {
namespace {

using UnreadName = std::tuple<std::string, std::string, std::string>;

/// A file or a folder goes by its path, which starts differently on each side.
UnreadName nameOf(const Unread& source) {
    const bool isPath = source.name == source.location.file;
    return {source.kind, source.ns, isPath ? std::filesystem::path(source.name).filename().string() : source.name};
}

/// Those of `these` that have no equal among `others`.
std::multimap<UnreadName, const Unread*> without(const std::vector<Unread>& these, const std::vector<Unread>& others) {
    std::map<std::pair<UnreadName, std::uint64_t>, int> counts;
    for (const Unread& source : others)
        ++counts[{nameOf(source), source.content}];
    std::multimap<UnreadName, const Unread*> left;
    for (const Unread& source : these)
        if (--counts[{nameOf(source), source.content}] < 0)
            left.emplace(nameOf(source), &source);
    return left;
}

} // namespace

std::string_view toString(UnreadChange::How how) {
    return how == UnreadChange::How::Added ? "added" : how == UnreadChange::How::Removed ? "removed" : "edited";
}

std::vector<UnreadChange> unreadChanges(const std::vector<Unread>& before, const std::vector<Unread>& after) {
    auto gone = without(before, after);
    std::vector<UnreadChange> changes;
    for (const auto& [name, source] : without(after, before))
        changes.push_back({gone.extract(name) ? UnreadChange::How::Edited : UnreadChange::How::Added, *source});
    for (const auto& [name, source] : gone)
        changes.push_back({UnreadChange::How::Removed, *source});
    return changes;
}

} // namespace cutlist
