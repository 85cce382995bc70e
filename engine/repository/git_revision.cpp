#include "repository/git_revision.h"

#include "core/among.h"
#include "core/files.h"
#include "core/process.h"
#include "core/text.h"
#include "core/wording.h"
#include "formats/input/limits.h"
#include "formats/input/provenance.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <utility>

namespace cutlist {
namespace {

namespace fs = std::filesystem;

constexpr const char* deepenTheClone = "a shallow clone lacks earlier commits: fetch it, or clone with fetch-depth: 0";

ProcessResult runGit(const fs::path& folder, const std::vector<std::string>& arguments, const Control& control,
                     const std::string& inputFile = {}) {
    // A repository's own settings can name a program to watch files with, and one to fetch missing objects with.
    Command command{.program = "git",
                    .arguments = {"-C", folder.string(), "-c", "core.fsmonitor=false"},
                    .environment = {{"GIT_NO_LAZY_FETCH", "1"}, {"GIT_ALLOW_PROTOCOL", "none"}},
                    .maxOutputBytes = limit::revisionBytes,
                    .inputFile = inputFile};
    command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
    ProcessResult result = runProcess(command, control);
    if (result.outcome == ProcessResult::Outcome::NotFound)
        throw InputError({}, "git was not found", "install it, or compare two folders");
    return result;
}

std::string outputOfGit(const fs::path& folder, const std::vector<std::string>& arguments, const Control& control,
                        const std::string& inputFile = {}) {
    ProcessResult result = runGit(folder, arguments, control, inputFile);
    if (!result.succeeded())
        throw InputError({folder.string()}, fmt::format("git {} {}", arguments.front(), result.describeFailure()),
                         "a partial clone lacks the files of other commits: clone without --filter");
    return std::move(result.output);
}

std::optional<std::string> commitOf(const fs::path& folder, const std::string& ref, const Control& control) {
    const ProcessResult found =
        runGit(folder, {"rev-parse", "--verify", "--quiet", "--end-of-options", ref + "^{commit}"}, control);
    const std::string commit(trim(found.output));
    const bool isOne = found.succeeded() && commit.find_first_not_of("0123456789abcdef") == std::string::npos;
    return isOne ? std::optional(commit) : std::nullopt;
}

fs::path resolvedPath(const fs::path& path) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(path), ignored);
}

fs::path workingTreeOf(const std::string& path, const Control& control) {
    fs::path folder = resolvedPath(path);
    while (!fs::is_directory(folder) && folder.has_relative_path())
        folder = folder.parent_path();
    const ProcessResult found = runGit(folder, {"rev-parse", "--show-toplevel"}, control);
    if (!found.succeeded())
        throw InputError({path}, "this is not in a Git working tree that can be read: git " + found.describeFailure(),
                         "give a path within a clone, or compare two folders");
    return resolvedPath(found.output.substr(0, found.output.size() - 1));
}

struct TreeEntry {
    std::string mode;
    std::string object;
    std::uint64_t bytes = 0;
    fs::path path;
};

/// Git refuses to check such a name out, but a tree can hold it.
bool leavesItsFolder(const std::string& path) {
    return std::ranges::any_of(split(path, '/'), [](const std::string& name) {
        return isAmong(lowerCase(name), {"", ".", "..", ".git"});
    });
}

/// Writes a commit's files, and those of the submodules that the working tree has checked out.
class TreeCopier {
public:
    TreeCopier(fs::path requests, const Control& control) : m_requests(std::move(requests)), m_control(control) {}

    void copy(const fs::path& repository, const std::string& commit, const fs::path& to) {
        constexpr std::uint64_t batchBytes = std::uint64_t{64} << 20;
        std::vector<TreeEntry> batch;
        std::uint64_t bytes = 0;
        for (TreeEntry& entry : list(repository, commit)) {
            if (entry.mode == "160000") {
                copySubmodule(repository / entry.path, entry.object, to / entry.path);
                continue;
            }
            bytes += entry.bytes;
            batch.push_back(std::move(entry));
            if (bytes >= batchBytes) {
                write(repository, std::exchange(batch, {}), to);
                bytes = 0;
            }
        }
        write(repository, batch, to);
    }

    /// Links come last, when every folder stands, so that nothing is ever written through one.
    void makeLinks() const {
        std::error_code taken;
        for (const auto& [path, target] : m_links)
            fs::create_symlink(target, path, taken);
    }

private:
    std::vector<TreeEntry> list(const fs::path& repository, const std::string& commit) {
        std::vector<TreeEntry> entries;
        // Each is "MODE TYPE OBJECT SIZE\tPATH", with the size padded.
        for (const std::string& line : split(
                 outputOfGit(repository, {"ls-tree", "-r", "-z", "--long", "--full-tree", commit}, m_control), '\0')) {
            const std::size_t tab = line.find('\t');
            if (tab == std::string::npos || leavesItsFolder(line.substr(tab + 1)))
                continue;
            const std::vector<std::string> fields = split(line.substr(0, tab), ' ');
            const auto bytes = static_cast<std::uint64_t>(parseInteger(fields.back()).value_or(0));
            entries.push_back({fields.at(0), fields.at(2), bytes, line.substr(tab + 1)});
            m_bytes += bytes;
        }
        m_files += entries.size();
        if (m_files > limit::folderEntries || m_bytes > limit::revisionBytes)
            throw InputError({repository.string()},
                             fmt::format("the revision has more than {} or {} GiB",
                                         sayCount(limit::folderEntries, "file"), limit::revisionBytes >> 30),
                             "check out the part that you deploy, and compare two folders");
        return entries;
    }

    void copySubmodule(const fs::path& repository, const std::string& commit, const fs::path& to) {
        makeFolder(to.string());
        if (!fs::exists(repository / ".git") || resolvedPath(repository) != repository)
            return;
        if (!commitOf(repository, commit, m_control))
            throw InputError({repository.string()}, fmt::format("this submodule lacks the commit {}", commit),
                             deepenTheClone);
        copy(repository, commit, to);
    }

    void write(const fs::path& repository, const std::vector<TreeEntry>& entries, const fs::path& to) {
        std::string requests;
        for (const TreeEntry& entry : entries)
            requests += entry.object + '\n';
        writePlainly(m_requests, requests);
        const std::string output = outputOfGit(repository, {"cat-file", "--batch"}, m_control, m_requests.string());
        std::string_view rest = output;
        for (const TreeEntry& entry : entries) {
            m_control.report("Reading the base", ++m_written, static_cast<std::int64_t>(m_files));
            const std::string head = fmt::format("{} blob {}\n", entry.object, entry.bytes);
            if (!rest.starts_with(head) || rest.size() <= head.size() + entry.bytes)
                throw InputError({(repository / entry.path).string()},
                                 "the clone lacks this file as the revision has it", "clone without --filter");
            const std::string_view bytes = rest.substr(head.size(), entry.bytes);
            rest.remove_prefix(head.size() + entry.bytes + 1);
            makeFolder((to / entry.path).parent_path().string());
            if (entry.mode == "120000")
                m_links.emplace_back(to / entry.path, bytes);
            else
                writePlainly(to / entry.path, bytes);
        }
    }

    /// writeFile() waits for the disk, which a copy that is about to be removed has no need of.
    static void writePlainly(const fs::path& path, std::string_view bytes) {
        if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush))
            throw InputError({path.string()}, "cannot write the copy of the revision",
                             "set TMPDIR to a folder that has room for it");
    }

    fs::path m_requests;
    const Control& m_control;
    std::vector<std::pair<fs::path, std::string>> m_links;
    std::size_t m_files = 0;
    std::uint64_t m_bytes = 0;
    std::int64_t m_written = 0;
};

/// Empty for what is missing, large, or reached through a link.
std::string smallTextAt(const fs::path& path) {
    constexpr std::uintmax_t mostBytes = 1 << 20;
    std::error_code error;
    const bool fits = fs::file_size(path, error) <= mostBytes && !error && resolvedPath(path) == path;
    return fits ? readFile(path.string()) : std::string();
}

} // namespace

RevisionCopy::RevisionCopy(const std::string& ref, const std::string& path, const Control& control)
    : m_workingTree(workingTreeOf(path, control)) {
    const auto commit = commitOf(m_workingTree, ref, control);
    if (!commit)
        throw InputError({}, fmt::format("Git knows no commit \"{}\" in {}", ref, m_workingTree.string()),
                         std::string("check its name; ") + deepenTheClone);
    m_commit = *commit;
    // An environment at the top may be named for its folder.
    m_top = m_folder.path() / "tree" / m_workingTree.filename();
    m_topAsGiven = fs::path(path).is_absolute() ? m_workingTree : m_workingTree.lexically_relative(resolvedPath("."));
    makeFolder(m_top.string());
    TreeCopier copier(m_folder.path() / "objects", control);
    copier.copy(m_workingTree, m_commit, m_top);
    copier.makeLinks();
}

std::optional<std::string> RevisionCopy::placeOf(const std::string& path) const {
    const fs::path within = resolvedPath(path).lexically_relative(m_workingTree);
    if (path == "-" || within.empty() || *within.begin() == "..")
        return std::nullopt;
    return (within == "." ? m_top : m_top / within).string();
}

std::string RevisionCopy::asInWorkingTree(std::string text) const {
    const std::string top = m_top.string();
    for (std::size_t at = text.find(top); at != std::string::npos; at = text.find(top, at)) {
        const bool goesOn = text.compare(at + top.size(), 1, "/") == 0;
        const std::string given = m_topAsGiven != "." ? m_topAsGiven.string() + (goesOn ? "/" : "") : goesOn ? "" : ".";
        text.replace(at, top.size() + (goesOn ? 1 : 0), given);
        at += given.size();
    }
    return text;
}

Sources RevisionCopy::asInWorkingTree(Sources sources) const {
    const auto respell = [this](auto&... texts) { ((texts = asInWorkingTree(std::move(texts))), ...); };
    for (SourceFile& file : sources.files) {
        respell(file.path);
        if (!file.provenance)
            continue;
        const auto provenance = std::make_shared<SourceProvenance>(*file.provenance);
        respell(provenance->place.file, provenance->written.path);
        for (Referrer& referrer : provenance->chain)
            respell(referrer.name, referrer.location.file);
        std::ranges::for_each(provenance->valuesFiles, respell);
        file.provenance = provenance;
    }
    sources.notes = unmerged(sources.notes);
    for (Finding& note : sources.notes)
        respell(note.message, note.remedy, note.object, note.cause, note.location.file);
    for (Unread& unread : sources.unread)
        respell(unread.name, unread.reason, unread.remedy, unread.location.file);
    if (sources.repository) {
        const auto facts = std::make_shared<RepositoryFacts>(*sources.repository);
        for (ChartRelease& release : facts->releases)
            respell(release.referrer.location.file);
        sources.repository = facts;
    }
    return sources;
}

std::vector<ChangedFile> RevisionCopy::changedFiles(const Control& control) const {
    std::vector<ChangedFile> changed;
    for (const std::string& name :
         split(outputOfGit(m_workingTree, {"ls-files", "-z", "--cached", "--others", "--exclude-standard"}, control),
               '\0')) {
        control.throwIfCancelled();
        if (leavesItsFolder(name) ||
            !isAmong(fs::path(name).extension().string(),
                     {".yaml", ".yml", ".json", ".tpl", ".gotmpl", ".tf", ".tfvars", ".tftpl", ".env"}))
            continue;
        ChangedFile file{asInWorkingTree((m_top / name).string()), smallTextAt(m_top / name),
                         smallTextAt(m_workingTree / name)};
        if (file.before != file.after && !file.after.empty())
            changed.push_back(std::move(file));
    }
    return changed;
}

} // namespace cutlist
