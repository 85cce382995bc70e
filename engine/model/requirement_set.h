#pragma once

#include "model/requirement.h"

#include <limits>
#include <set>

// Karpenter's algebra of requirements, on plain strings. The scheduler interns its results (schedule/rule_table.h).
namespace cutlist {

using KeySet = std::set<std::string, std::less<>>;

/// What one key may be: a finite set, or everything except a set, within integer bounds.
struct AllowedValues {
    bool complement = true;
    KeySet values;
    std::optional<std::int64_t> atLeast;
    std::optional<std::int64_t> atMost;
    int minValues = 0;

    AllowedValues() = default;
    explicit AllowedValues(const Requirement& requirement);

    bool has(std::string_view value) const;
    bool isEmpty() const { return !complement && values.empty(); }
    /// An empty finite set, or one that excludes a named value.
    bool toleratesAbsence() const { return complement != values.empty(); }
    AllowedValues intersection(const AllowedValues& other) const;
    /// They share a value, or both tolerate absence.
    bool overlaps(const AllowedValues& other) const;
    /// The requirements that say the same.
    Term toTerm(const std::string& key) const;

    bool operator==(const AllowedValues&) const = default;
};

class RequirementSet {
public:
    RequirementSet() = default;
    explicit RequirementSet(const Term& term) { add(term); }

    void add(const std::string& key, const AllowedValues& allowed);
    void add(const Term& term);
    void add(const RequirementSet& other);

    const AllowedValues* find(std::string_view key) const;
    /// Everything, when the key is not constrained.
    AllowedValues get(std::string_view key) const;
    auto begin() const { return m_keys.begin(); }
    auto end() const { return m_keys.end(); }

    /// The first key that both have and that does not overlap.
    std::optional<std::string> clash(const RequirementSet& other) const;
    bool overlaps(const RequirementSet& other) const { return !clash(other); }
    /// The first key that keeps a pod off a node with these requirements. Keys in `supplied` may be missing here.
    std::optional<std::string> incompatibility(const RequirementSet& pod, const KeySet& supplied = {}) const;
    bool accepts(const RequirementSet& pod, const KeySet& supplied = {}) const {
        return !incompatibility(pod, supplied);
    }

private:
    std::map<std::string, AllowedValues, std::less<>> m_keys;
};

} // namespace cutlist
