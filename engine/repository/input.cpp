#include "repository/input.h"

#include "core/among.h"
#include "formats/input/limits.h"
#include "formats/input/provenance.h"
#include "formats/input/read_project.h"
#include "formats/text/input_file.h"
#include "repository/folder_input.h"
#include "repository/sparing.h"
#include "repository/starts.h"
#include "repository/unread_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <list>

namespace cutlist::repo {
namespace {

bool isFolderPath(const std::string& path) {
    std::error_code error;
    return path != "-" && fs::is_directory(path, error);
}

fs::path realPathOf(const std::string& path) {
    std::error_code error;
    return fs::weakly_canonical(fs::absolute(path), error);
}

std::string folderOfFile(const fs::path& file) {
    return file.has_parent_path() ? file.parent_path().string() : ".";
}

/// The choices of the last Scenario among the files that were named themselves.
std::optional<Choices> namedChoices(const std::vector<std::string>& paths) {
    std::optional<Choices> last;
    for (const std::string& path : paths)
        if (std::error_code error; fs::is_regular_file(path, error))
            if (const auto file = surveyFile(path); file && file->marks.scenario)
                if (std::optional<Choices> choices = choicesIn(realPathOf(path), path))
                    last = std::move(choices);
    return last;
}

/// Gathers the sources of all paths. Plain files that need nothing done are left unread, to be streamed.
class Gatherer {
public:
    Gatherer(const std::vector<std::string>& paths, InputOptions options, const Control& control)
        : m_paths(paths), m_options(std::move(options)), m_control(control), m_scenario(namedChoices(paths)) {
        for (const std::string& path : paths) {
            m_joined.push_back(realPathOf(path));
            if (isFolderPath(path))
                m_folders.emplace_back(path, m_options, m_scenario, control);
        }
    }

    std::list<FolderInput>& folders() { return m_folders; }
    const NamedFiles& named() const { return m_named; }

    Sources gather() {
        // Folders come first, as the Scenario of one may set variables for all.
        const std::string& wanted = m_options.environment;
        const bool found = std::ranges::any_of(m_folders, [&](const FolderInput& one) { return one.find(wanted); });
        if (m_scenario)
            takeChoices(*m_scenario, m_folders.empty() ? nullptr : &m_folders.front().workspace().checkout);
        std::vector<Followed> opened;
        for (FolderInput& folder : m_folders)
            opened.push_back(open(folder, found || (!opened.empty() && wanted.empty())));
        auto next = opened.begin();
        for (const std::string& path : m_paths) {
            if (isFolderPath(path))
                take(std::move(*next++));
            else
                addFile(path, true);
        }
        for (const auto& [path, top] : std::vector(m_added))
            addJoining(path, top);
        reportUnusedValues();
        if (!m_folders.empty() || !m_facts.allowUnread.empty() || !m_facts.releases.empty())
            m_sources.repository = std::make_shared<const RepositoryFacts>(std::move(m_facts));
        return std::move(m_sources);
    }

    /// Input of which nothing could be read is an error, where a part of it would be unread.
    void requireSomething(const Sources& sources) const {
        if (m_paths.empty() || !sources.files.empty() || (m_rendered && m_spared == sources.unread.size()))
            return;
        if (!sources.unread.empty()) {
            const Unread& first = sources.unread.front();
            throw InputError(first.location, first.reason, first.remedy);
        }
        throw InputError({m_paths.front(), 0}, "the folder has no manifests",
                         "give a folder with Kubernetes objects in .yaml, .yml or .json files");
    }

private:
    void takeChoices(const Choices& choices, const Checkout* checkout) {
        if (choices.file.empty() || !m_scenarios.insert(choices.file).second)
            return;
        m_options.variables.insert(choices.variables.begin(), choices.variables.end());
        m_facts.allowUnread.insert(m_facts.allowUnread.end(), choices.allowUnread.begin(), choices.allowUnread.end());
        for (const auto& [release, files] : choices.values)
            m_valuesOffered.emplace(release, choices.location);
        std::optional<Checkout> own;
        if (!checkout && !choices.add.empty())
            checkout = &own.emplace(folderOfFile(choices.location.file), m_options);
        for (const std::string& path : choices.add)
            if (const fs::path real = choices.resolve(path, *checkout); std::ranges::count(m_joined, real) == 0)
                m_added.emplace_back(checkout->shown(real), checkout->top());
    }

    void reportUnusedValues() {
        // The release may be another environment's.
        const bool several = m_facts.environments.size() > 1;
        for (const auto& [release, location] : m_valuesOffered)
            if (!m_valuesTaken.contains(release) && std::ranges::count(m_sources.unread, release, &Unread::name) == 0)
                m_sources.notes.push_back(
                    {several ? Severity::Info : Severity::Warning, "values-unused",
                     fmt::format("spec.sources.values names {}, and no release of this environment takes them",
                                 release),
                     "use the name of a HelmRelease, an Application, a helm_release or a chart", location});
    }

    Followed open(FolderInput& folder, bool lenient) {
        const Root& root = folder.choose(m_facts.chosen, lenient);
        Followed followed = folder.open(root, m_joined);
        const Workspace& workspace = folder.workspace();
        takeChoices(workspace.choices, &workspace.checkout);
        // That a helmfile needs --render is an answer, where a folder of broken files has none.
        m_rendered = m_rendered || (root.layout == Layout::Helmfile && !m_options.render);
        // Of several folders, the first with a layout names the environment.
        if (m_facts.environments.empty() || (m_facts.environments[0].layout.empty() && root.layout != Layout::Plain)) {
            m_facts.environments = folder.environments();
            m_facts.chosen = root.name;
            m_facts.exclude = m_options.exclude.empty() ? workspace.choices.exclude : m_options.exclude;
        }
        for (const fs::path& path : workspace.survey.watched)
            m_facts.watched.push_back(workspace.checkout.shown(path));
        const std::set<fs::path> surveyed(workspace.survey.watched.begin(), workspace.survey.watched.end());
        for (const std::set<fs::path>* paths : {&followed.started, &followed.reached})
            for (const fs::path& path : *paths)
                if (!surveyed.contains(path))
                    m_facts.watched.push_back(workspace.checkout.shown(path));
        return followed;
    }

    void take(Followed followed) {
        Yield& yield = followed.yield;
        std::set<fs::path> origins;
        for (auto& [file, origin] : yield.sources) {
            // A file that two paths hold is read once.
            const bool plain = !isDerived(file) || file.provenance->maker == SourceProvenance::Maker::Adjusted;
            if ((plain && m_origins.contains(origin)) || (!isDerived(file) && m_names.contains(file.path)))
                continue;
            origins.insert(origin);
            if (const int count = ++m_names[file.path]; count > 1)
                file.path.insert(file.path.size() - 1, fmt::format(" ({})", count));
            m_sources.files.push_back(std::move(file));
        }
        m_origins.merge(origins);
        m_valuesTaken.merge(yield.valuesTaken);
        std::ranges::move(yield.unread, std::back_inserter(m_sources.unread));
        std::ranges::move(yield.notes, std::back_inserter(m_sources.notes));
        std::ranges::move(yield.releases, std::back_inserter(m_facts.releases));
        for (auto& [file, object] : yield.templated)
            m_facts.templated[file].push_back(std::move(object));
        m_rendered = m_rendered || yield.rendered;
        m_spared = m_sources.unread.size();
    }

    void addJoining(const std::string& path, const fs::path& top) {
        if (!isFolderPath(path))
            return addFile(path, false);
        InputOptions options = m_options;
        options.environment.clear();
        options.exclude.clear();
        options.top = top.string();
        if (options.workingTree.empty())
            options.workingTree = top.string();
        Choices choices = m_folders.empty() ? m_scenario.value_or(Choices()) : m_folders.front().workspace().choices;
        choices.add.clear();
        choices.environment.clear();
        FolderInput folder(path, options, choices, m_control);
        take(folder.open(folder.choose(m_facts.chosen, true), {realPathOf(path), top}));
    }

    void addTerraformFile(const std::string& path, const std::optional<SourceFile>& json) {
        Workspace workspace(folderOfFile(json ? json->path : path), m_options, m_control);
        Course course;
        addTerraform(
            json ? readTerraformJson(json->path, *json->text, m_control)
                 : readTerraform({path, workspace.checkout.top(),
                                  m_folders.empty() ? m_options.environment : m_facts.chosen, m_options.variables},
                                 m_control),
            workspace.checkout, course.start);
        take(follow(course, workspace));
    }

    void addFile(const std::string& path, bool isNamed) {
        std::error_code error;
        const bool regular = path != "-" && fs::is_regular_file(path, error);
        if (regular && m_origins.contains(realPathOf(path)))
            return;
        if (regular && isTerraformName(path))
            return addTerraformFile(path, std::nullopt);
        if (isAmong(fs::path(path).extension().string(), {".tfvars", ".tfstate", ".hcl"}))
            throw InputError({path, 0}, "this file of Terraform's is not read by itself",
                             "give its module's folder, or the output of `terraform show -json`");
        if (regular && isExportIndex(path))
            return;
        // A template that is named itself is read, so that the error has the line of its first directive.
        if (const auto unread = regular && !isTemplate(path) ? unreadIn(path) : std::nullopt)
            return m_sources.unread.push_back(*unread);

        const auto input = std::make_shared<InputFile>(path);
        if (isTerraformJson(input->peek()))
            return addTerraformFile(path, input->readAll(m_control));
        const bool fills =
            !m_options.variables.empty() && static_cast<std::size_t>(input->size()) <= limit::followedBytes;
        // A fault in a folder has all read again, which a pipe cannot be.
        const bool holds = fills || (!regular && (m_rendered || !m_folders.empty() || !m_added.empty()));
        SourceFile source = holds ? input->readAll(m_control) : SourceFile{input->name(), nullptr};
        if (isNamed)
            m_named.emplace(source.path, regular ? nullptr : input);
        if (regular)
            m_origins.insert(realPathOf(path));
        if (fills)
            fill(source);
        m_sources.files.push_back(std::move(source));
    }

    void fill(SourceFile& source) const {
        std::string text = substitute(*source.text, m_options.variables, Substitution::Named, {source.path, 0});
        if (text == *source.text)
            return;
        markAsAdjusted(source);
        source.text = std::make_shared<const std::string>(std::move(text));
    }

    const std::vector<std::string>& m_paths;
    InputOptions m_options;
    const Control& m_control;
    std::optional<Choices> m_scenario;
    std::list<FolderInput> m_folders;
    std::vector<fs::path> m_joined;
    std::vector<std::pair<std::string, fs::path>> m_added; ///< By a Scenario, each with the top of its repository.
    std::set<fs::path> m_scenarios;
    std::set<fs::path> m_origins;
    std::map<std::string, int> m_names;
    std::map<std::string, Location> m_valuesOffered; ///< By the Scenarios, for each release.
    std::set<std::string> m_valuesTaken;
    NamedFiles m_named;
    Sources m_sources;
    RepositoryFacts m_facts;
    bool m_rendered = false;
    std::size_t m_spared = 0; ///< How many were unread before the sources themselves were read.
};

} // namespace
} // namespace cutlist::repo

namespace cutlist {

std::vector<ClusterEnvironment> listEnvironments(const std::vector<std::string>& paths, const InputOptions& options,
                                                 const Control& control) {
    repo::Gatherer gatherer(paths, options, control);
    for (const repo::FolderInput& folder : gatherer.folders())
        if (folder.roots().front().layout != repo::Layout::Plain)
            return folder.environments();
    return {{"default", ".", ""}};
}

std::vector<std::string> environmentsSharing(const std::string& file, const std::vector<std::string>& paths,
                                             const InputOptions& options, const Control& control) {
    repo::Gatherer gatherer(paths, options, control);
    const auto real = repo::realPathOf(file);
    std::vector<std::string> names;
    for (repo::FolderInput& folder : gatherer.folders()) {
        const repo::Root* chosen = &folder.choose({}, true);
        for (const repo::Root& root : folder.roots()) {
            if (&root == chosen)
                continue;
            if (const repo::Followed followed = folder.open(root, {});
                followed.started.contains(real) || followed.reached.contains(real))
                names.push_back(root.name);
        }
    }
    return names;
}

Sources openInput(const std::vector<std::string>& paths, const InputOptions& options, const Control& control) {
    repo::Gatherer gatherer(paths, options, control);
    Sources sources = gatherer.gather();
    const repo::NamedFiles& named = gatherer.named();
    for (SourceFile& file : sources.files) {
        if (const auto found = named.find(file.path); !file.text && found != named.end())
            file = found->second ? found->second->readAll(control) : InputFile(file.path).readAll(control);
    }
    try {
        if (sources.files.size() > named.size())
            repo::readSparingly(sources, named, {}, control);
    } catch (const InputError&) {
        // The caller reads them too, with its own overrides, and may show the text with the error.
    }
    gatherer.requireSomething(sources);
    for (SourceFile& file : sources.files)
        if (!file.text)
            file = InputFile(file.path).readAll(control);
    return sources;
}

Project readInput(const std::vector<std::string>& paths, const InputOptions& options, const Overrides& overrides,
                  const Control& control) {
    repo::Gatherer gatherer(paths, options, control);
    Sources sources = gatherer.gather();
    gatherer.requireSomething(sources);
    Project project = repo::readSparingly(sources, gatherer.named(), overrides, control);
    gatherer.requireSomething(sources);
    return project;
}

} // namespace cutlist
