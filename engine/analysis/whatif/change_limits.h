#pragma once

#include "analysis/whatif/compare.h"

namespace cutlist {

/// How far a monthly bill may rise.
struct Increase {
    double amount = 0;
    bool isPercent = false;
};

/// "500", "$500" or "10%".
std::optional<Increase> parseIncrease(std::string_view text);

/// The gates on a change, as against those on where it ends. Each function gives a clause for each limit passed.
struct ChangeLimits {
    std::vector<Increase> increases;
    bool noNewPending = false;

    std::vector<std::string> passedByBill(double before, double after, const std::string& subject) const;
    /// Pods that one workload gains room for do not make up for those that another loses.
    std::vector<std::string> passedBy(const Comparison& comparison, const std::string& subject) const;
};

} // namespace cutlist
