#pragma once

#include "catalog/type_list.h"
#include "report/report.h"

namespace cutlist::report {

/// The types of `list`, each with its lowest prices.
Report typesReport(const TypeList& list, const Catalog& catalog);

} // namespace cutlist::report
