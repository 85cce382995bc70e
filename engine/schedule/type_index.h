#pragma once

#include "cloud/disks.h"
#include "core/bit_set.h"
#include "core/interner.h"

#include <mutex>

namespace cutlist::schedule {

/// A TypeList turned into columns and bit sets. Its answers never change, so plans and threads share it.
///
/// It takes about 8 MB, and a cluster may have hundreds of node classes that differ only in their disks. Those share
/// all but the two columns of ephemeral storage. So `list` and `type` have the default disks; all else has its own.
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
    TypeIndex(const TypeIndex& other, Disks disks);

    const TypeList& list() const { return m_shared->list; }
    std::size_t size() const { return list().types.size(); }
    const InstanceType& type(std::size_t index) const { return *list().types[index].type; }
    /// The type as a node has it.
    InstanceTypePtr typeWithDisk(std::size_t index) const;
    const TypeList& listWithDisks() const;
    /// noId when the region has no such type.
    Id find(std::string_view name) const;

    const BitSet& all() const { return m_shared->all; }
    /// Those with no negative allocatable amount.
    const BitSet& usable() const { return m_usable; }
    const BitSet& exotic() const { return m_shared->exotic; }
    const BitSet& offeredIn(std::size_t market) const { return m_shared->offered[market]; }
    /// Those whose label overlaps `allowed`.
    BitSet matching(std::string_view key, const AllowedValues& allowed) const;
    /// Null when no type mentions the key.
    const LabelColumn* label(std::string_view key) const;
    /// Whether every type has the label, or is known to lack it.
    bool allState(std::string_view key) const;

    const AmountColumn& allocatable(std::string_view name) const {
        return name == resource::storage ? m_disks.allocatable : m_shared->column(m_shared->allocatable, name);
    }
    const AmountColumn& capacity(std::string_view name) const {
        return name == resource::storage ? m_disks.capacity : m_shared->column(m_shared->capacity, name);
    }
    const std::vector<Id>& largestFirst() const { return m_shared->largestFirst; }

private:
    using AmountColumns = std::map<std::string, AmountColumn, std::less<>>;

    struct Shared {
        explicit Shared(TypeList types);
        void indexLabels(std::size_t index);
        const AmountColumn& column(const AmountColumns& columns, std::string_view name) const;

        TypeList list;
        BitSet all;
        BitSet exotic;
        std::vector<BitSet> offered;
        std::map<std::string, LabelColumn, std::less<>> labels;
        AmountColumns allocatable;
        AmountColumns capacity;
        AmountColumn zeros;
        std::vector<Id> largestFirst;
    };

    BitSet findUsable() const;

    std::shared_ptr<const Shared> m_shared;
    Disks m_disks;
    BitSet m_usable;

    mutable std::mutex m_mutex;
    mutable std::map<std::size_t, InstanceTypePtr> m_typesWithDisk;
    mutable std::once_flag m_listed;
    mutable std::optional<TypeList> m_listWithDisks; ///< Stays empty when it would equal the shared one.
};

} // namespace cutlist::schedule
