#include "cloud/aws/zones.h"

#include "core/among.h"

#include <algorithm>

namespace cutlist::aws {
namespace {

constexpr std::size_t usualZoneCount = 3;

/// EKS takes no cluster subnet in these.
bool isRefused(const Zone& zone) {
    return isAmong(zone.id, {"use1-az3", "usw1-az2", "cac1-az3"});
}

/// Adds the zones that offer most types.
void fillUp(std::vector<std::string>& zones, const Catalog& catalog) {
    std::vector<std::pair<int, const Zone*>> offers;
    for (const Zone& zone : catalog.zones)
        offers.emplace_back(0, &zone);
    for (const CatalogType& type : catalog.types)
        for (const ZonePrices& prices : type.zones)
            ++offers[static_cast<std::size_t>(prices.zone)].first;
    std::ranges::stable_sort(offers, std::greater(), [](const auto& offer) { return offer.first; });
    for (const auto& [types, zone] : offers)
        if (zones.size() < usualZoneCount && !isRefused(*zone) && std::ranges::count(zones, zone->name) == 0)
            zones.push_back(zone->name);
    std::ranges::sort(zones);
}

} // namespace

std::vector<std::string> likelyZones(const Catalog& catalog, const ZoneClues& clues) {
    if (clues.source == ZoneClues::Source::None)
        return catalog.zoneNames();
    std::vector<std::string> zones;
    for (const Zone& zone : catalog.zones)
        if (std::ranges::count(clues.names, zone.name) > 0 || std::ranges::count(clues.ids, zone.id) > 0)
            zones.push_back(zone.name);
    if (clues.source == ZoneClues::Source::Default || zones.empty())
        fillUp(zones, catalog);
    return zones;
}

} // namespace cutlist::aws
