#include "formats/reading/duplicates.h"

#include "core/among.h"
#include "core/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <tuple>

namespace cutlist {
namespace {

/// The folder that a source such as "<helm template ./chart>" was rendered from; any other path as it is.
std::filesystem::path pathOf(std::string file) {
    if (const std::size_t start = file.find(' ', file.find(' ') + 1); file.starts_with('<') && start != file.npos) {
        file = file.substr(start + 1, file.size() - start - 2);
        std::erase(file, '\'');
    }
    return std::filesystem::path(file).lexically_normal();
}

auto standingOf(const Copy& copy, const Precedence& precedence) {
    const Stamp& stamp = copy.object.stamp;
    return std::tuple(!precedence.dumps.contains(*copy.file), !stamp.live, layerOf(*copy.file, precedence.laidOver),
                      stamp.version);
}

/// Of equals the larger counts, so that a budget is not planned too low.
std::pair<std::int64_t, std::uint64_t> tieBreakOf(const Copy& copy) {
    return {parseInteger((*copy.object.value)["spec"]["replicas"].text()).value_or(1), copy.object.stamp.content};
}

void reportLeftOut(const Copy& copy, const Copy& counting, Project& project) {
    const ObjectId& id = copy.object.id;
    Finding finding = duplicateFinding(id, copy.location(), counting.location());
    // Within a file the last counts, as for kubectl. Between files nothing says which the cluster gets.
    if (copy.file != counting.file && !isAmong(id.kind, {"Namespace", "ServiceAccount"})) {
        project.unread.push_back({id.kind, id.name, copy.location(),
                                  "another file has a different object of this name, and only that one is planned",
                                  finding.remedy, id.ns, copy.object.stamp.content});
        finding.object = project.unread.back().label();
    }
    project.findings.push_back(std::move(finding));
}

} // namespace

std::size_t layerOf(const std::string& file, const std::vector<std::string>& laidOver) {
    for (std::size_t layer = laidOver.size(); layer > 0; --layer) {
        const std::string& path = laidOver[layer - 1];
        const std::filesystem::path within = pathOf(file).lexically_relative(pathOf(path));
        if ((!within.empty() && *within.begin() != "..") || (path == "-" && file == "<stdin>"))
            return layer;
    }
    return 0;
}

void rankCopies(std::vector<Copy>& copies, const Precedence& precedence, Project& project) {
    const auto standing = [&](const Copy& copy) { return standingOf(copy, precedence); };
    std::map<std::pair<const std::string*, bool>, std::pair<std::int64_t, std::uint64_t>> lastOfFile;
    for (const Copy& copy : copies)
        lastOfFile[{copy.file, copy.object.stamp.live}] = tieBreakOf(copy);
    std::ranges::stable_sort(copies, {}, [&](const Copy& copy) {
        return std::pair(standing(copy), lastOfFile.at({copy.file, copy.object.stamp.live}));
    });
    const Copy& counting = copies.back();
    for (const Copy& copy : copies)
        if (standing(copy) == standing(counting) && copy.object.stamp.content != counting.object.stamp.content)
            reportLeftOut(copy, counting, project);
}

bool replaces(const ObjectId& id, const Stamp& later, const Stamp& earlier) {
    // Only the cluster's copy of a node or a claim says what it has, or where it is bound.
    const auto rank = [&](const Stamp& stamp) {
        return std::tuple(stamp.live != (id.kind == "Pod"), stamp.version, stamp.content);
    };
    return rank(later) >= rank(earlier);
}

Finding duplicateFinding(const ObjectId& id, const Location& leftOut, const Location& counting) {
    return {Severity::Warning, "duplicate-object",
            fmt::format("{} {} is also at {}:{}, differently, and only that one counts", id.kind, id.name,
                        counting.file, counting.line),
            "give one environment at a time, or rename or remove one", leftOut};
}

} // namespace cutlist
