#include "literal/engine_round.h"

namespace cutlist::literal {

EngineRound::EngineRound(const Project& project, const Catalog& catalog, schedule::IndexCache& indexes)
    : m_fleet(project, simulate::demandOf(project, false), catalog, indexes, {}) {
    m_result = m_fleet.runRound(simulate::listed(m_fleet.waiting), schedule::anyNumberOfClaims, {});
}

Outcome EngineRound::outcome() const {
    Outcome outcome;
    for (const auto& [node, assigned] : m_result.onNodes)
        outcome.onNodes[assigned.pod] = m_fleet.nodes[node].planned.name;
    for (const auto& [pod, refusals] : m_result.unplaced)
        outcome.pending.insert(pod);
    for (const schedule::Claim& claim : m_result.claims) {
        const schedule::Pool& pool = m_fleet.cluster.pools[claim.pool];
        Outcome::Claim& same = outcome.claims.emplace_back(Outcome::Claim{pool.spec().name});
        same.reservations.insert(claim.reservations.begin(), claim.reservations.end());
        for (const schedule::Assigned& assigned : claim.pods)
            same.pods.push_back(assigned.pod);
        pool.survivors(*claim.options, claim.total).forEach([&](std::size_t type) {
            same.types.insert(pool.types().type(type).name);
        });
    }
    return outcome;
}

} // namespace cutlist::literal
