#include "cloud/aws/class_rules.h"

#include "cloud/aws/ec2_facts.h"
#include "cloud/aws/keys.h"
#include "cloud/cloud.h"
#include "core/among.h"

#include <algorithm>
#include <set>

namespace cutlist::aws {
namespace {

/// Those that the catalog has, by id where there is one, since names differ by account.
std::vector<LaunchZone> subnetZonesOf(const Catalog& catalog, const NodeClass& nodeClass) {
    std::vector<LaunchZone> zones;
    for (const SubnetZone& subnet : nodeClass.subnets) {
        auto found = subnet.id.empty() ? catalog.zones.end() : std::ranges::find(catalog.zones, subnet.id, &Zone::id);
        if (found == catalog.zones.end())
            found = std::ranges::find(catalog.zones, subnet.name, &Zone::name);
        if (found == catalog.zones.end())
            continue;
        // Of two subnets in one zone, that with an id comes last.
        if (!zones.empty() && zones.back().name == subnet.name)
            zones.pop_back();
        zones.push_back(
            {subnet.name, subnet.id.empty() ? found->id : subnet.id, static_cast<int>(found - catalog.zones.begin())});
    }
    return zones;
}

/// The provider's networkInterfaceCheck. All the cards of a type take as many interfaces as its first.
bool takesInterfaces(const CatalogType& type, const std::vector<NetworkInterface>& interfaces) {
    const Ec2Abilities& abilities = type.abilities;
    const auto fits = [&](const NetworkInterface& one) {
        return one.device < type.interfaces &&
               (!abilities.known() || (abilities.ena != 0 && one.card < abilities.networkCards));
    };
    return std::ranges::all_of(interfaces, fits) &&
           std::ranges::count(interfaces, true, &NetworkInterface::efaOnly) <= type.resources[resource::efa];
}

/// The provider's MapToInstanceTypes.
bool suits(const Term& image, const OfferedType& offered) {
    return std::ranges::all_of(image, [&](const Requirement& rule) {
        const auto other = std::ranges::find(offered.otherLabels, rule.key, &Requirement::key);
        return other == offered.otherLabels.end() ? satisfies(offered.type->labels, rule)
                                                  : AllowedValues(*other).overlaps(AllowedValues(rule));
    });
}

/// By the id that running nodes give the name, or else by the name.
std::optional<int> catalogZoneOf(const std::string& name, const Catalog& catalog, const ZoneClues& clues) {
    if (const auto id = clues.idsByName.find(name); id != clues.idsByName.end())
        if (const auto zone = std::ranges::find(catalog.zones, id->second, &Zone::id); zone != catalog.zones.end())
            return static_cast<int>(zone - catalog.zones.begin());
    return catalog.findZone(name);
}

bool autoModeLaunches(const NodeClass& nodeClass, const EksSettings& settings, const CatalogType& type) {
    const std::string_view family = familyOf(type.name);
    return type.resources[resource::cpu] > 1000 &&
           !isAmong(valueOf(type.labels, keys.size), {"nano", "micro", "small"}) &&
           (!settings.autoModeFamilies || !autoModeLacks(family) || isAmong(family, nodeClass.runningFamilies));
}

} // namespace

std::vector<LaunchZone> launchZonesOf(const Catalog& catalog, const Scenario& scenario, const NodeClass& nodeClass) {
    std::vector<LaunchZone> own;
    if (scenario.eks.nodeClassStatus)
        own = subnetZonesOf(catalog, nodeClass);
    if (!own.empty() && scenario.zones.empty())
        return own;
    const std::vector<std::string> used = cloudOf(catalog).usedZones(catalog, scenario);
    std::vector<LaunchZone> zones;
    for (const std::string& name : std::set(used.begin(), used.end())) {
        if (const auto found = std::ranges::find(own, name, &LaunchZone::name); found != own.end())
            zones.push_back(*found);
        else if (const auto index = catalogZoneOf(name, catalog, scenario.cluster.zones))
            zones.push_back({name, catalog.zones[static_cast<std::size_t>(*index)].id, *index});
    }
    return zones;
}

ClassRule ruleAgainst(const NodeClass& nodeClass, const EksSettings& settings, const CatalogType& type,
                      const OfferedType& offered) {
    if (nodeClass.autoMode)
        return autoModeLaunches(nodeClass, settings, type) ? ClassRule::None : ClassRule::AutoMode;
    if (nodeClass.amiFamily == AmiFamily::AL2023 && familyOf(type.name) == "a1")
        return ClassRule::AmiFamily;
    if (!takesInterfaces(type, nodeClass.interfaces))
        return ClassRule::Interfaces;
    if (nodeClass.connectionTracking && hypervisorOf(type) != "nitro")
        return ClassRule::ConnectionTracking;
    if (nodeClass.nestedVirtualization && type.abilities.known() && type.abilities.nestedVirtualization == 0)
        return ClassRule::NestedVirtualization;
    if (settings.nodeClassStatus && !nodeClass.images.empty() &&
        std::ranges::none_of(nodeClass.images, [&](const Term& image) { return suits(image, offered); }))
        return ClassRule::Images;
    return ClassRule::None;
}

bool autoModeLacks(std::string_view family) {
    // From the EKS user guide of 2026. Its list grows, so a family that is newer than this is allowed.
    return family.starts_with("mac") || family.starts_with("u-") || family.starts_with("u7") ||
           isAmong(family, {"a1",     "c1",    "c3",    "d2", "dl1", "dl2q", "f1", "f2", "g6f", "gr6f", "h1", "hpc6a",
                            "hpc6id", "hpc7a", "hpc7g", "i2", "m1",  "m2",   "m3", "r3", "t1",  "vt1",  "x1", "x1e"});
}

Term placementLabelsOf(const std::string& id) {
    Term labels{{partitionKey, Operator::In, {}}};
    for (int partition = 1; partition <= assumedPartitions; ++partition)
        labels.front().values.push_back(std::to_string(partition));
    if (!id.empty())
        labels.push_back({placementGroupKey, Operator::In, {id}});
    return labels;
}

} // namespace cutlist::aws
