#include "repository/lookups.h"

#include "core/among.h"
#include "model/origin.h"
#include "repository/git_folder.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist::repo {

bool isLookedUp(const Document& document) {
    return document.isOf("", "ConfigMap") ||
           isAmong(apiGroupOf(document.apiVersion), {"source.toolkit.fluxcd.io", "source.extensions.fluxcd.io"});
}

std::string Lookups::keyOf(std::string_view kind, std::string_view ns, std::string_view name) {
    return fmt::format("{}/{}/{}", kind, ns.empty() ? "default" : ns, name);
}

const Value& Lookups::Entry::value() const {
    try {
        if (!parsed)
            parsed = document.parsed({});
    } catch (const InputError&) {
        parsed = Value();
    }
    return *parsed;
}

void Lookups::add(Document document) {
    const Entry entry{std::move(document), {}};
    const Document& added = entry.document;
    // A generator is found by the artifacts that it makes.
    if (added.kind == "ArtifactGenerator")
        for (const Value& artifact : entry.value()["spec"]["artifacts"].items())
            m_objects.insert_or_assign(keyOf("ExternalArtifact", added.ns, artifact["name"].text()), entry);
    else
        m_objects.insert_or_assign(keyOf(added.kind, added.ns, added.name), entry);
}

const Value& Lookups::find(std::string_view kind, std::string_view ns, std::string_view name, Lead& lead) const {
    static const Value none;
    const std::string key = keyOf(kind, ns, name);
    if (const auto found = m_objects.find(key); found != m_objects.end())
        return found->second.value();
    lead.missing.push_back(key);
    return none;
}

bool OwnAddress::isRemote(const std::string& address) const {
    return std::ranges::count(m_checkout.remotes(), address) > 0;
}

void OwnAddress::learn(const std::vector<Clue>& clues) {
    for (const Clue& clue : clues) {
        if (clue.isFluxSystem && !clue.url.empty())
            m_fluxSystem.insert(addressOf(clue.url));
        m_matched = m_matched || clue.isFluxSystem || isRemote(addressOf(clue.url));
    }
    if (isSettled())
        return;
    std::map<std::string, int> votes;
    // Every repository has a top, so a blank path says nothing.
    for (const Clue& clue : clues)
        if (!clue.url.empty() && clue.path.find_first_not_of("./") != std::string::npos &&
            m_checkout.locate(clue.path, clue.referring, false))
            ++votes[addressOf(clue.url)];
    if (!votes.empty())
        m_guess = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
}

bool OwnAddress::matches(std::string_view url) const {
    const std::string address = addressOf(url);
    return !address.empty() && (address == m_guess || isRemote(address) || m_fluxSystem.contains(address));
}

std::optional<fs::path> OwnAddress::locate(std::string_view url, std::string_view path,
                                           const fs::path& referring) const {
    return m_checkout.locate(path, referring, isRemote(addressOf(url)));
}

CannotFollow otherRepository(std::string_view url) {
    return {fmt::format("its source is another repository{}{}", url.empty() ? "" : ", ", addressOf(url)),
            "give a copy of what it deploys as a further path, and accept it with --allow-unread"};
}

CannotFollow missingPath(std::string_view path) {
    const std::string variable = firstVariableIn(path);
    return {fmt::format("the path {} is not in the repository", path),
            variable.empty() ? "correct it, or give the folder that holds the whole repository"
                             : fmt::format("add --set {}=VALUE", variable)};
}

Finding pinnedRevision(const Deployer& deployer, std::string_view revision) {
    return deployer.finding(
        Severity::Warning, "pinned-revision",
        fmt::format("the cluster gets {} of this repository, and the working tree is planned", revision),
        "check that revision out to plan what runs");
}

} // namespace cutlist::repo
