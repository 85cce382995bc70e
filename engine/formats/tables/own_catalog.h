#pragma once

#include "catalog/catalog.h"
#include "formats/input/source.h"

namespace cutlist {

struct OwnCatalogs {
    std::vector<Catalog> catalogs; ///< One for each region, by name.
    Findings findings;
};

/// A user's own instance types, zones and prices, from CSV. docs/catalogs.md describes the columns.
/// `region` serves rows that name none. Throws InputError.
OwnCatalogs readOwnCatalogs(const SourceFile& file, const std::string& region, const Provenance& prices);
/// The same from a path. Prices without a source are credited to the file, and without a date are today's.
OwnCatalogs importOwnCatalogs(const std::string& path, const std::string& region, Provenance prices = {});

} // namespace cutlist
