#pragma once

#include "literal/literal_round.h"
#include "schedule/index_cache.h"
#include "simulate/fleet.h"

namespace cutlist::literal {

/// The engine's first round, with its set-up, in the literal scheduler's terms.
class EngineRound {
public:
    EngineRound(const Project& project, const Catalog& catalog, schedule::IndexCache& indexes);

    Outcome outcome() const;

private:
    simulate::Fleet m_fleet;
    schedule::RoundResult m_result;
};

} // namespace cutlist::literal
