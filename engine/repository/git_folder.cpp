#include "repository/git_folder.h"

#include "core/files.h"
#include "core/finding.h"
#include "core/text.h"

#include <algorithm>

namespace cutlist::repo {
namespace {

namespace fs = std::filesystem;

std::string gitFileText(const fs::path& file) {
    constexpr std::size_t mostBytes = std::size_t{1} << 20;
    try {
        std::error_code error;
        return fs::is_regular_file(file, error) ? readFile(file.string(), mostBytes) : "";
    } catch (const InputError&) {
        return {};
    }
}

} // namespace

std::optional<fs::path> gitTopOf(const fs::path& folder) {
    for (fs::path each = folder;; each = each.parent_path()) {
        if (std::error_code error; fs::exists(each / ".git", error))
            return each;
        if (!each.has_relative_path())
            return std::nullopt;
    }
}

std::vector<std::string> gitRemotesOf(const fs::path& top) {
    constexpr std::string_view pointer = "gitdir:";
    fs::path folder = top / ".git";
    // A linked working tree and a submodule have a file there.
    if (const std::string text = gitFileText(folder); text.starts_with(pointer))
        folder = top / trim(std::string_view(text).substr(pointer.size()));
    folder /= trim(gitFileText(folder / "commondir"));

    std::vector<std::string> addresses;
    bool inRemote = false;
    for (const std::string& each : split(gitFileText(folder / "config"), '\n')) {
        const std::string_view line = trim(each);
        const std::size_t equals = line.find('=');
        if (line.starts_with('['))
            inRemote = line.starts_with("[remote ");
        else if (inRemote && equals != line.npos && trim(line.substr(0, equals)) == "url")
            addresses.push_back(addressOf(line.substr(equals + 1)));
    }
    return addresses;
}

std::string addressOf(std::string_view url) {
    std::string address = lowerCase(trim(url));
    std::erase(address, '"');
    const std::size_t scheme = address.find("://");
    if (scheme != address.npos)
        address.erase(0, scheme + 3);
    if (const std::size_t user = address.rfind('@', address.find('/')); user != address.npos)
        address.erase(0, user + 1);
    address = address.substr(0, address.find('?'));
    // After a scheme a colon starts the port, and without one the path.
    const std::size_t slash = std::min(address.find('/'), address.size());
    if (const std::size_t colon = address.find(':'); colon < slash) {
        if (scheme != address.npos && parseInteger(address.substr(colon + 1, slash - colon - 1)))
            address.erase(colon, slash - colon);
        else
            address.replace(colon, colon + 1 == slash ? 2 : 1, "/");
    }
    while (address.ends_with('/'))
        address.pop_back();
    if (address.ends_with(".git"))
        address.resize(address.size() - 4);
    return address;
}

} // namespace cutlist::repo
