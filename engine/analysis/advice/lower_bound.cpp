#include "analysis/advice/lower_bound.h"

#include "analysis/advice/covering.h"
#include "analysis/whatif/offers.h"
#include "analysis/whatif/replay.h"
#include "core/among.h"
#include "core/wording.h"
#include "model/billing.h"
#include "simulate/planner.h"

#include <algorithm>
#include <limits>

// Every need below is one that each real fleet meets, so leaving any out only lowers the bound.
namespace cutlist::advice {
namespace {

constexpr std::size_t mostGroups = 24;
constexpr std::size_t mostShapes = 24;

/// Pods that may use the same machines.
struct Group {
    RiskBaseline baseline;
    bool accelerated = false;

    auto operator<=>(const Group&) const = default;
};

struct Machine {
    InstanceTypePtr type;
    CapacityType capacityType = CapacityType::OnDemand;
    Resources room;
    CoverItem item;
};

struct Shape {
    const Group* group = nullptr;
    Resources requests;
    std::int64_t count = 0;
};

/// The part of list prices that is paid at best; empty when that cannot be said.
std::optional<double> lowestRate(const BillingTerms* terms) {
    if (!terms)
        return 1;
    if (!terms->reservedInstances.empty() || !terms->hours.empty())
        return std::nullopt;
    double percent = 0;
    for (const Discount& discount : terms->discounts)
        percent = std::max(percent, discount.percent);
    for (const SavingsPlan& savingsPlan : terms->savingsPlans)
        percent = std::max(percent, savingsPlan.percent);
    return 1 - percent / 100;
}

bool mayRunOnSpot(const PodSpec& pod) {
    for (int term = 0; term < std::max<std::ptrdiff_t>(std::ssize(pod.requiredTerms), 1); ++term)
        if (RequirementSet(whatif::requiredBy(pod, term)).get(label::capacityType).has(toString(CapacityType::Spot)))
            return true;
    return false;
}

/// Of the DaemonSets that no pool edit can keep off a node.
Resources unavoidableDaemons(const Project& project) {
    Resources requests;
    for (const DaemonSet& daemon : project.daemonSets) {
        const PodSpec& pod = *daemon.spec;
        const auto tolerated = [&](const NodePool& pool) { return !firstUntolerated(pod.tolerations, pool.taints); };
        if (pod.nodeSelector.empty() && pod.requiredTerms.empty() && std::ranges::all_of(project.pools, tolerated))
            requests.add(pod.requests);
    }
    return requests;
}

void addOffered(std::vector<Machine>& machines, const whatif::Offers& offers, const Resources& daemons) {
    for (const OfferedType& type : offers.types()) {
        std::map<CapacityType, double> prices;
        for (const Offering& offering : type.offerings) {
            if (offers.isSoldOut(type, offering))
                continue;
            const bool spot = offers.marketOf(offering).capacityType == CapacityType::Spot;
            double& price = prices.try_emplace(spot ? CapacityType::Spot : CapacityType::OnDemand, offering.listPrice)
                                .first->second;
            price = std::min(price, offering.listPrice);
        }
        Resources room = type.type->allocatable;
        room.add(daemons, -1);
        for (const auto& [capacityType, price] : prices)
            machines.push_back({type.type, capacityType, room, {price}});
    }
}

std::vector<Machine> machinesOf(const Planner& planner, const Project& project, const Plan& plan) {
    std::vector<Machine> machines;
    std::set<std::string> views;
    for (const NodePool& pool : project.pools)
        if (views.insert(project.overlays.empty() ? pool.nodeClassKind + "/" + pool.nodeClass : pool.name).second)
            addOffered(machines, whatif::Offers(planner, project, pool), unavoidableDaemons(project));

    // Running nodes may be of types, sizes or prices that are not on offer.
    std::map<std::string_view, double> prices;
    for (const PlannedNode& node : plan.nodes)
        prices[node.name] = node.listPrice;
    for (const RunningNode& node : project.nodes) {
        const Labels& labels = node.machine->labels;
        const auto capacityType =
            parseCapacityType(valueOf(labels, label::capacityType)).value_or(CapacityType::OnDemand);
        const auto planned = prices.find(node.name);
        const double price = planned != prices.end() ? planned->second
                                                     : listPriceOf(planner.catalog(), node.machine->name,
                                                                   valueOf(labels, label::zone), capacityType)
                                                           .value_or(0);
        machines.push_back({node.machine, capacityType, node.machine->allocatable, {.price = price, .most = 1}});
    }
    for (const RangedGroup& group : project.rangedGroups)
        for (const PlannedNode& node : plan.nodes)
            if (!node.launch && isAmong(group.name, node.type->nodeGroups))
                machines.push_back(
                    {node.type, node.capacityType, node.type->allocatable, {.price = node.listPrice, .most = 1}});
    return machines;
}

class Relaxed {
public:
    Relaxed(std::vector<Machine> machines, Risks accepted) : m_machines(std::move(machines)), m_accepted(accepted) {}

    /// These machines have room for the requests of all the pods that may use no other.
    void needRoom(const std::vector<bool>& usable, const Resources& demand) {
        for (const auto& need : demand)
            if (need.second > 0)
                addNeed(usable, need.second, [&](const Machine& machine) { return machine.room[need.first]; });
    }

    /// Pods are whole, so a machine holds a whole number of them.
    void needSlots(const std::vector<bool>& usable, const Shape& shape) {
        addNeed(usable, shape.count, [&](const Machine& machine) {
            std::int64_t slots = shape.count;
            for (const auto& [name, amount] : shape.requests)
                if (amount > 0)
                    slots = std::min(slots, machine.room[name] / amount);
            return slots;
        });
    }

    std::vector<bool> usableBy(const Group& group) const {
        std::vector<bool> usable;
        for (const Machine& machine : m_machines)
            usable.push_back(
                machine.item.most ||
                group.baseline.risksOf(*machine.type, machine.capacityType, group.accelerated).within(m_accepted));
        return usable;
    }

    std::optional<double> solve() {
        std::vector<CoverItem> items;
        for (Machine& machine : m_machines)
            if (std::ranges::any_of(machine.item.covers, [](double share) { return share > 0; }))
                items.push_back(std::move(machine.item));
        return cheapestCover(items);
    }

private:
    template <typename Supply>
    void addNeed(const std::vector<bool>& usable, std::int64_t amount, const Supply& supplyOf) {
        for (std::size_t index = 0; index < m_machines.size(); ++index) {
            Machine& machine = m_machines[index];
            // One machine meets a need at most once over: whole fleets still pass, and slivers of giants do not.
            const std::int64_t supply = usable[index] ? std::clamp<std::int64_t>(supplyOf(machine), 0, amount) : 0;
            machine.item.covers.push_back(static_cast<double>(supply) / static_cast<double>(amount));
        }
    }

    std::vector<Machine> m_machines;
    Risks m_accepted;
};

bool isSubset(const std::vector<bool>& part, const std::vector<bool>& whole) {
    return std::ranges::equal(part, whole, std::less_equal());
}

} // namespace

std::optional<double> lowerBound(const Planner& planner, const Project& project, const Plan& plan,
                                 const Exposure& exposure, Risks accepted, const Control& control) {
    const std::optional<double> rate = lowestRate(project.scenario.billing.get());
    if (!rate || std::ranges::any_of(plan.nodes, [](const PlannedNode& node) { return node.hours.has_value(); }))
        return std::nullopt;

    std::map<Group, Resources> demand;
    std::vector<Shape> shapes;
    std::map<std::pair<int, const PodSpec*>, std::size_t> shapeNumbers;
    for (const PlannedNode& node : plan.nodes) {
        for (const Placement& pods : node.pods) {
            const auto [entry, isNew] = shapeNumbers.try_emplace({pods.workload, pods.spec.get()}, shapes.size());
            if (isNew) {
                Group group{*exposure.baselineOf(pods.workload), wantsAccelerator(*pods.spec)};
                group.baseline.spot &= mayRunOnSpot(*pods.spec);
                shapes.push_back({&demand.try_emplace(group).first->first, pods.spec->requests});
            }
            shapes[entry->second].count += pods.count;
        }
    }
    if (shapes.empty())
        return 0;
    for (const Shape& shape : shapes)
        demand[*shape.group].add(shape.requests, shape.count);

    Relaxed relaxed(machinesOf(planner, project, plan), accepted);
    std::map<const Group*, std::vector<bool>> usable;
    std::set<std::vector<bool>> markets;
    std::vector<bool> anyUsable;
    for (const auto& [group, requests] : demand) {
        control.throwIfCancelled();
        const std::vector<bool>& own = usable[&group] = relaxed.usableBy(group);
        anyUsable.resize(own.size());
        std::transform(own.begin(), own.end(), anyUsable.begin(), anyUsable.begin(), std::logical_or());
        if (markets.size() < mostGroups)
            markets.insert(own);
    }
    markets.insert(anyUsable);
    for (const std::vector<bool>& market : markets) {
        Resources confined;
        for (const auto& [group, requests] : demand)
            if (isSubset(usable[&group], market))
                confined.add(requests);
        relaxed.needRoom(market, confined);
    }
    std::ranges::stable_sort(shapes, std::greater(), [](const Shape& shape) {
        return std::pair(shape.group->accelerated,
                         static_cast<double>(shape.requests[resource::cpu]) * static_cast<double>(shape.count));
    });
    for (std::size_t index = 0; index < std::min(shapes.size(), mostShapes); ++index)
        relaxed.needSlots(usable[shapes[index].group], shapes[index]);

    control.throwIfCancelled();
    const std::optional<double> perHour = relaxed.solve();
    return perHour ? std::optional(*perHour * hoursPerMonth * *rate) : std::nullopt;
}

} // namespace cutlist::advice
