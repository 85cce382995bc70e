#pragma once

#include "analysis/whatif/daemons.h"
#include "catalog/type_list.h"
#include "core/bit_set.h"
#include "model/project.h"

namespace cutlist {
class Planner;
}

namespace cutlist::whatif {

/// Whether the type's label is one that is allowed. A key that types do not have passes.
bool matches(const OfferedType& type, const std::string& key, const AllowedValues& allowed);
/// The first key on which the type fails.
std::optional<std::string> mismatch(const OfferedType& type, const RequirementSet& requirements);

/// What one pool could buy, in plain terms. The scheduler knows the same faster; this is for saying why.
class Offers {
public:
    /// One flag for each market of the type list.
    using Markets = std::vector<bool>;

    Offers(const Planner& planner, const Project& project, const NodePool& pool);

    /// All of the region's, whatever the pool requires.
    const std::vector<OfferedType>& types() const { return m_list->types; }
    const KeySet& wellKnownKeys() const { return m_list->wellKnownKeys; }
    const Market& marketOf(const Offering& offering) const { return m_list->markets[offering.market]; }
    Markets marketsFor(const RequirementSet& requirements) const;

    bool isSoldOut(const OfferedType& type, const Offering& offering) const;
    /// The cheapest that is not sold out; null when there is none.
    const Offering* cheapest(const OfferedType& type, const Markets& markets, CapacityType capacityType) const;
    /// That of the first of reserved, spot and on-demand to have one, as a launch chooses.
    const Offering* preferred(const OfferedType& type, const Markets& markets) const;

    /// The DaemonSets that Karpenter reckons with for every type of this pool, and their requests.
    const Daemons& daemons() const { return m_daemons; }
    const Resources& daemonOverhead() const { return m_overhead; }
    /// The same for one type, which from 1.14 may have more.
    Daemons daemonsOf(const OfferedType& type) const;
    Resources daemonOverheadOf(const OfferedType& type) const;
    /// Whether the type has room for these requests beside its DaemonSets.
    bool holds(const OfferedType& type, const Resources& pods) const;

private:
    /// A DaemonSet that counts only for the types that one of its terms selects.
    struct ChoosyDaemon {
        const DaemonSet* daemon = nullptr;
        BitSet types;
    };

    std::size_t indexOf(const OfferedType& type) const { return static_cast<std::size_t>(&type - types().data()); }

    std::shared_ptr<const TypeList> m_list;
    std::vector<Unavailable> m_unavailable;
    Daemons m_daemons;
    Resources m_overhead;
    std::vector<ChoosyDaemon> m_choosy;
};

} // namespace cutlist::whatif
