#include "core/files.h"

#include "core/finding.h"
#include "core/wording.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>

#ifndef _WIN32
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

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

#ifdef _WIN32
File createLike(const fs::path& path, const fs::path& /*original*/, FileAccess /*access*/) {
    return File(_wfopen(path.c_str(), L"wbx"));
}

bool reachDisk(std::FILE* /*file*/) {
    return true;
}

bool mayWrite(const fs::path& /*path*/) {
    return true;
}
#else
/// A new file that is at no moment more open than it will be in the end.
File createLike(const fs::path& path, const fs::path& original, FileAccess access) {
    struct stat before {};
    const bool inherit = access == FileAccess::Usual && stat(original.c_str(), &before) == 0;
    const mode_t mode = inherit || access == FileAccess::Private ? 0600 : 0666;
    const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor < 0)
        return nullptr;
    if (inherit) {
        // Only root may give a file away, but anyone may keep a group that they are in.
        [[maybe_unused]] const bool kept = fchown(descriptor, before.st_uid, before.st_gid) == 0 ||
                                           fchown(descriptor, static_cast<uid_t>(-1), before.st_gid) == 0;
        fchmod(descriptor, before.st_mode & 07777);
    }
    return File(fdopen(descriptor, "wb"));
}

bool reachDisk(std::FILE* file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP;
}

bool mayWrite(const fs::path& path) {
    return access(path.c_str(), W_OK) == 0;
}
#endif

std::error_code writeAndClose(File file, std::string_view bytes) {
    const bool written = file && (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1) &&
                         std::fflush(file.get()) == 0 && reachDisk(file.get()) && std::fclose(file.release()) == 0;
    return written ? std::error_code() : lastError();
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
    // A rename would get past the file's own permissions.
    constexpr fs::perms anyWrite = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    if (fs::exists(status) && ((status.permissions() & anyWrite) == fs::perms::none || !mayWrite(path)))
        throw InputError({path}, "cannot be written: the file is read-only", "make it writable or choose another name");

    const fs::path target = followLinks(path);
    const fs::path draft = target.parent_path() / (".cutlist-" + std::to_string(std::random_device()()) + ".tmp");
    File file = createLike(draft, target, access);
    if (!file)
        fail(path, "written", lastError());
    if (error = writeAndClose(std::move(file), bytes); !error)
        fs::rename(draft, target, error);
    if (error) {
        std::error_code ignored;
        fs::remove(draft, ignored);
        fail(path, "written", error);
    }
}

void makeFolder(const std::string& path, FileAccess access) {
    std::error_code error;
    if (fs::create_directories(path, error) && access == FileAccess::Private)
        fs::permissions(path, fs::perms::owner_all, error);
    if (error)
        fail(path, "made", error);
}

} // namespace cutlist
