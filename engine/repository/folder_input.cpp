#include "repository/folder_input.h"

#include "core/text.h"
#include "core/wording.h"
#include "repository/remarks.h"
#include "repository/starts.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

namespace cutlist::repo {
namespace {

std::ptrdiff_t depthOf(const Choices& scenario) {
    return std::ranges::count(scenario.file.native(), '/');
}

std::string sayRoots(const std::vector<Root>& roots, const Checkout& checkout) {
    std::vector<std::string> entries;
    for (const Root& root : roots)
        entries.push_back(fmt::format("{} ({})", root.name, checkout.shown(root.folders.front())));
    return join(entries, ", ");
}

} // namespace

FolderInput::FolderInput(const std::string& path, const InputOptions& options, const std::optional<Choices>& named,
                         const Control& control)
    : m_workspace(path, options, control), m_hasNamedScenario(named) {
    if (named)
        m_workspace.adopt(*named);
    m_workspace.takeSurvey();
    m_scenarios = scenarios();
    // Scenarios side by side belong to an environment each, and none speaks for the repository.
    if (!named && !m_scenarios.empty() &&
        (m_scenarios.size() == 1 || depthOf(m_scenarios[0]) < depthOf(m_scenarios[1])))
        m_workspace.adopt(m_common = m_scenarios.front());
    std::erase_if(m_scenarios, [&](const Choices& one) { return m_workspace.checkout.isExcluded(one.file); });
    m_roots = findRoots(m_workspace);
}

std::vector<Choices> FolderInput::scenarios() const {
    std::vector<Choices> all;
    for (const SurveyedFile& file : m_workspace.survey.files)
        if (file.marks.scenario)
            if (std::optional<Choices> choices = choicesIn(file.path, m_workspace.checkout.shown(file.path)))
                all.push_back(std::move(*choices));
    std::ranges::stable_sort(all, {}, depthOf);
    return all;
}

std::vector<ClusterEnvironment> FolderInput::environments() const {
    std::vector<ClusterEnvironment> all;
    for (const Root& root : m_roots)
        all.push_back(root.listed(m_workspace.checkout));
    return all;
}

void FolderInput::ask(const std::string& message, const std::vector<Root>& among) const {
    throw EnvironmentNeeded({m_workspace.checkout.given(), 0}, message + ": " + sayRoots(among, m_workspace.checkout),
                            "choose one with --env NAME", environments());
}

const Root* FolderInput::find(const std::string& wanted) const {
    if (wanted.empty())
        return nullptr;
    if (const auto named = std::ranges::find(m_roots, wanted, &Root::name); named != m_roots.end())
        return &*named;
    const Checkout& checkout = m_workspace.checkout;
    for (const auto& folder :
         {checkout.resolve(checkout.folder() / wanted), checkout.resolve(wanted), std::optional<fs::path>()}) {
        const auto matches = [&](const Root& root) {
            return folder ? std::ranges::count(root.folders, *folder) > 0 : root.key == wanted;
        };
        std::vector<Root> found;
        std::ranges::copy_if(m_roots, std::back_inserter(found), matches);
        if (found.size() > 1)
            ask(fmt::format("\"{}\" stands for {}", wanted, sayCount(std::ssize(found), "environment")), found);
        if (found.size() == 1)
            return &*std::ranges::find_if(m_roots, matches);
    }
    return nullptr;
}

void FolderInput::takeNameOfVariables(const std::string& environment) {
    const auto isItsFile = [&](const fs::path& file) {
        const fs::path name = file.extension() == ".json" ? file.stem() : file.filename();
        return name == environment + ".tfvars" ||
               (name == "terraform.tfvars" && file.parent_path().filename() == environment);
    };
    if (Root& root = m_roots.front();
        root.layout == Layout::Plain && std::ranges::any_of(m_workspace.survey.skipped, isItsFile))
        root.name = root.key = environment;
}

const Root& FolderInput::choose(const std::string& hint, bool lenient) {
    const std::string& flag = m_workspace.options.environment;
    const std::string& wanted = flag.empty() ? (m_hasNamedScenario ? m_workspace.choices : m_common).environment : flag;
    takeNameOfVariables(wanted.empty() ? hint : wanted);
    if (m_roots.size() == 1 && (wanted.empty() || lenient))
        return m_roots.front();
    if (const Root* root = find(wanted))
        return *root;
    if (const Root* root = find(hint))
        return *root;
    if (wanted.empty())
        ask("this folder has " + sayCount(std::ssize(m_roots), "environment"), m_roots);
    std::vector<std::string> names;
    for (const Root& root : m_roots)
        names.push_back(root.name);
    const std::optional<std::string> meant = nearest(wanted, names);
    throw EnvironmentNeeded(
        flag.empty() ? m_workspace.choices.location : Location{m_workspace.checkout.given(), 0},
        fmt::format("there is no environment \"{}\", only {}", wanted, sayRoots(m_roots, m_workspace.checkout)),
        meant ? fmt::format("did you mean \"{}\"?", *meant) : "choose one of these with --env NAME", environments());
}

void FolderInput::adoptScenarioOf(const Root& root) {
    const Checkout& checkout = m_workspace.checkout;
    const auto ownerOf = [&](const Choices& scenario) -> const Root* {
        const auto stated = std::ranges::find(m_roots, scenario.environment, &Root::name);
        // A lone Scenario's `env` is only the default.
        if (stated != m_roots.end() && m_scenarios.size() > 1 && scenario.file != m_common.file)
            return &*stated;
        return rootNamedBy(scenario.file, m_roots, checkout);
    };
    auto chosen = std::ranges::find(m_scenarios, &root, ownerOf);
    if (chosen == m_scenarios.end())
        chosen = std::ranges::find(m_scenarios, nullptr, ownerOf);
    m_workspace.adopt(chosen == m_scenarios.end() ? Choices() : *chosen, m_common);
}

Followed FolderInput::open(const Root& root, const std::vector<fs::path>& joined) {
    const Checkout& checkout = m_workspace.checkout;
    if (!m_hasNamedScenario)
        adoptScenarioOf(root);
    const Choices& choices = m_workspace.choices;
    m_workspace.joined.clear();
    for (const fs::path& path : joined)
        if (path != checkout.folder() && isWithin(path, checkout.folder()))
            m_workspace.joined.push_back(path);
    for (const std::string& path : choices.add)
        if (const fs::path real = choices.resolve(path, checkout); real != checkout.folder())
            m_workspace.joined.push_back(real);

    const Course course = courseOf(root, m_roots, m_workspace);
    Followed followed = follow(course, m_workspace);
    const Findings remarks = remarksOn(root, course, followed, m_workspace, joined.size() < 2 && choices.add.empty());
    followed.yield.notes.insert(followed.yield.notes.end(), remarks.begin(), remarks.end());
    return followed;
}

} // namespace cutlist::repo
