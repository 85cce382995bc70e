#include "analysis/whatif/change_limits.h"

#include "core/text.h"
#include "core/wording.h"

#include <fmt/core.h>

#include <cmath>

namespace cutlist {

std::optional<Increase> parseIncrease(std::string_view text) {
    const bool isPercent = text.ends_with('%');
    if (isPercent)
        text.remove_suffix(1);
    else if (text.starts_with('$'))
        text.remove_prefix(1);
    const std::optional<double> amount = parseNumber(text);
    return amount && std::isfinite(*amount) && *amount >= 0 ? std::optional(Increase{*amount, isPercent})
                                                            : std::nullopt;
}

std::vector<std::string> ChangeLimits::passedByBill(double before, double after, const std::string& subject) const {
    std::vector<std::string> passed;
    for (const auto& [amount, isPercent] : increases) {
        const double allowed = isPercent ? before * amount / 100 : amount;
        if (std::round((after - before) * 100) > std::round(allowed * 100))
            passed.push_back(
                fmt::format("{} adds {} a month, and the limit is {}", subject, sayMoney(after - before),
                            isPercent ? fmt::format("{}%, or {}", amount, sayMoney(allowed)) : sayMoney(allowed)));
    }
    return passed;
}

std::vector<std::string> ChangeLimits::passedBy(const Comparison& comparison, const std::string& subject) const {
    constexpr std::size_t mostNamed = 8;
    std::vector<std::string> passed =
        passedByBill(comparison.before.headline.perMonth, comparison.after.headline.perMonth, subject);
    std::int64_t pods = 0;
    std::vector<std::string> names;
    for (const Change& change : comparison.workloads) {
        if (change.after.pendingPods <= change.before.pendingPods)
            continue;
        pods += change.after.pendingPods - change.before.pendingPods;
        if (names.size() <= mostNamed)
            names.push_back(names.size() < mostNamed ? change.name : "…");
    }
    if (noNewPending && pods > 0)
        passed.push_back(
            fmt::format("{} leaves {} pending, of {}", subject, sayCount(pods, "more pod"), join(names, ", ")));
    return passed;
}

} // namespace cutlist
