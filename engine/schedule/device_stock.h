#pragma once

#include "core/interner.h"
#include "model/device_claim.h"

#include <unordered_map>

namespace cutlist::schedule {

/// What is left of each device, of each capacity of a shareable one, and of each counter.
using DeviceBudgets = std::vector<std::int64_t>;

/// One device that a request got.
struct Grant {
    std::size_t claim = 0; ///< Into PodDevices::claims.
    const DeviceRequest* request = nullptr;
    const DeviceChoice* choice = nullptr;
    std::size_t device = 0;
};

/// A set of devices made ready for allocation. Nodes of one type share it, and each has its own budgets.
class DeviceStock {
public:
    /// Who allocates. Karpenter does not know that administrative access leaves a device free.
    enum class Allocator : std::uint8_t { KubeScheduler, Karpenter };

    DeviceStock(DeviceSet set, Allocator allocator);

    const DeviceSet& set() const { return m_set; }
    const DeviceBudgets& untouched() const { return m_untouched; }

    /// The first way to meet the pod's claims, but for those that are `met`. Empty when there is none.
    std::optional<std::vector<Grant>> allocate(const PodDevices& pod, const std::vector<bool>& met, DeviceBudgets left);
    /// Takes a grant from the budgets, or with -1 gives it back.
    void charge(DeviceBudgets& left, const Grant& grant, int times);
    /// Takes a device out of the budgets for good.
    void withdraw(DeviceBudgets& left, std::size_t device) const { left[m_firstBudget[device]] = 0; }
    /// The devices that would do, were they free.
    const std::vector<std::size_t>& matching(const DeviceChoice& choice) { return offerFor(choice).devices; }
    /// Whether a grant keeps its device, or part of it, from others.
    bool takes(const DeviceChoice& choice) const { return !choice.adminAccess || m_allocator == Allocator::Karpenter; }

private:
    class Search;
    using Draws = std::vector<std::pair<std::size_t, std::int64_t>>;
    struct Offer {
        std::vector<std::size_t> devices;
        std::vector<Draws> draws; ///< For each device of the set.
    };

    const Offer& offerFor(const DeviceChoice& choice);
    /// Numbers the devices so that two have one number when the pod cannot tell them apart.
    const std::vector<Id>& likenessesFor(const PodDevices& pod);

    DeviceSet m_set;
    Allocator m_allocator;
    DeviceBudgets m_untouched;
    std::vector<std::size_t> m_firstBudget; ///< For each device, and then that of the counters.
    std::unordered_map<const DeviceChoice*, Offer> m_offers;
    std::unordered_map<const PodDevices*, std::vector<Id>> m_likenesses;
};

} // namespace cutlist::schedule
