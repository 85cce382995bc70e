#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// What Git's own files say of a working tree. Git is not run, as a stranger's configuration can make it run anything.
namespace cutlist::repo {

/// The nearest folder, from this one up, that holds `.git`.
std::optional<std::filesystem::path> gitTopOf(const std::filesystem::path& folder);

/// The addresses of the remotes of the working tree at `top`.
std::vector<std::string> gitRemotesOf(const std::filesystem::path& top);

/// "github.com/acme/fleet", for any spelling of that repository's URL. It has no user or password.
std::string addressOf(std::string_view url);

} // namespace cutlist::repo
