#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace cutlist {

/// The way to the files of an untrusted folder: no path or symbolic link leads out of it. Throws InputError.
class Fence {
public:
    explicit Fence(const std::filesystem::path& top);

    const std::filesystem::path& top() const { return m_top; }

    /// The real path of something that exists within the top.
    std::filesystem::path resolve(const std::filesystem::path& path) const;
    /// Whether it would lie within the top, and nothing is there.
    bool lacks(const std::filesystem::path& path) const;
    /// A real path counted from the top, with forward slashes. Empty for the top itself.
    std::string nameOf(const std::filesystem::path& real) const;
    /// The bytes of an ordinary file, by its real path. A pipe or a device is refused.
    std::string read(const std::filesystem::path& real) const;

    struct File {
        std::string name; ///< Counted from the folder that was listed.
        std::filesystem::path real;
    };
    enum class Strays : std::uint8_t { Refuse, Skip };

    /// The files under a real folder, by name, through links, and without what Git and Terraform keep.
    /// `strays` decides about links that are broken, circular or lead out.
    std::vector<File> filesUnder(const std::filesystem::path& folder, Strays strays) const;

private:
    bool holds(const std::filesystem::path& real) const;

    std::filesystem::path m_top;
};

} // namespace cutlist
