#pragma once

#include "repository/steps.h"

namespace cutlist::repo {

/// Whether deployers look objects of this kind up by name: ConfigMaps, and Flux's sources.
bool isLookedUp(const Document& document);

/// The ConfigMaps and sources of an environment, as far as it has been followed.
class Lookups {
public:
    static std::string keyOf(std::string_view kind, std::string_view ns, std::string_view name);

    void add(Document document);
    bool has(const std::string& key) const { return m_objects.contains(key); }
    /// Null when there is none, which `lead` is told.
    const Value& find(std::string_view kind, std::string_view ns, std::string_view name, Lead& lead) const;

private:
    struct Entry {
        Document document;
        mutable std::optional<Value> parsed;

        const Value& value() const;
    };

    std::map<std::string, Entry> m_objects;
};

/// Which URLs stand for the repository at hand.
class OwnAddress {
public:
    /// A source, and a path that something takes from it.
    struct Clue {
        std::string url;
        std::string path;
        fs::path referring;
        bool isFluxSystem = false;
    };

    explicit OwnAddress(const Checkout& checkout) : m_checkout(checkout) {}

    /// Until a source is known to be this repository, takes the URL that most of those with an existing path share.
    void learn(const std::vector<Clue>& clues);
    bool isSettled() const { return m_matched || !m_guess.empty(); }
    bool matches(std::string_view url) const;
    /// A path of the source with this URL, which `matches`.
    std::optional<fs::path> locate(std::string_view url, std::string_view path, const fs::path& referring) const;
    /// Empty unless it had to be guessed.
    const std::string& guess() const { return m_guess; }

private:
    bool isRemote(const std::string& address) const;

    const Checkout& m_checkout;
    std::set<std::string> m_fluxSystem;
    std::string m_guess;
    bool m_matched = false;
};

/// What a deployer is followed with.
struct LeadContext {
    const Checkout& checkout;
    const Lookups& lookups;
    const OwnAddress& own;
    const Control& control;
};

/// For a source that is not at hand.
CannotFollow otherRepository(std::string_view url);
/// For a path that the repository lacks.
CannotFollow missingPath(std::string_view path);
Finding pinnedRevision(const Deployer& deployer, std::string_view revision);

} // namespace cutlist::repo
