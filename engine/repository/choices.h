#pragma once

#include "repository/checkout.h"
#include "repository/variables.h"

namespace cutlist::repo {

/// A Scenario's `spec.sources`. Its paths count from the Scenario's folder.
struct Choices {
    fs::path file; ///< Empty when there is no Scenario.
    Location location;
    bool isAlone = false; ///< The file holds nothing else.
    std::string environment;
    std::vector<std::string> exclude;
    Variables variables;
    std::vector<std::string> allowUnread;
    std::vector<std::string> add;
    std::map<std::string, std::vector<std::string>> values; ///< By release.
    std::vector<fs::path> series;                           ///< The series and logs of `spec.timeline`.
    std::string kubeVersion;                                ///< Of `spec.eks`.

    /// One of its paths. Throws InputError unless that exists in the repository.
    fs::path resolve(const std::string& path, const Checkout& checkout) const;
};

/// Those of the last Scenario in a file; empty when it has none, or does not parse. Throws InputError.
std::optional<Choices> choicesIn(const fs::path& file, const std::string& shown);

} // namespace cutlist::repo
