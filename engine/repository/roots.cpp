#include "repository/roots.h"

#include "core/among.h"
#include "core/text.h"
#include "repository/flux.h"
#include "repository/globs.h"
#include "repository/unread_files.h"

#include <algorithm>

namespace cutlist::repo {
namespace {

Root rootAt(Layout layout, const fs::path& folder, const std::string& name = {}) {
    const std::string own = name.empty() ? folder.filename().string() : name;
    return {layout, own, {folder}, own};
}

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
        return workspace.survey.included.contains(folder) ||
               workspace.survey.included.contains(folder / "flux-system") >
                   workspace.survey.kustomizations.contains(folder);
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

/// Flux with folders of other names. Without this, each kustomization that it deploys would pass for an environment.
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

/// What stands one level under a top-level key, line by line: a helmfile is a template, and does not parse.
std::vector<std::string> linesUnder(const std::string& text, std::string_view key) {
    std::vector<std::string> lines;
    bool inside = false;
    std::size_t level = 0;
    for (const std::string& line : split(text, '\n')) {
        const std::string_view content = trim(std::string_view(line).substr(0, line.find(" #")));
        const std::size_t indent = line.find_first_not_of(' ');
        if (content.empty() || content.starts_with('#') || content.starts_with("{{"))
            continue;
        if (indent == 0 && !content.starts_with("- ")) {
            inside = content.starts_with(key);
            level = std::string::npos;
        } else if (inside && (level = std::min(level, indent)) == indent) {
            lines.emplace_back(content);
        }
    }
    return lines;
}

std::string unquoted(std::string_view text) {
    std::string bare(trim(text));
    std::erase_if(bare, [](char c) { return c == '"' || c == '\''; });
    return bare;
}

/// With the bases that it names, or the files of a `helmfile.d`.
std::string textOfHelmfile(const fs::path& helmfile, const Checkout& checkout) {
    std::vector<fs::path> files{helmfile};
    if (std::error_code error; fs::is_directory(helmfile, error))
        for (const Checkout::Entry& entry : checkout.entriesOf(helmfile))
            if (entry.type == Checkout::Entry::Type::File)
                files.push_back(entry.path);
    std::string all;
    for (const fs::path& file : files) {
        const std::string text = startOfFile(file);
        all += text + "\n";
        for (const std::string& line : linesUnder(text, "bases:"))
            if (const auto base = checkout.resolve(file.parent_path() / unquoted(line.substr(1))))
                all += startOfFile(*base) + "\n";
    }
    return all;
}

std::vector<Root> helmfileRoots(Workspace& workspace) {
    std::map<fs::path, std::string> texts;
    for (const fs::path& helmfile : workspace.survey.helmfiles)
        texts[helmfile] = textOfHelmfile(helmfile, workspace.checkout);
    std::vector<Root> roots;
    for (const auto& [helmfile, text] : texts) {
        const fs::path& path = helmfile;
        const bool isPart = std::ranges::any_of(texts, [&](const auto& other) {
            return std::ranges::any_of(linesUnder(other.second, "helmfiles:"), [&](const std::string& line) {
                const std::string pattern = unquoted(line.substr(line.starts_with("- path:") ? 7 : 1));
                return other.first != path &&
                       pathMatches(pattern, path.lexically_relative(other.first.parent_path()).string());
            });
        });
        std::set<std::string> keys;
        for (const std::string& line : linesUnder(text, "environments:"))
            if (line.find(':') != std::string::npos && !line.starts_with("<<"))
                keys.insert(unquoted(line.substr(0, line.find(':'))));
        for (const std::string& key : isPart         ? std::set<std::string>()
                                      : keys.empty() ? std::set<std::string>{"default"}
                                                     : keys) {
            roots.push_back(rootAt(Layout::Helmfile, helmfile.parent_path(), key));
            roots.back().file = helmfile;
        }
    }
    return roots;
}

/// `eu/prod` and `us/prod` over one base are two clusters, where `web/overlays/prod` and `api/overlays/prod` are one.
bool areRivals(const fs::path& one, const fs::path& other, const Survey& survey) {
    const std::set<fs::path>& included = survey.kustomizations.at(other).included;
    return one.parent_path().filename() != other.parent_path().filename() &&
           std::ranges::any_of(survey.files, [&](const SurveyedFile& file) {
               return (file.marks.pods || file.marks.pools) && included.contains(file.path) &&
                      survey.kustomizations.at(one).included.contains(file.path);
           });
}

std::vector<Root> kustomizeRoots(Workspace& workspace) {
    const Survey& survey = workspace.survey;
    std::vector<Root> roots;
    for (const auto& each : survey.kustomizations) {
        const fs::path& folder = each.first;
        if (!each.second.isRoot)
            continue;
        const auto alike = std::ranges::find_if(roots, [&](const Root& root) {
            return root.name == folder.filename() && !areRivals(root.folders.front(), folder, survey);
        });
        if (alike == roots.end())
            roots.push_back(rootAt(Layout::Kustomize, folder));
        else
            alike->folders.push_back(folder);
    }
    return roots;
}

std::vector<Root> helmRoots(Workspace& workspace) {
    std::vector<Root> roots;
    for (const auto& [folder, chart] : workspace.survey.charts) {
        for (const auto& [environment, file] : chart.nested ? decltype(chart.values)() : chart.values) {
            if (const auto alike = std::ranges::find(roots, environment, &Root::name); alike != roots.end())
                alike->folders.push_back(folder);
            else
                roots.push_back(rootAt(Layout::Helm, folder, environment));
        }
    }
    return roots;
}

/// Names that clash get the folders above them in front, one at a time.
void tellApart(std::vector<Root>& roots) {
    std::vector<fs::path> above;
    for (const Root& root : roots) {
        const fs::path& folder = root.folders.front();
        above.push_back(root.key == folder.filename() && root.file.empty() ? folder.parent_path() : folder);
    }
    for (bool renamed = true; std::exchange(renamed, false);) {
        std::map<std::string, std::set<fs::path>> places;
        for (const Root& root : roots)
            places[root.name].insert(root.folders.front());
        for (std::size_t index = 0; index < roots.size(); ++index) {
            if (places[roots[index].name].size() < 2 || !above[index].has_relative_path())
                continue;
            roots[index].name = above[index].filename().string() + "/" + roots[index].name;
            above[index] = above[index].parent_path();
            renamed = true;
        }
    }
}

} // namespace

ClusterEnvironment Root::listed(const Checkout& checkout) const {
    constexpr const char* names[] = {"Flux", "Argo CD", "helmfile", "kustomize", "Helm", ""};
    return {name, checkout.relative(folders.front()), names[static_cast<std::size_t>(layout)]};
}

std::vector<Root> findRoots(Workspace& workspace) {
    for (const auto find : {fluxRoots, argoRoots, unusualFluxRoots, helmfileRoots, kustomizeRoots, helmRoots}) {
        if (std::vector<Root> roots = find(workspace); !roots.empty()) {
            tellApart(roots);
            std::ranges::stable_sort(roots, {}, &Root::name);
            return roots;
        }
    }
    return {rootAt(Layout::Plain, workspace.checkout.folder(), "default")};
}

Step stepOfKustomization(const fs::path& folder, const Checkout& checkout) {
    return {{KustomizeRequest{folder}}, {"Kustomization", checkout.shown(folder), {checkout.shown(folder), 0}}};
}

Step stepOfChart(const fs::path& folder, const fs::path& values, const Checkout& checkout) {
    ChartRequest request{folder, releaseNameOf(checkout.documentIn(folder / "Chart.yaml")["name"].text())};
    if (!values.empty())
        request.values.emplace_back(values);
    return {{std::move(request)}, {"Chart", checkout.shown(folder), {checkout.shown(folder), 0}}};
}

Lead startOfGitOps(const Root& root, const Workspace& workspace) {
    const fs::path& folder = root.folders.front();
    const Checkout& checkout = workspace.checkout;
    Lead start;
    if (root.layout == Layout::Flux) {
        start.mentioned.push_back(folder);
        for (Work& work : fluxWorksOf(folder, checkout, workspace.control, start.unread))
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

const Root* rootNamedBy(const fs::path& path, const std::vector<Root>& roots, const Checkout& checkout) {
    const std::string within = checkout.relative(path);
    const Root* best = nullptr;
    std::size_t bestLength = 0;
    for (const Root& root : roots) {
        const bool sharesFolder = !root.file.empty() || root.layout == Layout::Helm || root.clusters.size() > 1;
        const bool holds = !sharesFolder && std::ranges::any_of(root.folders, [&](const fs::path& folder) {
            return folder != checkout.folder() && isWithin(path, folder);
        });
        const std::string& word = pathHasWord(within, root.name) || root.clusters.size() > 1 ? root.name : root.key;
        const std::size_t length = holds                       ? within.size() + root.folders.front().native().size()
                                   : pathHasWord(within, word) ? word.size()
                                                               : 0;
        if (root.layout != Layout::Plain && length > bestLength) {
            best = &root;
            bestLength = length;
        }
    }
    return best;
}

} // namespace cutlist::repo
