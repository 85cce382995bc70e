#pragma once

#include "analysis/cost/commitments.h"
#include "analysis/cost/cost.h"

namespace cutlist {

class Extras;

/// What a bill was worked out from.
struct BillBasis {
    const Project& project;
    const Catalog& catalog;
    const BillingTerms& terms;
    const std::vector<InstanceUse>& uses;
    const Coverage& coverage;
    const Plan& plan;
    const Extras& extras;
};

/// Adds to a finished bill its findings, and the names of what it leaves out.
void addCaveats(const BillBasis& basis, Bill& bill);

} // namespace cutlist
