#pragma once

#include "core/interner.h"
#include "model/requirement_set.h"

#include <unordered_map>

namespace cutlist::schedule {

using KeyId = Id;  ///< A label key.
using RuleId = Id; ///< What one key may be.
using SetId = Id;  ///< Rules on distinct keys.
inline constexpr SetId noRules = 0;

/// Whether a node's labels are final. Until launch, the instance type may still supply well-known keys.
enum class Stage : std::uint8_t { Claim, Node };

/// Interned requirements. A plan meets few distinct sets, so each merge and comparison is worked out once.
class RuleTable {
public:
    RuleTable();

    /// Call before the first comparison.
    void addWellKnown(const KeySet& keys) { m_wellKnown.insert(keys.begin(), keys.end()); }
    bool isWellKnown(std::string_view key) const { return m_wellKnown.contains(key); }

    KeyId key(std::string_view name) { return m_keys.intern(name); }
    const std::string& keyName(KeyId key) const { return m_keys[key]; }
    KeyId keyOf(RuleId rule) const { return m_rules[rule].key; }
    const AllowedValues& allowed(RuleId rule) const { return m_rules[rule].allowed; }

    SetId set(const Term& term);
    const std::vector<RuleId>& rules(SetId set) const { return m_sets[set]; }
    /// noId when the set does not constrain the key.
    RuleId find(SetId set, KeyId key) const;
    Term toTerm(SetId set) const;

    SetId merge(SetId left, SetId right);
    SetId withMinValues(SetId set, KeyId key, int minValues);
    bool overlap(SetId left, SetId right) { return clash(left, right) == noId; }
    /// The key that keeps a pod off a node, or noId when they are compatible.
    KeyId incompatibility(SetId node, SetId pod, Stage stage);

private:
    struct Rule {
        KeyId key = 0;
        AllowedValues allowed;

        bool operator<(const Rule& other) const;
    };
    using PairMemo = std::unordered_map<std::uint64_t, Id>;

    KeyId clash(SetId left, SetId right);
    SetId internSet(std::vector<RuleId> rules);

    KeySet m_wellKnown;
    Interner<std::string> m_keys;
    Interner<Rule> m_rules;
    Interner<std::vector<RuleId>> m_sets;
    PairMemo m_merged;
    PairMemo m_clashes;
    PairMemo m_claimVerdicts;
    PairMemo m_nodeVerdicts;
};

/// Looks a pair of ids up in `memo`, and computes the answer the first time.
template <typename Memo, typename Compute>
typename Memo::mapped_type remembered(Memo& memo, Id first, Id second, Compute compute) {
    const std::uint64_t pair = std::uint64_t{first} << 32 | second;
    if (const auto known = memo.find(pair); known != memo.end())
        return known->second;
    return memo.emplace(pair, compute()).first->second;
}

} // namespace cutlist::schedule
