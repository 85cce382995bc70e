#include "analysis/cost/fill.h"

#include "core/quantity.h"
#include "model/device_claim.h"

#include <algorithm>
#include <tuple>

namespace cutlist {
namespace {

// What a unit of each resource weighs when a node's price is divided.
constexpr double vcpuWeight = 0.9;
constexpr double gibibyteWeight = 0.1;
/// A node's accelerators together, against its vCPUs and memory: they are most of what it is bought for.
constexpr double devicesPerHost = 3;

double ratio(std::int64_t part, std::int64_t whole) {
    return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 0;
}

std::int64_t offcutOf(const PlannedNode& node, std::string_view name) {
    return std::max<std::int64_t>(node.type->allocatable[name] - node.daemonRequests[name] - node.podRequests[name], 0);
}

ResourceFill resourceFillOf(const PlannedNode& node, const std::string& name) {
    const std::int64_t allocatable = std::max<std::int64_t>(node.type->allocatable[name], 0);
    ResourceFill fill{.resource = name,
                      .capacity = std::max(node.type->capacity[name], allocatable),
                      .daemons = node.daemonRequests[name],
                      .pods = node.podRequests[name]};
    fill.reserve = fill.capacity - allocatable;
    fill.offcut = offcutOf(node, name);
    return fill;
}

/// Cores, time slices and MIG slices are other ways to ask for the same chips, under the same vendor's name.
std::string_view resourceInUse(const PlannedNode& node, std::string_view device) {
    const std::string_view vendor = device.substr(0, device.find('/') + 1);
    if (node.podRequests[device] == 0)
        for (const auto& [name, amount] : node.podRequests)
            if (amount > 0 && name.starts_with(vendor))
                return name;
    return device;
}

bool countsAsDevices(const PlannedNode& node, std::string_view name) {
    return std::ranges::any_of(node.type->capacity, [&](const Resources::Entry& own) {
        return own.second > 0 && isAccelerator(own.first) && own.first != resource::neuronCore &&
               resourceInUse(node, own.first) == name;
    });
}

double weightOf(const PlannedNode& node, std::string_view name) {
    if (name == resource::cpu)
        return vcpuWeight / 1000;
    if (name == resource::memory)
        return gibibyteWeight / gibibyte;
    const Resources& capacity = node.type->capacity;
    if (name.find('/') == std::string_view::npos || capacity[name] <= 0 || !countsAsDevices(node, name))
        return 0;
    const double host = weightOf(node, resource::cpu) * static_cast<double>(capacity[resource::cpu]) +
                        weightOf(node, resource::memory) * static_cast<double>(capacity[resource::memory]);
    return devicesPerHost * host / static_cast<double>(capacity[name]);
}

int displayRank(const PlannedNode& node, std::string_view name) {
    if (name == resource::cpu || name == resource::memory)
        return 0;
    return weightOf(node, name) > 0 ? 1 : name == resource::pods ? 2 : 3;
}

/// The fullest of the resources that are short for every pod; failing that, of those that are short for some.
std::string whatRanOut(const PlannedNode& node) {
    std::string name;
    std::pair<bool, double> worst{false, -1};
    for (const Placement& next : node.pods) {
        bool fits = true;
        for (const Resources::Entry& request : next.spec->requests) {
            const std::int64_t left = offcutOf(node, request.first);
            if (request.second <= left)
                continue;
            fits = false;
            if (request.first == name)
                continue;
            const auto stops = [&](const Placement& pods) { return pods.spec->requests[request.first] > left; };
            const std::pair rank(std::ranges::all_of(node.pods, stops), resourceFillOf(node, request.first).share());
            if (rank > worst) {
                worst = rank;
                name = request.first;
            }
        }
        if (fits && !(node.devices && node.devices->isFullFor(next.spec->devices.get())))
            return {};
    }
    const auto isFull = [&](const Placement& pods) { return node.devices->isFullFor(pods.spec->devices.get()); };
    if (name.empty() && node.devices && std::ranges::all_of(node.pods, isFull))
        for (const PlannedDevices::Use& use : node.devices->uses)
            if (!use.resources.empty())
                return use.resources.begin()->first;
    return name;
}

using PodCounts = std::vector<std::pair<int, int>>;

PodCounts podsByWorkload(const PlannedNode& node) {
    PodCounts counts;
    counts.reserve(node.pods.size());
    for (const Placement& placement : node.pods)
        counts.emplace_back(placement.workload, placement.count);
    std::ranges::sort(counts);
    std::size_t kept = 0;
    for (const auto& count : counts) {
        if (kept > 0 && counts[kept - 1].first == count.first)
            counts[kept - 1].second += count.second;
        else
            counts[kept++] = count;
    }
    counts.resize(kept);
    return counts;
}

} // namespace

double ResourceFill::share() const {
    return std::min(ratio(daemons + pods, capacity - reserve) + rounding * ratio(1, capacity - reserve), 1.0);
}

const ResourceFill* NodeFill::find(std::string_view resource) const {
    const auto found = std::ranges::find(resources, resource, &ResourceFill::resource);
    return found == resources.end() ? nullptr : &*found;
}

PriceShares::PriceShares(const PlannedNode& node) {
    double whole = 0;
    double offcuts = 0;
    for (const auto& [name, capacity] : node.type->capacity) {
        const double weight = weightOf(node, name);
        if (weight == 0 || capacity <= 0)
            continue;
        const std::int64_t allocatable = std::clamp<std::int64_t>(node.type->allocatable[name], 0, capacity);
        const std::int64_t requested = node.daemonRequests[name] + node.podRequests[name];
        whole += weight * static_cast<double>(capacity);
        m_reserve += weight * static_cast<double>(capacity - allocatable);
        offcuts += weight * static_cast<double>(std::max<std::int64_t>(allocatable - requested, 0));
        // The pods of an overcommitted node share what there is.
        m_rates.push_back({name, requested > allocatable ? weight * ratio(allocatable, requested) : weight});
    }
    if (whole == 0)
        return;
    for (Rate& rate : m_rates)
        rate.perUnit /= whole;
    m_reserve /= whole;
    m_idle = offcuts / whole;
}

double PriceShares::of(const Resources& requests) const {
    double share = 0;
    for (const auto& [name, amount] : requests)
        for (const Rate& rate : m_rates)
            if (rate.resource == name)
                share += rate.perUnit * static_cast<double>(amount);
    return share;
}

double PriceShares::of(std::string_view resource, double amount) const {
    const auto rate = std::ranges::find(m_rates, resource, &Rate::resource);
    return rate == m_rates.end() ? 0 : rate->perUnit * amount;
}

double idleShareOf(const PlannedNode& node) {
    return PriceShares(node).idle();
}

NodeFill fillOf(const PlannedNode& node) {
    Resources shown{{resource::cpu, 0}, {resource::memory, 0}, {resource::pods, 0}};
    for (const auto& [name, amount] : node.type->capacity)
        if (amount > 0 && weightOf(node, name) > 0)
            shown.set(name, 0);
    for (const Resources* requests : {&node.podRequests, &node.daemonRequests})
        for (const auto& [name, amount] : *requests)
            if (amount > 0)
                shown.set(name, 0);

    NodeFill fill{.idleShare = idleShareOf(node)};
    for (const auto& [name, unused] : shown)
        fill.resources.push_back(resourceFillOf(node, name));
    std::ranges::stable_sort(fill.resources, {}, [&](const auto& one) { return displayRank(node, one.resource); });
    fill.ranOut = whatRanOut(node);
    return fill;
}

NodeFill fillOf(const Plan& plan, const NodeGroup& group) {
    const PlannedNode& first = plan.nodes[group.nodes.front()];
    PlannedNode average{.type = first.type};
    std::map<std::string, std::size_t> nodesShortOf;
    for (const int index : group.nodes) {
        ++nodesShortOf[whatRanOut(plan.nodes[index])];
        average.podRequests.add(plan.nodes[index].podRequests);
        average.daemonRequests.add(plan.nodes[index].daemonRequests);
    }
    Resources total = average.podRequests;
    total.add(average.daemonRequests);
    for (Resources* sums : {&average.podRequests, &average.daemonRequests})
        for (const auto& [name, sum] : *sums)
            sums->set(name, (sum + std::ssize(group.nodes) / 2) / std::ssize(group.nodes));
    NodeFill fill = fillOf(average);
    for (ResourceFill& each : fill.resources)
        each.rounding =
            ratio(total[each.resource], std::ssize(group.nodes)) - static_cast<double>(each.daemons + each.pods);
    for (const auto& [name, nodes] : nodesShortOf)
        if (2 * nodes > group.nodes.size())
            fill.ranOut = name;
    return fill;
}

std::vector<NodeGroup> groupNodes(const Plan& plan, const Bill& bill, Likeness likeness) {
    using Text = std::string_view;
    std::map<std::tuple<PodCounts, Text, Text, Text, CapacityType, bool>, std::size_t> indexes;
    std::vector<NodeGroup> groups;
    for (int index = 0; index < std::ssize(plan.nodes); ++index) {
        const PlannedNode& node = plan.nodes[index];
        const auto [found, added] = indexes.try_emplace(
            {likeness == Likeness::Identical ? podsByWorkload(node) : PodCounts(), node.type->name, node.nodePool,
             likeness == Likeness::Type ? Text() : Text(node.zone), node.capacityType, node.existing},
            groups.size());
        NodeGroup& group = added ? groups.emplace_back() : groups[found->second];
        group.nodes.push_back(index);
        group.perMonth += bill.nodes[index].perMonth();
        group.idlePerMonth += bill.nodes[index].perMonth() * idleShareOf(node);
    }
    std::ranges::stable_sort(groups, std::greater(), &NodeGroup::perMonth);
    return groups;
}

} // namespace cutlist
