#pragma once

#include "catalog/catalog.h"

namespace cutlist {

/// Gathers one region's offerings in any order, and sorts them as a Catalog has them.
class CatalogBuilder {
public:
    /// False when the zone is known by another id.
    bool addZone(const Zone& zone);
    /// The first facts given for a name stand, without their zones. False when the zone, which must have been added,
    /// already offers the type at other prices.
    bool offer(const CatalogType& type, const std::string& zone, std::optional<double> onDemand,
               std::optional<double> spot);
    /// Null until the type is offered.
    CatalogType* find(std::string_view type);
    /// Replaces the catalog's zones and types.
    void fill(Catalog& catalog) const;

private:
    struct Entry {
        CatalogType type;
        std::map<std::string, ZonePrices> prices; ///< By zone.
    };

    Labels m_zoneIds;
    std::map<std::string, Entry, std::less<>> m_types;
};

} // namespace cutlist
