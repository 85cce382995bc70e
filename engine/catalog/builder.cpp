#include "catalog/builder.h"

namespace cutlist {

bool CatalogBuilder::addZone(const Zone& zone) {
    return m_zoneIds.try_emplace(zone.name, zone.id).first->second == zone.id;
}

bool CatalogBuilder::offer(const CatalogType& type, const std::string& zone, std::optional<double> onDemand,
                           std::optional<double> spot) {
    const auto [entry, added] = m_types.try_emplace(type.name);
    if (added) {
        entry->second.type = type;
        entry->second.type.zones.clear();
    }
    const ZonePrices prices{0, onDemand, spot};
    return entry->second.prices.try_emplace(zone, prices).first->second == prices;
}

CatalogType* CatalogBuilder::find(std::string_view type) {
    const auto found = m_types.find(type);
    return found == m_types.end() ? nullptr : &found->second.type;
}

void CatalogBuilder::fill(Catalog& catalog) const {
    catalog.zones.clear();
    std::map<std::string_view, int> indexes;
    for (const auto& [name, id] : m_zoneIds) {
        indexes[name] = static_cast<int>(catalog.zones.size());
        catalog.zones.push_back({name, id});
    }
    catalog.types.clear();
    for (const auto& [name, entry] : m_types) {
        CatalogType& type = catalog.types.emplace_back(entry.type);
        for (const auto& [zone, prices] : entry.prices)
            type.zones.push_back({indexes.at(zone), prices.onDemand, prices.spot});
    }
}

} // namespace cutlist
