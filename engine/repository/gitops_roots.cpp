#include "repository/gitops_roots.h"

#include "repository/flux.h"

#include <algorithm>

namespace cutlist::repo {
namespace {

/// Takes out the roots that another one reaches. Of those that reach each other, the first stays.
void keepEntryPoints(std::vector<Root>& roots, const std::function<bool(std::size_t from, std::size_t to)>& reaches) {
    std::vector<Root> kept;
    for (std::size_t index = 0; index < roots.size(); ++index) {
        bool reached = false;
        for (std::size_t other = 0; other < roots.size() && !reached; ++other)
            reached = other != index && reaches(other, index) && (other < index || !reaches(index, other));
        if (!reached)
            kept.push_back(roots[index]);
    }
    roots = std::move(kept);
}

std::set<fs::path> fluxFolders(const Workspace& workspace) {
    const Checkout& checkout = workspace.checkout;
    std::set<fs::path> bootstrapped;
    std::set<fs::path> children;
    const auto addChildOfClusters = [&](const fs::path& path) {
        for (fs::path folder = path; isWithin(folder, checkout.folder()) && folder.has_relative_path();
             folder = folder.parent_path())
            if (folder.parent_path().filename() == "clusters")
                return void(children.insert(folder));
    };
    for (const SurveyedFile& file : workspace.survey.files) {
        const fs::path folder = file.path.parent_path();
        if (file.path.filename() == "gotk-sync.yaml" && folder.filename() == "flux-system" &&
            folder != checkout.folder())
            bootstrapped.insert(folder.parent_path());
        if (file.marks.kustomizations)
            addChildOfClusters(folder);
    }
    for (const auto& [folder, kustomization] : workspace.survey.kustomizations)
        if (kustomization.marks.kustomizations)
            addChildOfClusters(folder);
    // A cluster that is not bootstrapped yet stands beside those that are.
    for (const fs::path& child : children)
        if (std::ranges::none_of(bootstrapped,
                                 [&](const fs::path& one) { return isWithin(one, child) || isWithin(child, one); }))
            bootstrapped.insert(child);
    std::erase_if(bootstrapped, [&](const fs::path& folder) {
        const Survey& survey = workspace.survey;
        // Its own kustomization may include its flux-system; another's makes it a base.
        return survey.included.contains(folder) ||
               (survey.included.contains(folder / "flux-system") && !survey.kustomizations.contains(folder));
    });
    return bootstrapped;
}

/// The kustomizations that no other includes, and the folders of other files, that have this mark.
std::vector<Root> looseRoots(Layout layout, bool Marks::*mark, const Survey& survey) {
    std::set<fs::path> folders;
    for (const SurveyedFile& file : survey.files)
        if (file.marks.*mark && !survey.included.contains(file.path) &&
            !survey.kustomizations.contains(file.path.parent_path()))
            folders.insert(file.path.parent_path());
    for (const auto& [folder, kustomization] : survey.kustomizations)
        if (kustomization.isRoot && kustomization.marks.*mark)
            folders.insert(folder);
    std::vector<Root> roots;
    for (const fs::path& folder : folders)
        roots.push_back(rootAt(layout, folder));
    return roots;
}

std::vector<Root> argoCandidates(const Survey& survey) {
    std::vector<Root> roots = looseRoots(Layout::Argo, &Marks::applications, survey);
    for (const auto& [folder, chart] : survey.charts) {
        if (!chart.marks.applications || survey.included.contains(folder))
            continue;
        if (chart.values.empty())
            roots.push_back(rootAt(Layout::Argo, folder));
        for (const auto& [environment, file] : chart.values) {
            roots.push_back(rootAt(Layout::Argo, folder, environment));
            roots.back().file = file;
        }
    }
    return roots;
}

/// Whether all the Applications that a candidate starts with are deployed by what was followed.
bool isReachedBy(const Followed& followed, const Root& root, const Lead& start, const Workspace& workspace) {
    if (!root.file.empty())
        return followed.reached.contains(root.file);
    return std::ranges::any_of(start.steps, [&](const Step& step) {
        return workspace.mayLeadOn(step.works.front()) && followed.reached.contains(targetOf(step.works.front()));
    });
}

} // namespace

std::vector<Root> fluxRoots(Workspace& workspace) {
    std::vector<Root> roots;
    for (const fs::path& folder : fluxFolders(workspace))
        roots.push_back(rootAt(Layout::Flux, folder));
    const auto isBootstrapped = [](const Root& root) {
        std::error_code error;
        return fs::exists(root.folders.front() / "flux-system", error);
    };
    if (roots.size() < 2 || std::ranges::all_of(roots, isBootstrapped))
        return roots;
    std::vector<std::set<fs::path>> reached;
    for (const Root& root : roots)
        reached.push_back(follow({startOfGitOps(root, workspace), std::nullopt}, workspace).reached);
    keepEntryPoints(roots, [&](std::size_t from, std::size_t to) {
        const fs::path& folder = roots[to].folders.front();
        const auto next = reached[from].lower_bound(folder);
        // One that is bootstrapped may lend another a file, and is still a cluster.
        return reached[from].contains(folder) ||
               (next != reached[from].end() && isWithin(*next, folder) && !isBootstrapped(roots[to]) &&
                !isWithin(roots[from].folders.front(), folder));
    });
    return roots;
}

std::vector<Root> unusualFluxRoots(Workspace& workspace) {
    const Survey& survey = workspace.survey;
    std::vector<Root> roots = looseRoots(Layout::Flux, &Marks::kustomizations, survey);
    const auto isEntry = [](const auto& each) { return each.second.isRoot; };
    if (std::ranges::count_if(survey.kustomizations, isEntry) < 2)
        return {};
    // Those at the top most often reach the others, which then need not be followed themselves.
    std::ranges::stable_sort(roots, {},
                             [&](const Root& root) { return survey.kustomizations.contains(root.folders.front()); });
    std::vector<Root> entries;
    std::vector<std::set<fs::path>> reached;
    const auto reaches = [](const std::set<fs::path>& paths, const Root& root) {
        const fs::path& folder = root.folders.front();
        return std::ranges::any_of(paths, [&](const fs::path& path) {
            return path == folder || (path.parent_path() == folder && hasManifestName(path));
        });
    };
    for (const Root& root : roots) {
        if (std::ranges::any_of(reached, [&](const auto& paths) { return reaches(paths, root); }))
            continue;
        entries.push_back(root);
        reached.push_back(follow({startOfGitOps(root, workspace), std::nullopt}, workspace).reached);
    }
    if (std::ranges::all_of(reached, &std::set<fs::path>::empty))
        return {};
    const std::vector<Root> all = entries;
    keepEntryPoints(entries, [&](std::size_t from, std::size_t to) { return reaches(reached[from], all[to]); });
    return entries;
}

std::vector<Root> argoRoots(Workspace& workspace) {
    std::vector<Root> roots = argoCandidates(workspace.survey);
    std::vector<Lead> starts;
    std::vector<Step> firstSteps;
    for (const Root& root : roots) {
        starts.push_back(startOfGitOps(root, workspace));
        firstSteps.insert(firstSteps.end(), starts.back().steps.begin(), starts.back().steps.end());
    }
    if (roots.size() > 1)
        learnOwnAddress(firstSteps, workspace);
    std::vector<Followed> followed;
    for (std::size_t index = 0; index < roots.size(); ++index) {
        followed.push_back(follow({starts[index], std::nullopt, {}, false}, workspace));
        if (!followed.back().clusters.empty())
            roots[index].clusters = followed.back().clusters;
    }
    keepEntryPoints(roots, [&](std::size_t from, std::size_t to) {
        return isReachedBy(followed[from], roots[to], starts[to], workspace);
    });
    std::vector<Root> environments;
    for (const Root& root : roots) {
        for (const std::string& cluster : root.clusters) {
            Root& one = environments.emplace_back(root);
            one.cluster = cluster;
            if (root.clusters.size() > 1)
                one.name = (roots.size() > 1 ? root.name + "/" : "") + (cluster.empty() ? "in-cluster" : cluster);
        }
    }
    return environments;
}

Lead startOfGitOps(const Root& root, const Workspace& workspace) {
    const fs::path& folder = root.folders.front();
    const Checkout& checkout = workspace.checkout;
    Lead start;
    if (root.layout == Layout::Flux) {
        start.mentioned.push_back(folder);
        SourceIgnore ignore(checkout);
        for (Work& work : fluxWorksOf(folder, checkout, ignore, workspace.control, start.unread))
            start.steps.push_back(std::holds_alternative<SurveyedFile>(work)
                                      ? Step{{std::move(work)}}
                                      : stepOfKustomization(targetOf(work), checkout));
    } else if (workspace.survey.charts.contains(folder)) {
        start.steps.push_back(stepOfChart(folder, root.file, checkout));
    } else if (workspace.survey.kustomizations.contains(folder)) {
        start.steps.push_back(stepOfKustomization(folder, checkout));
    } else {
        for (const SurveyedFile& file : workspace.survey.files)
            if (file.path.parent_path() == folder && !file.terraform && !workspace.survey.included.contains(file.path))
                start.steps.push_back({{file}});
    }
    return start;
}

} // namespace cutlist::repo
