#include "analysis/checks/zone_checks.h"

#include "analysis/whatif/offers.h"
#include "catalog/catalog.h"
#include "cloud/cloud.h"
#include "core/among.h"
#include "core/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace cutlist {
namespace {

bool hasAssumedZones(const NodePool& pool, const Project& project) {
    const Scenario& scenario = project.scenario;
    return scenario.zones.empty() && scenario.cluster.zones.source != ZoneClues::Source::None &&
           (!scenario.eks.nodeClassStatus || nodeClassOf(project, pool).subnets.empty());
}

/// Adds the zones in which the pool has a type that holds the pod under that term.
void addZonesFor(const PodSpec& pod, const Term& term, const NodePool& pool, const TypeList& list,
                 std::set<std::string>& zones) {
    RequirementSet allowed(pool.allRequirements());
    RequirementSet wanted(pod.nodeSelector);
    wanted.add(term);
    if (firstUntolerated(pod.tolerations, pool.taints, false) || !allowed.accepts(wanted, list.wellKnownKeys))
        return;
    allowed.add(wanted);
    std::vector<bool> markets;
    for (const Market& market : list.markets)
        markets.push_back(allowed.overlaps(RequirementSet(market.requirements)));
    for (const OfferedType& offered : list.types)
        if (pod.requests.fitsIn(offered.type->allocatable) && !whatif::mismatch(offered, allowed))
            for (const Offering& offering : offered.offerings)
                if (const auto market = static_cast<std::size_t>(offering.market); markets[market])
                    zones.insert(list.markets[market].zone);
}

} // namespace

Findings checkAssumedZones(const Project& project, const Catalog& catalog) {
    if (!cloudOf(catalog).rules().someZones ||
        std::ranges::none_of(project.pools, [&](const NodePool& pool) { return hasAssumedZones(pool, project); }))
        return {};
    const std::string zones = join(cloudOf(catalog).usedZones(catalog, project.scenario), ", ");
    const ZoneClues::Source source = project.scenario.cluster.zones.source;
    return {{Severity::Info, "zones-assumed",
             source == ZoneClues::Source::Default
                 ? fmt::format("no zones are stated, so {} are assumed", zones)
                 : fmt::format("the zones {} are taken from {}", zones,
                               source == ZoneClues::Source::Nodes ? "the running nodes" : "the ClusterConfig"),
             "state spec.zones in a Scenario, or add the node class with its status",
             project.scenario.origin.location}};
}

Findings checkOtherZones(const Planner& planner, const Project& project, const Plan& plan) {
    // Each costs a pass over the region's types.
    constexpr std::size_t mostTried = 8;
    Findings findings;
    if (plan.pending.empty() || project.scenario.cluster.zones.source == ZoneClues::Source::ClusterConfig)
        return findings;
    const std::vector<std::string> used = cloudOf(planner.catalog()).usedZones(planner.catalog(), project.scenario);
    if (used.size() == planner.catalog().zones.size())
        return findings;
    Scenario everywhere = project.scenario;
    everywhere.cluster.zones.source = ZoneClues::Source::None;
    for (std::size_t index = 0; index < std::min(plan.pending.size(), mostTried); ++index) {
        const PodSpec& pod = *plan.pending[index].spec;
        std::set<std::string> zones;
        for (const NodePool& pool : project.pools) {
            if (!hasAssumedZones(pool, project))
                continue;
            const auto list = planner.types(everywhere, nodeClassOf(project, pool));
            for (const Term& term : pod.requiredTerms.empty() ? std::vector<Term>(1) : pod.requiredTerms)
                addZonesFor(pod, term, pool, *list, zones);
        }
        if (zones.empty() || std::ranges::any_of(zones, [&](const std::string& zone) { return isAmong(zone, used); }))
            continue;
        const Workload& workload = project.workloads[static_cast<std::size_t>(plan.pending[index].workload)];
        findings.push_back({Severity::Warning, "type-in-other-zone",
                            fmt::format("no type for {} is offered in the assumed zones, but one is in {}",
                                        workload.name, join({zones.begin(), zones.end()}, ", ")),
                            "if the cluster has a subnet there, state spec.zones in a Scenario",
                            workload.origin.location});
    }
    return findings;
}

} // namespace cutlist
