#include "core/files.h"

#include "core/finding.h"
#include "core/held_signals.h"
#include "core/wording.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>
#include <set>

namespace cutlist {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::error_code lastError() {
    return {errno, std::generic_category()};
}

[[noreturn]] void fail(const std::string& path, const std::string& action, std::error_code error) {
    const auto refuse = [&](const std::string& cause, const char* remedy) {
        return InputError({path}, "cannot be " + action + ": " + cause, remedy);
    };
    if (error == std::errc::no_space_on_device)
        throw refuse("the disk is full", "free some space or choose another place");
    if (error == std::errc::permission_denied || error == std::errc::operation_not_permitted)
        throw refuse("permission denied", "check the permissions of the file and its folder");
    if (error == std::errc::read_only_file_system)
        throw refuse("the disk is read-only", "choose another place");
    if (error == std::errc::no_such_file_or_directory)
        throw refuse(action == "read" ? "there is no such file" : "its folder does not exist", "check the path");
    if (error == std::errc::is_a_directory)
        throw refuse("it is a folder", "name a file");
    throw refuse(error.message(), "");
}

/// The file that a chain of links ends at, even if it does not exist yet.
fs::path followLinks(const std::string& path) {
    constexpr int maxLinks = 40;
    fs::path target = path;
    std::error_code error;
    for (int links = 0; fs::is_symlink(target, error); ++links) {
        if (links == maxLinks)
            fail(path, "written", std::make_error_code(std::errc::too_many_symbolic_link_levels));
        target = target.parent_path() / fs::read_symlink(target, error);
    }
    return target;
}

void inheritAccess(int descriptor, const struct stat& from) {
    // Only root may give a file away, but anyone may keep a group that they are in.
    [[maybe_unused]] const bool kept = fchown(descriptor, from.st_uid, from.st_gid) == 0 ||
                                       fchown(descriptor, static_cast<uid_t>(-1), from.st_gid) == 0;
    fchmod(descriptor, from.st_mode & 07777);
}

/// A new file that is at no moment more open than it will be in the end. With O_TMPFILE, `path` is its folder.
File createLike(const fs::path& path, int flags, const fs::path& original, FileAccess access) {
    struct stat before {};
    const bool inherit = access == FileAccess::Usual && stat(original.c_str(), &before) == 0;
    const mode_t mode = inherit || access == FileAccess::Private ? 0600 : 0666;
    const int descriptor = open(path.c_str(), flags | O_WRONLY | O_CLOEXEC, mode);
    if (descriptor < 0)
        return nullptr;
    if (inherit)
        inheritAccess(descriptor, before);
    return File(fdopen(descriptor, "wb"));
}

bool reachDisk(int descriptor) {
    return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP;
}

bool put(const File& file, std::string_view bytes) {
    return file && (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1) &&
           std::fflush(file.get()) == 0 && reachDisk(fileno(file.get()));
}

std::error_code writeAndClose(File file, std::string_view bytes) {
    return put(file, bytes) && std::fclose(file.release()) == 0 ? std::error_code() : lastError();
}

/// The file gets its name only once it is whole, so that a kill leaves nothing. Not every file system can do that.
bool writeUnnamed([[maybe_unused]] const fs::path& draft, [[maybe_unused]] const fs::path& original,
                  [[maybe_unused]] std::string_view bytes, [[maybe_unused]] FileAccess access) {
#ifdef O_TMPFILE
    const File file = createLike(draft.parent_path() / ".", O_TMPFILE, original, access);
    return put(file, bytes) && linkat(AT_FDCWD, ("/proc/self/fd/" + std::to_string(fileno(file.get()))).c_str(),
                                      AT_FDCWD, draft.c_str(), AT_SYMLINK_FOLLOW) == 0;
#else
    return false;
#endif
}

/// A rename would get past the file's own permissions.
void refuseReadOnly(const std::string& path) {
    constexpr fs::perms anyWrite = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    std::error_code missing;
    const fs::file_status status = fs::status(path, missing);
    if (!fs::exists(status))
        return;
    const bool denied = access(path.c_str(), W_OK) != 0;
    if (denied && errno == EROFS)
        fail(path, "written", lastError());
    if (denied || (status.permissions() & anyWrite) == fs::perms::none)
        throw InputError({path}, "cannot be written: the file is read-only", "make it writable or choose another name");
}

/// A hidden folder beside another, which is gone with this object. The lock tells what a killed run left from the
/// work of a live one.
class DraftFolder {
public:
    explicit DraftFolder(const fs::path& folder)
        : m_path(folder.parent_path() / ("." + folder.filename().string() + ".cutlist-draft")),
          m_lock(std::fopen(folder.parent_path().c_str(), "re")) {
        std::error_code error;
        if (m_lock && flock(fileno(m_lock.get()), LOCK_EX) == 0) {
            fs::remove_all(m_path, error);
            m_made = fs::create_directory(m_path, error);
        }
    }
    DraftFolder(const DraftFolder&) = delete;
    DraftFolder& operator=(const DraftFolder&) = delete;
    ~DraftFolder() {
        if (std::error_code ignored; m_made)
            fs::remove_all(m_path, ignored);
    }

    bool made() const { return m_made; }
    const fs::path& path() const { return m_path; }

private:
    fs::path m_path;
    File m_lock;
    bool m_made = false;
};

/// Gives `draft` the access of `folder`, and hard links to all that it holds but `replaced`.
bool linkOthers(const fs::path& folder, const fs::path& draft, const std::set<std::string>& replaced) {
    struct stat before {};
    const File opened(std::fopen(draft.c_str(), "re"));
    if (!opened || stat(folder.c_str(), &before) != 0)
        return false;
    inheritAccess(fileno(opened.get()), before);
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        const fs::path name = entry->path().filename();
        const fs::file_status status = entry->symlink_status(error);
        if (replaced.contains(name.string())) {
            if (!fs::is_regular_file(status))
                return false;
        } else if (fs::is_directory(status)) {
            // A repository may be written to at any moment.
            if (name == ".git" || !fs::create_directory(draft / name, error) ||
                !linkOthers(entry->path(), draft / name, {}))
                return false;
        } else if (linkat(AT_FDCWD, entry->path().c_str(), AT_FDCWD, (draft / name).c_str(), 0) != 0) {
            return false;
        }
    }
    return !error;
}

bool exchange([[maybe_unused]] const fs::path& one, [[maybe_unused]] const fs::path& other) {
#ifdef RENAME_EXCHANGE
    return renameat2(AT_FDCWD, one.c_str(), AT_FDCWD, other.c_str(), RENAME_EXCHANGE) == 0;
#else
    return false;
#endif
}

/// False, with nothing changed, for a folder that cannot be exchanged.
bool writeAtOneStroke(const std::string& path, const std::vector<FolderFile>& files, const std::string& outdated) {
    std::error_code error;
    fs::path folder = fs::weakly_canonical(fs::absolute(path, error), error);
    if (!folder.has_filename())
        folder = folder.parent_path();
    // The shell that started us would be left in a folder that is gone.
    if (error || (fs::current_path(error) / "").string().starts_with((folder / "").string()))
        return false;
    makeFolder(folder.parent_path().string());
    const DraftFolder draft(folder);
    std::set<std::string> replaced{outdated};
    for (const FolderFile& file : files)
        replaced.insert(file.name);
    const bool existed = fs::exists(folder, error);
    if (!draft.made() ||
        (existed && (access(folder.c_str(), W_OK) != 0 || !linkOthers(folder, draft.path(), replaced))))
        return false;
    for (const FolderFile& file : files) {
        if (HeldSignals::arrived())
            fail(path, "written", std::make_error_code(std::errc::interrupted));
        File made = createLike(draft.path() / file.name, O_CREAT | O_EXCL, folder / file.name, file.access);
        if (error = writeAndClose(std::move(made), file.text); error)
            fail((fs::path(path) / file.name).string(), "written", error);
    }
    return existed ? exchange(draft.path(), folder) : std::rename(draft.path().c_str(), folder.c_str()) == 0;
}

} // namespace

std::string readFile(const std::string& path, std::size_t maxBytes) {
    const File file(std::fopen(path.c_str(), "rb"));
    if (!file)
        fail(path, "read", lastError());
    const auto checkSize = [&](std::uintmax_t size) {
        if (size > maxBytes)
            throw InputError({path}, "is larger than " + sayAmount("memory", static_cast<std::int64_t>(maxBytes)),
                             "check that it is the right file");
    };
    std::string bytes;
    std::error_code unknown;
    if (const std::uintmax_t size = fs::file_size(path, unknown); !unknown) {
        checkSize(size);
        bytes.reserve(size);
    }
    std::array<char, 65536> block;
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        checkSize(bytes.size() + count);
        bytes.append(block.data(), count);
    }
    if (std::ferror(file.get()))
        fail(path, "read", lastError());
    return bytes;
}

void writeFile(const std::string& path, std::string_view bytes, FileAccess access) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (fs::exists(status) && !fs::is_regular_file(status)) {
        if (error = writeAndClose(File(std::fopen(path.c_str(), "wb")), bytes); error)
            fail(path, "written", error);
        return;
    }
    refuseReadOnly(path);

    const HeldSignals held;
    const fs::path target = followLinks(path);
    const fs::path draft = target.parent_path() / (".cutlist-" + std::to_string(std::random_device()()) + ".tmp");
    error = writeUnnamed(draft, target, bytes, access)
                ? std::error_code()
                : writeAndClose(createLike(draft, O_CREAT | O_EXCL, target, access), bytes);
    if (!error)
        fs::rename(draft, target, error);
    if (error) {
        std::error_code ignored;
        fs::remove(draft, ignored);
        fail(path, "written", error);
    }
}

void writeFolder(const std::string& path, const std::vector<FolderFile>& files, const FolderFile& unfinished) {
    const auto inFolder = [&](const FolderFile& file) { return (fs::path(path) / file.name).string(); };
    for (const FolderFile& file : files)
        refuseReadOnly(inFolder(file));
    const HeldSignals held;
    if (writeAtOneStroke(path, files, unfinished.name))
        return;
    makeFolder(path);
    writeFile(inFolder(unfinished), unfinished.text);
    for (const FolderFile& file : files)
        writeFile(inFolder(file), file.text, file.access);
    if (std::remove(inFolder(unfinished).c_str()) != 0)
        fail(inFolder(unfinished), "removed", lastError());
}

void makeFolder(const std::string& path, FileAccess access) {
    std::error_code error;
    if (fs::create_directories(path, error) && access == FileAccess::Private)
        fs::permissions(path, fs::perms::owner_all, error);
    if (error)
        fail(path, "made", error);
}

} // namespace cutlist
