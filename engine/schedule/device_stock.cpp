#include "schedule/device_stock.h"

#include <algorithm>
#include <span>
#include <tuple>

namespace cutlist::schedule {
namespace {

/// Karpenter gives up after some seconds. A count keeps plans repeatable.
constexpr int mostSearchSteps = 20'000;
constexpr std::int64_t anyNumberOfUsers = std::numeric_limits<std::int32_t>::max();

std::optional<DeviceAttribute> constrainedValue(const Device& device, const std::string& attribute) {
    if (const auto stated = device.attributes.find(attribute); stated != device.attributes.end())
        return stated->second;
    const auto group = device.groups.find(attribute);
    return group == device.groups.end() ? std::nullopt : std::optional<DeviceAttribute>(group->second);
}

} // namespace

/// allocator.dfs: claims, requests, entries and devices, each in order, going back when the rest cannot be met.
class DeviceStock::Search {
public:
    Search(DeviceStock& stock, const PodDevices& pod, const std::vector<bool>& met, DeviceBudgets left)
        : m_stock(stock), m_pod(pod), m_met(met), m_left(std::move(left)) {}

    std::optional<std::vector<Grant>> run() { return meet(0, 0) ? std::optional(std::move(m_grants)) : std::nullopt; }

private:
    struct Place {
        std::size_t claim = 0;
        std::size_t request = 0;
        const DeviceChoice* choice = nullptr;
    };

    bool meet(std::size_t claim, std::size_t request) {
        while (claim < m_pod.claims.size() && (m_met[claim] || request == m_pod.claims[claim]->requests.size())) {
            ++claim;
            request = 0;
        }
        if (claim == m_pod.claims.size())
            return true;
        const auto held = std::ranges::count(m_grants, claim, &Grant::claim);
        return std::ranges::any_of(m_pod.claims[claim]->requests[request].choices, [&](const DeviceChoice& choice) {
            const std::vector<std::size_t>& devices = m_stock.matching(choice);
            const std::int64_t wanted = choice.all ? std::ssize(devices) : choice.count;
            return wanted > 0 && held + wanted <= mostDevicesInClaim &&
                   pick({claim, request, &choice}, devices, wanted);
        });
    }

    bool pick(const Place& place, std::span<const std::size_t> devices, std::int64_t wanted) {
        if (wanted == 0)
            return meet(place.claim, place.request + 1);
        std::vector<std::size_t> failed;
        for (; std::ssize(devices) >= wanted && m_steps < mostSearchSteps; devices = devices.subspan(1)) {
            const Grant grant{place.claim, &m_pod.claims[place.claim]->requests[place.request], place.choice,
                              devices.front()};
            const auto isAlike = [&](std::size_t other) { return interchangeable(other, grant.device); };
            if (!isFree(grant) || !meetsConstraints(grant) || std::ranges::any_of(failed, isAlike))
                continue;
            ++m_steps;
            m_stock.charge(m_left, m_grants.emplace_back(grant), 1);
            if (pick(place, devices.subspan(1), wanted - 1))
                return true;
            m_stock.charge(m_left, grant, -1);
            m_grants.pop_back();
            failed.push_back(grant.device);
        }
        return false;
    }

    bool isFree(const Grant& grant) const {
        return std::ranges::all_of(m_stock.offerFor(*grant.choice).draws[grant.device],
                                   [&](const auto& draw) { return draw.second <= m_left[draw.first]; });
    }

    bool meetsConstraints(const Grant& grant) const {
        const std::vector<Device>& devices = m_stock.m_set.devices;
        return std::ranges::all_of(m_pod.claims[grant.claim]->constraints, [&](const DeviceConstraint& rule) {
            if (!rule.binds(*grant.request, *grant.choice))
                return true;
            const auto value = constrainedValue(devices[grant.device], rule.attribute);
            return value && std::ranges::all_of(m_grants, [&](const Grant& earlier) {
                       return earlier.claim != grant.claim || !rule.binds(*earlier.request, *earlier.choice) ||
                              (constrainedValue(devices[earlier.device], rule.attribute) == value) != rule.distinct;
                   });
        });
    }

    /// What fails with one of two such devices fails with the other, which keeps the search small.
    bool interchangeable(std::size_t one, std::size_t other) const {
        const auto budgetsOf = [&](std::size_t device) {
            const std::size_t first = m_stock.m_firstBudget[device];
            return std::span(m_left).subspan(first, m_stock.m_firstBudget[device + 1] - first);
        };
        const std::vector<Id>& likenesses = m_stock.likenessesFor(m_pod);
        return likenesses[one] == likenesses[other] && std::ranges::equal(budgetsOf(one), budgetsOf(other));
    }

    DeviceStock& m_stock;
    const PodDevices& m_pod;
    const std::vector<bool>& m_met;
    DeviceBudgets m_left;
    std::vector<Grant> m_grants;
    int m_steps = 0;
};

DeviceStock::DeviceStock(DeviceSet set, Allocator allocator) : m_set(std::move(set)), m_allocator(allocator) {
    for (const Device& device : m_set.devices) {
        m_firstBudget.push_back(m_untouched.size());
        m_untouched.push_back(device.shareable ? anyNumberOfUsers : 1);
        if (device.shareable)
            for (const auto& [name, capacity] : device.capacity)
                m_untouched.push_back(capacity.amount);
    }
    m_firstBudget.push_back(m_untouched.size());
    for (const auto& [name, amount] : m_set.counters)
        m_untouched.push_back(amount);
}

std::optional<std::vector<Grant>> DeviceStock::allocate(const PodDevices& pod, const std::vector<bool>& met,
                                                        DeviceBudgets left) {
    return pod.missing.empty() ? Search(*this, pod, met, std::move(left)).run() : std::nullopt;
}

void DeviceStock::charge(DeviceBudgets& left, const Grant& grant, int times) {
    for (const auto& [budget, amount] : offerFor(*grant.choice).draws[grant.device])
        left[budget] -= amount * times;
}

// A device that does not match has draws too, since a cluster may have given it under a class that the input lacks.
const DeviceStock::Offer& DeviceStock::offerFor(const DeviceChoice& choice) {
    const auto [known, isNew] = m_offers.try_emplace(&choice);
    Offer& offer = known->second;
    for (std::size_t index = 0; isNew && index < m_set.devices.size(); ++index) {
        const Device& device = m_set.devices[index];
        if (choice.matches(device))
            offer.devices.push_back(index);
        Draws& draws = offer.draws.emplace_back();
        if (!takes(choice))
            continue;
        draws.emplace_back(m_firstBudget[index], 1);
        if (device.shareable) {
            for (const auto& [name, capacity] : device.capacity)
                draws.emplace_back(draws.back().first + 1, choice.shareOf(device, name).value_or(capacity.amount));
            continue;
        }
        for (const auto& [name, amount] : device.counters)
            if (const auto counter = m_set.counters.find(name); counter != m_set.counters.end())
                draws.emplace_back(m_firstBudget.back() +
                                       static_cast<std::size_t>(std::distance(m_set.counters.begin(), counter)),
                                   amount);
    }
    return offer;
}

const std::vector<Id>& DeviceStock::likenessesFor(const PodDevices& pod) {
    using Traits = std::vector<std::optional<DeviceAttribute>>;
    const auto [known, isNew] = m_likenesses.try_emplace(&pod);
    Interner<std::tuple<Traits, decltype(Device::capacity), DeviceAmounts>> kinds;
    for (std::size_t index = 0; isNew && index < m_set.devices.size(); ++index) {
        const Device& device = m_set.devices[index];
        Traits traits;
        for (const DeviceClaimPtr& claim : pod.claims) {
            for (const DeviceConstraint& rule : claim->constraints)
                traits.push_back(constrainedValue(device, rule.attribute));
            for (const DeviceRequest& request : claim->requests)
                for (const DeviceChoice& choice : request.choices)
                    traits.emplace_back(std::ranges::binary_search(matching(choice), index));
        }
        known->second.push_back(kinds.intern(std::tuple(std::move(traits), device.capacity, device.counters)));
    }
    return known->second;
}

} // namespace cutlist::schedule
