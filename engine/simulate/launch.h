#pragma once

#include "schedule/claim.h"

namespace cutlist::simulate {

class Supply;

using Shortlist = std::vector<schedule::PricedType>;

/// The offering that a claim launches into, or why it does not.
struct Purchase {
    std::optional<Refusal> refusal;
    Id type = 0;
    Offering offering;
    int candidates = 0;
    double dearestPrice = 0;
    double expectedPrice = 0; ///< As in Launch.
    /// The offerings that EC2 tried and was short of, each with its type.
    std::vector<std::pair<Id, Offering>> shortOf = {};
};

/// Narrows a claim that holds reservations to just those.
void confineToReservations(schedule::Cluster& cluster, schedule::Claim& claim);
/// The 600 cheapest surviving types: all that a NodeClaim can list.
Shortlist shortlistOf(const schedule::Cluster& cluster, const schedule::Claim& claim);
schedule::Shortfall shortfallOf(schedule::Cluster& cluster, const schedule::Claim& claim, const Shortlist& types);
/// Applies the AWS provider's launch filters to `types`, which are priced for the claim and cheapest first.
/// `shortages` are sold out, though Karpenter does not know it.
Purchase purchase(schedule::Cluster& cluster, const schedule::Claim& claim, Shortlist types, const Supply& supply,
                  const std::vector<Unavailable>& shortages = {});
/// The labels that the launched node gets, as far as any pod asks about them.
schedule::SetId labelsOf(schedule::Cluster& cluster, const schedule::Claim& claim, const Purchase& bought);

} // namespace cutlist::simulate
