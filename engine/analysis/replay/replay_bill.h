#pragma once

#include "analysis/cost/timed_bill.h"
#include "model/replay_log.h"

namespace cutlist {

/// What a replay costs. As in a plan's Bill, amounts are for a month of 730 hours.
struct ReplayBill : TimedBill {
    double monthShare = 0; ///< The span's part of a month. Times any amount, it gives the span's own.

    double cost() const { return bill.perMonth() * monthShare; }
    /// `bill.nodes` has one for each node of the log.
    double costOfNode(std::size_t node) const { return bill.nodes[node].perMonth() * monthShare; }
};

/// A node is billed from its launch until it is told to stop. Unless the Scenario is bare, that is for a minute at
/// least, and not at all when EC2 reclaims it in its first hour.
ReplayBill billOf(const Timeline& timeline, const ReplayLog& log, const Catalog& catalog);

/// As a plan's is divided, with each pod bearing its share from its binding until it is gone.
std::vector<CostRow> breakDown(const ReplayLog& log, const ReplayBill& bill, CostGrouping grouping);

/// A Compute Savings Plan, on top of the commitments that the Scenario states.
struct CommitmentOption {
    double perHour = 0;
    double savingPerMonth = 0;
    double utilisation = 0; ///< Of the commitment, 0 to 1.
    double coverage = 0;    ///< Of the on-demand use that was open, 0 to 1.
};

struct CommitmentAdvice {
    double percent = 0; ///< Its rates are this far below on-demand prices.
    bool percentAssumed = false;
    CommitmentOption best;               ///< All 0 when none would save.
    std::vector<CommitmentOption> curve; ///< From none up to the busiest hour's, with the best among them.
};

CommitmentAdvice adviseCommitment(const std::vector<OpenHour>& hours, const Project& project);

} // namespace cutlist
