#pragma once

#include "catalog/type_list.h"
#include "core/bit_set.h"
#include "core/interner.h"

namespace cutlist::schedule {

/// A TypeList turned into columns and bit sets. It never changes, so plans and threads share it.
class TypeIndex {
public:
    /// One label key across all types.
    struct LabelColumn {
        std::map<std::string, BitSet, std::less<>> typesByValue;
        BitSet absent;  ///< Types that are known to lack the label.
        BitSet stating; ///< Types that say anything about it.
    };
    /// One amount for each type.
    using AmountColumn = std::vector<std::int64_t>;

    explicit TypeIndex(TypeList list);

    const TypeList& list() const { return m_list; }
    std::size_t size() const { return m_list.types.size(); }
    const InstanceType& type(std::size_t index) const { return *m_list.types[index].type; }
    /// noId when the region has no such type.
    Id find(std::string_view name) const;

    const BitSet& all() const { return m_all; }
    /// Those with no negative allocatable amount.
    const BitSet& usable() const { return m_usable; }
    const BitSet& exotic() const { return m_exotic; }
    const BitSet& offeredIn(std::size_t market) const { return m_offered[market]; }
    /// Those whose label overlaps `allowed`.
    BitSet matching(std::string_view key, const AllowedValues& allowed) const;
    /// Null when no type mentions the key.
    const LabelColumn* label(std::string_view key) const;
    /// Whether every type has the label, or is known to lack it.
    bool allState(std::string_view key) const;

    const AmountColumn& allocatable(std::string_view resource) const { return column(m_allocatable, resource); }
    const AmountColumn& capacity(std::string_view resource) const { return column(m_capacity, resource); }
    const std::vector<Id>& largestFirst() const { return m_largestFirst; }

private:
    using AmountColumns = std::map<std::string, AmountColumn, std::less<>>;

    void indexLabels(std::size_t index);
    const AmountColumn& column(const AmountColumns& columns, std::string_view resource) const;

    TypeList m_list;
    BitSet m_all;
    BitSet m_usable;
    BitSet m_exotic;
    std::vector<BitSet> m_offered;
    std::map<std::string, LabelColumn, std::less<>> m_labels;
    AmountColumns m_allocatable;
    AmountColumns m_capacity;
    AmountColumn m_zeros;
    std::vector<Id> m_largestFirst;
};

} // namespace cutlist::schedule
