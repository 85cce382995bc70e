#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Each function throws InputError, which names the file, the cause and a remedy.
namespace cutlist {

enum class FileAccess : std::uint8_t {
    Usual,   ///< An existing file keeps its permissions; a new one follows the umask.
    Private, ///< For its owner only.
};

/// All the bytes of a file or a pipe.
std::string readFile(const std::string& path, std::size_t maxBytes = std::size_t{1} << 31);

/// Leaves either the old content or the new, whatever happens. It writes through symbolic links, and refuses a
/// read-only file. A device or a pipe is written in place.
void writeFile(const std::string& path, std::string_view bytes, FileAccess access = FileAccess::Usual);

struct FolderFile {
    std::string name;
    std::string text;
    FileAccess access = FileAccess::Usual;
};

/// Writes files into a folder at one stroke, and keeps whatever else it holds. Some folders cannot be exchanged, such
/// as the current one or a mount point: there, `unfinished` stands among the files until the last is written.
void writeFolder(const std::string& path, const std::vector<FolderFile>& files, const FolderFile& unfinished);

/// Makes the folder and any missing parents. `access` applies to the last of them.
void makeFolder(const std::string& path, FileAccess access = FileAccess::Usual);

} // namespace cutlist
