#include "formats/input/folders.h"

#include "core/text.h"
#include "core/wording.h"
#include "formats/export/export.h"
#include "formats/input/limits.h"
#include "formats/input/unread_files.h"
#include "formats/text/input_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

namespace cutlist {
namespace {

namespace fs = std::filesystem;

/// The kustomization of an export only lists the files beside it.
bool isExportIndex(const fs::path& file) {
    return file.filename() == "kustomization.yaml" &&
           InputFile(file.string()).next().value_or("").starts_with(exportIndexMark);
}

std::optional<Renderable> asRenderable(const fs::path& folder) {
    std::error_code error;
    // A leading "./" keeps the tool from taking the folder for a flag, a URL or a repository's chart.
    const bool anchored = folder.is_absolute() || *folder.begin() == "." || *folder.begin() == "..";
    const std::string argument = (anchored ? folder : "." / folder).string();
    if (fs::exists(folder / "Chart.yaml", error))
        return Renderable{folder.string(), {"helm", "template", argument}};
    for (const char* name : {"kustomization.yaml", "kustomization.yml", "Kustomization"})
        if (fs::is_regular_file(folder / name, error) && !isExportIndex(folder / name))
            return Renderable{folder.string(), {"kubectl", "kustomize", argument}};
    return std::nullopt;
}

bool isDstackFile(std::string_view name) {
    return name.ends_with(".dstack.yml") || name.ends_with(".dstack.yaml");
}

/// Judges by the name and the first block. A file that cannot be opened or decoded counts, so that reading it says why.
bool isManifest(const fs::path& file) {
    const std::string name = lowerCase(file.filename().string());
    if (!name.ends_with(".yaml") && !name.ends_with(".yml") && !name.ends_with(".json"))
        return false;
    std::string text;
    try {
        text = InputFile(file.string()).next().value_or("");
    } catch (const InputError&) {
        return true;
    }
    const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
    return isDstackFile(name) || (has("apiVersion") && (has("kind") || has("metadata"))) ||
           (has("kind") && has("metadata"));
}

class Walk {
public:
    explicit Walk(const Control& control) : m_control(control) {}

    void add(const std::string& path) {
        std::error_code error;
        if (path == "-" || !fs::is_directory(path, error)) {
            refuseTerraform(path);
            // A template that is named itself is read, so that the error has the line of its first directive.
            if (isNew(path) && !isExportIndex(path) && (isTemplate(path) || !addUnreadIn(path)))
                m_listing.files.push_back(path);
            return;
        }
        m_skipped.clear();
        addFolder(path);
        noteSkipped(path);
    }

    Listing take() { return std::move(m_listing); }

private:
    bool isNew(const fs::path& path) {
        std::error_code error;
        const fs::path real = fs::canonical(path, error);
        return m_seen.insert((error ? path : real).string()).second;
    }

    bool addUnreadIn(const fs::path& file) {
        const std::vector<Unread> found = unreadIn(file);
        m_listing.unread.insert(m_listing.unread.end(), found.begin(), found.end());
        return !found.empty();
    }

    void addFile(const fs::path& file) {
        if (!isNew(file) || isExportIndex(file) || addUnreadIn(file))
            return;
        if (isManifest(file))
            m_listing.files.push_back(file.string());
        else
            m_skipped.push_back(file);
    }

    void addFolder(const fs::path& folder) {
        if (!isNew(folder))
            return;
        if (auto renderable = asRenderable(folder))
            return m_listing.renderables.push_back(std::move(*renderable));
        for (const std::string& name : namesIn(folder)) {
            const fs::path path = folder / name;
            std::error_code error;
            if ((name.starts_with('.') && !isDstackFile(name)) || name == "node_modules")
                continue;
            if (fs::is_directory(path, error))
                addFolder(path);
            else if (fs::is_regular_file(path, error))
                addFile(path);
            else
                m_skipped.push_back(path);
        }
    }

    std::vector<std::string> namesIn(const fs::path& folder) {
        std::vector<std::string> names;
        std::error_code error;
        for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
            m_control.throwIfCancelled();
            if (++m_entries > limit::folderEntries)
                throw InputError({folder.string(), 0},
                                 "the input has more than " + sayCount(limit::folderEntries, "file"),
                                 "give only the folders that hold manifests");
            names.push_back(entry->path().filename().string());
        }
        if (error)
            throw InputError({folder.string(), 0}, "cannot list the folder: " + error.message(),
                             "check its permissions");
        std::ranges::sort(names);
        return names;
    }

    void noteSkipped(const std::string& folder) {
        constexpr std::size_t mostNamed = 8;
        if (m_skipped.empty())
            return;
        std::vector<std::string> names;
        for (std::size_t index = 0; index < std::min(m_skipped.size(), mostNamed); ++index)
            names.push_back(m_skipped[index].lexically_relative(folder).string());
        m_listing.notes.push_back(
            {Severity::Info,
             "file-skipped",
             fmt::format("skipped {} with no manifest in YAML or JSON: {}{}", sayCount(std::ssize(m_skipped), "file"),
                         join(names, ", "), m_skipped.size() > mostNamed ? ", …" : ""),
             "name a file itself to have it read",
             {folder, 0}});
    }

    const Control& m_control;
    Listing m_listing;
    std::set<std::string> m_seen;
    std::vector<fs::path> m_skipped;
    std::size_t m_entries = 0;
};

std::string shellWord(const std::string& word) {
    if (word.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789./_-") == word.npos)
        return word;
    return "'" + join(split(word, '\''), "'\\''") + "'";
}

} // namespace

std::string Renderable::commandLine() const {
    std::vector<std::string> words;
    std::ranges::transform(command, std::back_inserter(words), shellWord);
    return join(words, " ");
}

Unread Renderable::asUnread(std::string reason, std::string remedy) const {
    return {isChart() ? "Chart" : "Kustomization",
            folder,
            {folder, 0},
            std::move(reason),
            std::move(remedy),
            {},
            contentOfFiles(folder)};
}

Listing listInput(const std::vector<std::string>& paths, const Control& control) {
    Walk walk(control);
    for (const std::string& path : paths)
        walk.add(path);
    Listing listing = walk.take();
    const bool nothing = !paths.empty() && listing.files.empty() && listing.renderables.empty();
    if (nothing && !listing.unread.empty())
        throw InputError(listing.unread.front().location, listing.unread.front().reason, listing.unread.front().remedy);
    if (nothing)
        throw InputError({paths.front(), 0}, "the folder has no manifests",
                         "give a folder with Kubernetes objects in .yaml, .yml or .json files");
    return listing;
}

Listing listPlainInput(const std::vector<std::string>& paths, const Control& control) {
    Listing listing = listInput(paths, control);
    for (const Renderable& renderable : listing.renderables) {
        const std::string message =
            fmt::format("a {} is not read until it is rendered", renderable.isChart() ? "Helm chart" : "kustomization");
        const std::string advice = "render it (on the command line, --render), or give the output of ";
        if (listing.files.empty() || std::ranges::find(paths, renderable.folder) != paths.end())
            throw InputError({renderable.folder, 0}, message, advice + "`" + renderable.commandLine() + "`");
        const std::string remedy = advice + (renderable.isChart() ? "`helm template`" : "`kubectl kustomize`");
        const Unread& unread = listing.unread.emplace_back(renderable.asUnread(message, remedy));
        listing.notes.push_back(
            {Severity::Warning, "not-rendered", message, remedy, unread.location, unread.label(), message});
    }
    return listing;
}

} // namespace cutlist
