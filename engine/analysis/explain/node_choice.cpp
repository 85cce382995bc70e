#include "analysis/explain/node_choice.h"

#include "analysis/fill.h"
#include "analysis/reasons.h"
#include "analysis/whatif/replay.h"
#include "core/text.h"
#include "core/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist::explain {
namespace {

constexpr std::size_t mostOfEachFate = 3;

/// "has 1 GPU, and the node needs 2 GPUs", of the resource that is shortest.
std::string sayShortfall(const InstanceType& type, const Resources& needs) {
    const auto cover = [&](const Resources::Entry& need) {
        return need.second <= 0 ? 1
                                : static_cast<double>(type.allocatable[need.first]) / static_cast<double>(need.second);
    };
    const auto& [name, amount] = *std::ranges::min_element(needs, {}, cover);
    return fmt::format("has {}, and the node needs {}", sayAmountOf(name, type.allocatable[name]),
                       sayAmount(name, amount));
}

} // namespace

NodeChoice::NodeChoice(const Planner& planner, const Project& project, const NodePool& pool, const PlannedNode& node)
    : m_project(project), m_pool(pool), m_node(node), m_launch(*node.launch), m_offers(planner, project, pool),
      m_poolRequirements(pool.allRequirements()),
      m_claim(m_launch.requirements ? RequirementSet(*m_launch.requirements) : m_poolRequirements),
      m_markets(m_offers.marketsFor(m_claim)) {
    for (const OfferedType& type : m_offers.types())
        if (const Offering* offering = m_offers.cheapest(type, m_markets, node.capacityType))
            if (offering->price < node.pricePerHour && obstacleOf(type).empty())
                m_cheaper.push_back({&type, offering->price});
    std::ranges::stable_sort(m_cheaper, {}, &Rival::price);
}

NodeChoice::Size NodeChoice::size() const {
    Resources total = m_launch.requests;
    total.add(m_node.podRequests, -1);
    const auto cheapestWithRoom = [&](auto from) {
        return std::find_if(from, m_cheaper.end(),
                            [&](const Rival& rival) { return total.fitsIn(rival.type->type->allocatable); });
    };
    auto lastWithRoom = cheapestWithRoom(m_cheaper.begin());
    if (lastWithRoom == m_cheaper.end())
        return {"", fmt::format("No pod forced it: it is the cheapest {} type that the pool and the pods allow.",
                                toString(m_node.capacityType))};
    std::int64_t arrived = 0;
    for (const Placement& pods : m_node.pods) {
        for (int pod = 0; pod < pods.count; ++pod, ++arrived) {
            total.add(pods.spec->requests);
            if (const auto next = cheapestWithRoom(lastWithRoom); next != m_cheaper.end()) {
                lastWithRoom = next;
                continue;
            }
            const std::string& workload = m_project.workloads.at(pods.workload).name;
            if (arrived == 0) {
                const InstanceType& nearest = *m_cheaper.back().type->type;
                return {workload, fmt::format("One pod of {} needs this size by itself. The next cheaper type, {}, {}.",
                                              workload, nearest.name, sayShortfall(nearest, total))};
            }
            const InstanceType& before = *lastWithRoom->type->type;
            return {
                workload,
                fmt::format("A pod of {} forced it. The {} before it would fit {} at {}, but that type {}. Karpenter "
                            "adds pods to a node for as long as any type has room, and looks at prices last.",
                            workload, arrived == 1 ? "pod" : sayCount(arrived, "pod"), before.name,
                            sayHourly(lastWithRoom->price), sayShortfall(before, total))};
        }
    }
    return {"", "Its pods would fit a cheaper type, which the launch could not use; see the runners-up."};
}

std::optional<std::string> NodeChoice::limitPassedBy(const InstanceType& type) const {
    for (const auto& [name, left] : m_launch.headroom)
        if (type.capacity[name] > left)
            return fmt::format("past the pool's {} limit, which had {} left", sayResource(name), sayAmount(name, left));
    return std::nullopt;
}

std::string NodeChoice::obstacleOf(const OfferedType& type) const {
    if (const auto key = whatif::mismatch(type, m_poolRequirements))
        return "not in the pool, which wants " + sayRequirements(m_pool.allRequirements(), *key);
    if (const auto key = whatif::mismatch(type, m_claim))
        return "the pods want " + sayRequirements(m_claim.get(*key).toTerm(*key), *key);
    if (!m_offers.cheapest(type, m_markets, m_node.capacityType))
        return m_offers.preferred(type, m_markets)
                   ? fmt::format("not to be had as {}, which comes first", toString(m_node.capacityType))
                   : "sold out, or not offered where the pods may run";
    if (const auto limit = limitPassedBy(*type.type))
        return *limit;
    const bool minValues = std::ranges::any_of(m_claim, [](const auto& entry) { return entry.second.minValues > 0; });
    if (type.type->exotic && !m_node.type->exotic && !minValues)
        return "metal and accelerated types are left out while an ordinary one fits";
    return {};
}

bool NodeChoice::suitsPods(const OfferedType& type) const {
    return valueOf(type.type->labels, label::arch) == valueOf(m_node.type->labels, label::arch) &&
           std::ranges::none_of(m_node.pods, [&](const Placement& pods) {
               return whatif::mismatch(type, RequirementSet(whatif::requiredBy(*pods.spec, pods.relaxed.term)))
                   .has_value();
           });
}

std::vector<RunnerUp> NodeChoice::runnersUp() const {
    std::vector<RunnerUp> tooSmall, shutOut, outside, dearer;
    for (const OfferedType& type : m_offers.types()) {
        const auto listed = std::ranges::find_if(type.offerings, [&](const Offering& each) {
            return m_offers.marketOf(each).capacityType == m_node.capacityType;
        });
        const Offering* offering = m_offers.cheapest(type, m_markets, m_node.capacityType);
        if (!offering && listed != type.offerings.end())
            offering = &*listed;
        if (!offering || type.type->name == m_node.type->name)
            continue;
        RunnerUp rival{type.type->name, m_node.capacityType, offering->price, obstacleOf(type)};
        const bool cheaper = offering->price < m_node.pricePerHour;
        const bool fits = m_launch.requests.fitsIn(type.type->allocatable);
        if (!rival.whyLost.empty()) {
            const bool inPool = !whatif::mismatch(type, m_poolRequirements);
            if (cheaper && fits && (inPool || suitsPods(type)))
                (inPool ? shutOut : outside).push_back(std::move(rival));
        } else if (!fits) {
            rival.whyLost = "too small: " + sayShortfall(*type.type, m_launch.requests);
            if (cheaper)
                tooSmall.push_back(std::move(rival));
        } else if (cheaper) {
            rival.whyLost = "a vCPU quota or a used-up reservation ruled it out at launch";
            shutOut.push_back(std::move(rival));
        } else {
            const double more = offering->price - m_node.pricePerHour;
            rival.whyLost = more > 0 ? fmt::format("fits, but costs {} more", sayHourly(more))
                                     : "fits at the same price, but its name comes later";
            dearer.push_back(std::move(rival));
        }
    }
    std::vector<RunnerUp> chosen;
    const auto take = [&](std::vector<RunnerUp>& rivals, std::size_t most, auto order) {
        std::ranges::stable_sort(rivals, order, &RunnerUp::pricePerHour);
        rivals.resize(std::min(rivals.size(), most));
        chosen.insert(chosen.end(), rivals.begin(), rivals.end());
    };
    take(outside, 1, std::less());
    take(shutOut, mostOfEachFate, std::less());
    take(tooSmall, mostOfEachFate, std::greater());
    take(dearer, mostOfEachFate, std::less());
    std::ranges::stable_sort(chosen, {}, &RunnerUp::pricePerHour);
    return chosen;
}

std::vector<std::string> NodeChoice::workloadsAgainst(const std::string& key, std::string_view value) const {
    KeySet names;
    for (const Placement& pods : m_node.pods)
        if (!RequirementSet(whatif::requiredBy(*pods.spec, pods.relaxed.term)).get(key).has(value))
            names.insert(m_project.workloads.at(pods.workload).name);
    return {names.begin(), names.end()};
}

std::string NodeChoice::sayCapacityType() const {
    if (m_node.capacityType == CapacityType::Reserved)
        return fmt::format("Reservation {} had an instance free, and Karpenter uses reserved capacity first.",
                           m_node.reservationId);
    if (m_node.capacityType == CapacityType::Spot && m_launch.candidates <= 1)
        return "The pool allows spot, which comes before on-demand. No other type would do, so EC2 has no choice.";
    if (m_node.capacityType == CapacityType::Spot)
        return fmt::format("The pool allows spot, which comes before on-demand. EC2 may pick any of {}, from {} to {}.",
                           sayCount(m_launch.candidates, "type"), sayHourly(m_node.pricePerHour),
                           sayHourly(m_launch.dearestPrice));

    const std::string_view spot = toString(CapacityType::Spot);
    if (!m_poolRequirements.get(label::capacityType).has(spot))
        return fmt::format("Pool {} does not allow spot: it wants {}.", m_pool.name,
                           sayRequirements(m_pool.allRequirements(), label::capacityType));
    if (!m_claim.get(label::capacityType).has(spot)) {
        const std::vector<std::string> against = workloadsAgainst(label::capacityType, spot);
        return against.empty() ? "A preference or a topology rule of its pods chose on-demand."
                               : fmt::format("The pods of {} rule spot out.", join(against, ", "));
    }
    std::optional<double> cheapest;
    for (const OfferedType& type : m_offers.types())
        if (const Offering* offering = m_offers.cheapest(type, m_markets, CapacityType::Spot))
            if (m_launch.requests.fitsIn(type.type->allocatable) && obstacleOf(type).empty())
                cheapest = std::min(offering->price, cheapest.value_or(offering->price));
    if (!cheapest)
        return "No type that fits its pods is on offer as spot.";
    if (*cheapest > m_node.pricePerHour)
        return fmt::format("The cheapest spot type that fits costs {}, which is more than on-demand.",
                           sayHourly(*cheapest));
    return fmt::format("Spot is listed from {}, but the account's spot vCPU quota was used up.", sayHourly(*cheapest));
}

} // namespace cutlist::explain
