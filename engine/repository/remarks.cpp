#include "repository/remarks.h"

#include "core/text.h"
#include "core/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist::repo {
namespace {

template <typename Paths>
std::vector<std::string> relativeNames(const Paths& paths, const Checkout& checkout) {
    std::vector<std::string> names;
    for (const fs::path& path : paths)
        names.push_back(checkout.relative(path));
    return names;
}

std::string sayFirstNames(std::vector<std::string> names) {
    constexpr std::size_t mostNamed = 8;
    if (names.size() > mostNamed) {
        names.resize(mostNamed);
        names.emplace_back("…");
    }
    return join(names, ", ");
}

struct Unreached {
    std::set<fs::path> folders;
    std::set<fs::path> withPools;
};

Unreached unreachedBy(const Root& root, const Course& course, const Followed& followed, const Workspace& workspace) {
    Unreached left{{course.start.passedOver.begin(), course.start.passedOver.end()}, {}};
    const auto judge = [&](const fs::path& path, const fs::path& folder, const Marks& marks) {
        const auto holds = [&](const fs::path& other) { return isWithin(path, other); };
        if ((!marks.pods && !marks.pools && !marks.applications) || followed.reached.contains(path) ||
            followed.started.contains(path) || std::ranges::any_of(workspace.joined, holds))
            return;
        left.folders.insert(folder);
        if (marks.pools)
            left.withPools.insert(folder);
    };
    for (const SurveyedFile& file : workspace.survey.files)
        judge(file.path, file.path.parent_path(), file.marks);
    if (root.layout == Layout::Plain)
        return left;
    for (const auto& [folder, chart] : workspace.survey.charts) {
        const auto next = followed.started.lower_bound(folder);
        const bool rendered = next != followed.started.end() && isWithin(*next, folder);
        // An unread helmfile stands for its charts.
        const bool spokenFor = root.layout == Layout::Helmfile && !followed.yield.rendered;
        const bool isSubchart = chart.nested && folder.parent_path().filename() == "charts";
        if (!rendered && !spokenFor && !isSubchart)
            judge(folder, folder, chart.marks);
    }
    if (root.layout < Layout::Kustomize)
        for (const auto& [path, unread] : workspace.survey.unread)
            judge(path, path.parent_path(), {.pods = true});
    return left;
}

} // namespace

Findings remarksOn(const Root& root, const Course& course, const Followed& followed, const Workspace& workspace,
                   bool alone) {
    const Checkout& checkout = workspace.checkout;
    const Location location{checkout.given(), 0};
    Findings notes;
    const Unreached left = unreachedBy(root, course, followed, workspace);
    const std::string remedy =
        "give what this cluster also runs as a further path, or in the Scenario's spec.sources.add";
    if (!left.folders.empty()) {
        const bool lacksPools = alone && !followed.yield.hasPools && !left.withPools.empty();
        notes.push_back(
            {lacksPools ? Severity::Warning : Severity::Info, "not-reached",
             fmt::format(
                 "{} {} workloads or pools that the environment {} does not deploy: {}{}",
                 sayCount(std::ssize(left.folders), "other folder"), left.folders.size() == 1 ? "holds" : "hold",
                 root.name, sayFirstNames(relativeNames(left.folders, checkout)),
                 lacksPools ? "; the only pools are in " + sayFirstNames(relativeNames(left.withPools, checkout)) : ""),
             remedy, location});
    }
    if (const auto& excluded = workspace.survey.excluded; !excluded.empty())
        notes.push_back({Severity::Info, "excluded",
                         fmt::format("excluded {}: {}", sayCount(std::ssize(excluded), "path"),
                                     sayFirstNames(relativeNames(excluded, checkout))),
                         "narrow --exclude, or the Scenario's spec.sources.exclude, to have them read", location});
    std::vector<fs::path> skipped = workspace.survey.skipped;
    std::erase_if(skipped, [&](const fs::path& file) {
        return std::ranges::count(workspace.choices.series, file) > 0 || file.extension() == ".tfvars" ||
               file.stem().extension() == ".tfvars";
    });
    if (root.layout == Layout::Plain && !skipped.empty())
        notes.push_back(
            {Severity::Info, "file-skipped",
             fmt::format("skipped {} with no manifest in YAML or JSON: {}", sayCount(std::ssize(skipped), "file"),
                         sayFirstNames(relativeNames(skipped, checkout))),
             "name a file itself to have it read", location});
    if (const int hooks = followed.yield.hooks; hooks > 0)
        notes.push_back(
            {Severity::Info, "hook-left-out",
             fmt::format("left out {} of Helm or Argo CD, as hooks have no pods at rest", sayCount(hooks, "hook")),
             "add a Job like it to plan for the time that one runs", location});
    if (!workspace.own.guess().empty())
        notes.push_back({Severity::Info, "source-assumed",
                         fmt::format("no source is a Git remote of this folder, so {} is taken to be this repository",
                                     workspace.own.guess()),
                         "add the repository that the cluster reads as a Git remote", location});
    return notes;
}

} // namespace cutlist::repo
