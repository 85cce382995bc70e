#pragma once

#include "schedule/shape.h"
#include "schedule/type_index.h"

#include <array>
#include <deque>

namespace cutlist::schedule {

inline constexpr double noPrice = std::numeric_limits<double>::infinity();

/// A type's prices over the available offerings that a claim allows, by CapacityType.
struct PricedType {
    Id type = 0;
    double price = noPrice; ///< The lowest of all.
    std::array<double, 3> cheapest{noPrice, noPrice, noPrice};
    std::array<double, 3> dearest{};
};

/// A claim's requirements, with the types whose labels and offerings still suit them. Claims share these.
/// Room is left out: a total only grows, so the survivors are always those of `types` that hold the latest one.
struct Options {
    Id id = 0;
    SetId rules = noRules;
    BitSet types;
    std::vector<bool> markets; ///< Those that overlap the rules.
    /// The types that no other beats on every resource. A total fits some type only if it fits one of these.
    std::vector<Id> roomiest;
    Amounts mostRoom; ///< The largest allocatable amount of each resource; -1 with no types.
    std::vector<RuleId> minValues;
    mutable std::optional<std::vector<PricedType>> byPrice;
};

/// A minValues rule that some types do not meet.
struct Shortfall {
    RuleId rule = noId;
    int reached = 0;
};

Refusal refusalFor(const Shortfall& shortfall, const RuleTable& rules);

/// A NodePool made ready for packing.
class Pool {
public:
    Pool(const NodePool& spec, int index, std::shared_ptr<const TypeIndex> types, Vocabulary& words);

    const NodePool& spec() const { return m_spec; }
    int index() const { return m_index; } ///< In the Project.
    const TypeIndex& types() const { return *m_types; }
    SetId rules() const { return m_rules; }
    Id taints() const { return m_taints; }
    /// The labels that the pool itself gives its nodes.
    const Labels& labels() const { return m_labels; }

    /// Adds a DaemonSet to the overhead, if it could run on any node of the pool and claims no devices.
    void addDaemon(const Shape& daemon);
    const Amounts& overhead() const { return m_overhead; }
    const std::vector<HostPort>& daemonPorts() const { return m_daemonPorts; }

    /// For each market, the types on sale, and those of them that a quota rules out. A change voids all Options.
    void setAvailable(std::vector<BitSet> onSale, std::vector<BitSet> pastQuota);
    const std::vector<BitSet>& pastQuota() const { return m_pastQuota; }
    const std::vector<BitSet>& available() const { return m_available; }

    /// A new claim's, under what is left of each of the pool's limits.
    const Options& opening(const Amounts& headroom);
    /// `rules` must already include those of `from`.
    const Options& narrow(const Options& from, SetId rules);
    const BitSet& typesMatching(RuleId rule);
    bool allows(SetId rules, std::size_t market) { return m_words.rules.overlap(rules, m_marketRules[market]); }

    const std::int64_t* allocatable(std::size_t type) const { return &m_allocatable[type * m_overhead.size()]; }
    bool holds(std::size_t type, const Amounts& total) const { return fitsIn(total, allocatable(type)); }
    bool anyHolds(const Options& options, const Amounts& total) const {
        return std::ranges::any_of(options.roomiest, [&](Id type) { return holds(type, total); });
    }
    BitSet survivors(const Options& options, const Amounts& total) const;

    /// The first of the options' minValues rules that `types` break.
    Shortfall shortfall(const Options& options, const BitSet& types);
    /// Cheapest first, then by name.
    const std::vector<PricedType>& byPrice(const Options& options) const;

private:
    const Options& intern(SetId rules, BitSet types);
    void findRoomiest(Options& options) const;
    int distinctValues(KeyId key, const BitSet& types, int enough);

    const NodePool& m_spec;
    int m_index;
    std::shared_ptr<const TypeIndex> m_types;
    Vocabulary& m_words;
    Labels m_labels;
    SetId m_rules = noRules;
    Id m_taints = 0;
    Amounts m_overhead;
    std::vector<HostPort> m_daemonPorts;
    std::vector<std::int64_t> m_allocatable; ///< A row of amounts for each type.
    std::vector<SetId> m_marketRules;
    std::vector<BitSet> m_available;
    std::vector<BitSet> m_pastQuota;

    std::unordered_map<RuleId, BitSet> m_typesMatching;
    std::unordered_map<KeyId, std::vector<std::vector<Id>>> m_valuesOfType;
    std::deque<Options> m_options;
    std::map<std::pair<SetId, BitSet>, const Options*> m_knownOptions;
    std::unordered_map<std::uint64_t, const Options*> m_narrowed;
    const Options* m_opening = nullptr;
    Amounts m_openingHeadroom;
};

} // namespace cutlist::schedule
