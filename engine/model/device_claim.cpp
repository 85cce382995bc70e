#include "model/device_claim.h"

#include "model/workload.h"

#include <algorithm>
#include <tuple>

namespace cutlist {
namespace {

bool sameChoice(const DeviceChoice& one, const DeviceChoice& other) {
    const auto gist = [](const DeviceChoice& choice) {
        return std::tie(choice.name, choice.deviceClass, choice.selectors, choice.count, choice.all, choice.adminAccess,
                        choice.capacity);
    };
    return gist(one) == gist(other);
}

} // namespace

bool DeviceChoice::matches(const Device& device) const {
    const auto isLargeEnough = [&](const auto& wanted) {
        const auto own = device.capacity.find(qualifiedName(device.driver, wanted.first));
        return own != device.capacity.end() && own->second.amount >= wanted.second;
    };
    return std::ranges::all_of(selectors, [&](const DeviceSelector& selector) { return selector.matches(device); }) &&
           std::ranges::all_of(capacity, isLargeEnough) && !firstUntolerated(tolerations, device.taints, false) &&
           (!device.shareable || std::ranges::all_of(device.capacity, [&](const auto& own) {
               return shareOf(device, own.first).has_value();
           }));
}

std::optional<std::int64_t> DeviceChoice::shareOf(const Device& device, const std::string& capacityName) const {
    const DeviceCapacity& own = device.capacity.at(capacityName);
    const auto wanted = std::ranges::find_if(
        capacity, [&](const auto& each) { return qualifiedName(device.driver, each.first) == capacityName; });
    if (wanted == capacity.end())
        return own.byDefault.value_or(own.amount);
    std::int64_t share = std::max(wanted->second, own.least);
    if (own.step > 0)
        share = own.least + (share - own.least + own.step - 1) / own.step * own.step;
    if (!own.allowed.empty()) {
        const auto next = std::ranges::lower_bound(own.allowed, share);
        return next == own.allowed.end() ? std::nullopt : std::optional(*next);
    }
    return share <= own.most.value_or(share) ? std::optional(share) : std::nullopt;
}

bool DeviceConstraint::binds(const DeviceRequest& request, const DeviceChoice& choice) const {
    return requests.empty() || std::ranges::any_of(requests, [&](const std::string& name) {
               return name == request.name || name == request.name + "/" + choice.name;
           });
}

bool DeviceClaim::asksAs(const DeviceClaim& other) const {
    return std::ranges::equal(requests, other.requests, [](const DeviceRequest& one, const DeviceRequest& another) {
        return one.name == another.name && std::ranges::equal(one.choices, another.choices, sameChoice);
    });
}

const DeviceRequest* PodDevices::firstList() const {
    for (const DeviceClaimPtr& claim : claims)
        for (const DeviceRequest& request : claim->requests)
            if (request.choices.size() > 1)
                return &request;
    return nullptr;
}

DeviceList deviceListOf(const Workload& workload) {
    for (const PodSet& set : workload.sets)
        if (const DeviceRequest* list = set.spec->devices ? set.spec->devices->firstList() : nullptr)
            for (const DeviceClaimPtr& claim : set.spec->devices->claims)
                if (std::ranges::any_of(claim->requests, [&](const DeviceRequest& own) { return &own == list; }))
                    return {set.spec, claim.get(), list};
    return {};
}

bool PlannedDevices::isFullFor(const PodDevices* claims) const {
    return std::ranges::any_of(uses, [&](const Use& use) { return use.claims == claims && use.full; });
}

} // namespace cutlist
