#pragma once

#include "catalog/catalog.h"
#include "report/report.h"

namespace cutlist::report {

/// A row for each catalog: its size, the age of its prices on `date`, and where it is.
Report catalogReport(const std::vector<Catalog>& catalogs, std::string_view date = today());

} // namespace cutlist::report
