#include "repository/checkout.h"

#include "core/among.h"
#include "core/wording.h"
#include "formats/input/limits.h"
#include "formats/input/loader.h"
#include "formats/text/input_file.h"
#include "repository/git_folder.h"
#include "repository/globs.h"

#include <algorithm>
#include <set>
#include <utility>

namespace cutlist::repo {
namespace {

fs::path realFolder(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::canonical(path, error);
    if (error)
        throw InputError({path.string(), 0}, "cannot open the folder: " + error.message(), "check its permissions");
    return real;
}

/// The repository of which a folder is plainly one environment. It goes by what lies around the folder, which the user
/// chose, and never by what the folder says.
std::optional<fs::path> wholeAround(const fs::path& folder) {
    constexpr int mostLevels = 2;
    fs::path parent = folder.parent_path();
    for (int level = 0; level < mostLevels; ++level, parent = parent.parent_path())
        if (holdsEnvironments(parent))
            return parent.parent_path();
    if (folder.filename() != "base" && kustomizationFileIn(folder) &&
        kustomizationFileIn(folder.parent_path() / "base"))
        return folder.parent_path();
    return std::nullopt;
}

InputError tooManyFiles(const std::string& folder) {
    return {{folder, 0},
            "the input has more than " + sayCount(limit::folderEntries, "file"),
            "give only the folders that hold manifests, or --exclude the others"};
}

} // namespace

bool isWithin(const fs::path& path, const fs::path& folder) {
    const std::string_view inner = path.native();
    const std::string_view outer = folder.native();
    return inner.starts_with(outer) && (inner.size() == outer.size() || inner[outer.size()] == '/' || outer == "/");
}

bool holdsEnvironments(const fs::path& folder) {
    return isAmong(folder.filename().string(), {"overlays", "envs", "environments", "clusters"});
}

Checkout::Checkout(std::string given, const InputOptions& options)
    : m_given(std::move(given)), m_folder(realFolder(m_given)) {
    const bool isCopy = !options.top.empty() && isWithin(m_folder, realFolder(options.top));
    const std::optional<fs::path> gitTop = isCopy ? realFolder(options.top) : gitTopOf(m_folder);
    const std::optional<fs::path> whole = wholeAround(m_folder);
    m_top = gitTop.value_or(whole.value_or(m_folder));
    m_isPart = whole && m_top != m_folder;
    if (const auto own = isCopy && !options.workingTree.empty() ? gitTopOf(realFolder(options.workingTree)) : gitTop)
        m_remotes = gitRemotesOf(*own);
    exclude({{m_folder, options.exclude}});
}

std::string Checkout::relative(const fs::path& path) const {
    if (path.native().size() > m_folder.native().size() + 1 && isWithin(path, m_folder) && m_folder.has_filename())
        return path.native().substr(m_folder.native().size() + 1);
    return path.lexically_relative(m_folder).string();
}

std::string Checkout::shown(const fs::path& path) const {
    const std::string within = relative(path);
    if (within == ".")
        return m_given;
    if (m_given == "." || m_given == "./")
        return within;
    const std::string joined = m_given + (m_given.ends_with('/') ? "" : "/") + within;
    return within.starts_with("..") ? fs::path(joined).lexically_normal().string() : joined;
}

std::optional<fs::path> Checkout::resolve(const fs::path& path) const {
    std::error_code error;
    fs::path real = fs::canonical(path, error);
    return !error && isWithin(real, m_top) ? std::optional(std::move(real)) : std::nullopt;
}

std::optional<fs::path> Checkout::locate(std::string_view path, const fs::path& referring, bool fromTop) const {
    const fs::path inner = fs::path(path).relative_path();
    std::optional<fs::path> found = resolve((fromTop || m_isPart ? m_top : m_folder) / inner);
    for (fs::path parent = referring.parent_path(); !found && isWithin(parent, m_top) && parent.has_relative_path();
         parent = parent.parent_path())
        found = resolve(parent / inner);
    return found;
}

bool Checkout::exclude(const Exclusions& exclusions) {
    Exclusions spelt;
    for (const auto& [base, patterns] : exclusions)
        for (const std::string& pattern : patterns)
            for (const std::string& one : alternativesOf(pattern))
                if (!one.empty())
                    spelt[base].push_back(one + "/**");
    return std::exchange(m_excluded, spelt) != spelt;
}

bool Checkout::isExcluded(const fs::path& path) const {
    return std::ranges::any_of(m_excluded, [&](const auto& exclusion) {
        const std::string within = path.lexically_relative(exclusion.first).string();
        return within != "." && std::ranges::any_of(exclusion.second, [&](const std::string& pattern) {
                   return pathMatches(pattern, within);
               });
    });
}

std::vector<Checkout::Entry> Checkout::entriesOf(const fs::path& folder) const {
    std::vector<Entry> entries;
    std::error_code error;
    for (fs::directory_iterator each(folder, error), end; !error && each != end; each.increment(error)) {
        if (isPassedOver(each->path().filename().string()))
            continue;
        if (entries.size() >= limit::folderEntries)
            throw tooManyFiles(shown(folder));
        std::error_code ignored;
        const bool leaves = each->is_symlink(ignored) && each->exists(ignored) && !resolve(each->path());
        entries.push_back({each->path(), leaves                           ? Entry::Type::Outside
                                         : each->is_directory(ignored)    ? Entry::Type::Folder
                                         : each->is_regular_file(ignored) ? Entry::Type::File
                                                                          : Entry::Type::Other});
    }
    if (error)
        throw InputError({shown(folder), 0}, "cannot list the folder: " + error.message(), "check its permissions");
    std::ranges::sort(entries, {}, [](const Entry& entry) -> const std::string& { return entry.path.native(); });
    return entries;
}

void Checkout::walk(const fs::path& folder, const Control& control,
                    const std::function<bool(const Entry&)>& visit) const {
    std::set<std::string> seen{folder.native()};
    std::size_t count = 0;
    std::vector<Entry> waiting = entriesOf(folder);
    std::ranges::reverse(waiting);
    while (!waiting.empty()) {
        control.throwIfCancelled();
        Entry entry = std::move(waiting.back());
        waiting.pop_back();
        if (++count > limit::folderEntries)
            throw tooManyFiles(shown(folder));
        if (std::error_code error; entry.type == Entry::Type::Folder && fs::is_symlink(entry.path, error))
            entry.path = resolve(entry.path).value_or(entry.path);
        if (!seen.insert(entry.path.native()).second || !visit(entry) || entry.type != Entry::Type::Folder)
            continue;
        const std::vector<Entry> inner = entriesOf(entry.path);
        waiting.insert(waiting.end(), inner.rbegin(), inner.rend());
    }
}

SourceFile Checkout::read(const fs::path& file) const {
    {
        const std::scoped_lock lock(m_mutex);
        if (const auto known = m_texts.find(file.native()); known != m_texts.end())
            return known->second;
    }
    SourceFile source;
    try {
        const std::optional<fs::path> real = resolve(file);
        if (std::error_code error; !real || !fs::is_regular_file(*real, error))
            throw InputError({}, "this is no file of the repository", "put the file itself there");
        source = InputFile(real->string()).readAll({});
    } catch (const InputError& error) {
        throw InputError({shown(file), error.finding().location.line}, error.finding().message, error.finding().remedy);
    }
    source.path = shown(file);
    const std::scoped_lock lock(m_mutex);
    return m_texts.try_emplace(file.native(), std::move(source)).first->second;
}

std::shared_ptr<const std::vector<Value>> Checkout::documentsIn(const fs::path& file) const {
    {
        const std::scoped_lock lock(m_mutex);
        if (const auto known = m_documents.find(file.native()); known != m_documents.end())
            return known->second;
    }
    auto documents = std::make_shared<std::vector<Value>>();
    try {
        forEachObject(read(file), [&](Value document) { documents->push_back(std::move(document)); });
    } catch (const InputError&) {
        documents->clear(); // Whoever deploys the file says what is wrong with it.
    }
    const std::scoped_lock lock(m_mutex);
    return m_documents.try_emplace(file.native(), std::move(documents)).first->second;
}

Value Checkout::documentIn(const fs::path& file) const {
    const auto documents = documentsIn(file);
    return documents->empty() ? Value() : documents->front();
}

} // namespace cutlist::repo
