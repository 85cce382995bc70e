#include "catalog/type_list.h"

#include "catalog/catalog.h"

namespace cutlist {

Term OfferedType::requirements() const {
    Term term = requirementsOf(type->labels);
    term.insert(term.end(), otherLabels.begin(), otherLabels.end());
    return term;
}

std::optional<double> listPriceOf(const Catalog& catalog, std::string_view instanceType, std::string_view zone,
                                  CapacityType capacityType) {
    const CatalogType* type = catalog.findType(instanceType);
    if (!type)
        return std::nullopt;
    const auto price = capacityType == CapacityType::Spot ? &ZonePrices::spot : &ZonePrices::onDemand;
    if (const ZonePrices* here = type->inZone(catalog.findZone(zone).value_or(-1)); here && here->*price)
        return here->*price;
    // Accounts name zones differently, so a node may well run where the catalog does not offer its type.
    for (const ZonePrices& elsewhere : type->zones)
        if (elsewhere.*price)
            return elsewhere.*price;
    return std::nullopt;
}

} // namespace cutlist
