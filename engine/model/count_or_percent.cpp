#include "model/count_or_percent.h"

#include "core/text.h"

#include <algorithm>
#include <limits>

namespace cutlist {

std::optional<CountOrPercent> parseCountOrPercent(std::string_view text) {
    const bool percent = text.ends_with('%');
    text.remove_suffix(percent ? 1 : 0);
    const std::int64_t number = parseInteger(text).value_or(-1);
    return number < 0 ? std::nullopt : std::optional(CountOrPercent{number, percent});
}

std::int64_t scaledCount(std::string_view text, std::int64_t whole, Rounding rounding) {
    const CountOrPercent stated = parseCountOrPercent(text).value_or(CountOrPercent());
    // Kubernetes keeps it in 32 bits, which also keeps the product in 64.
    const std::int64_t number = std::min<std::int64_t>(stated.number, std::numeric_limits<std::int32_t>::max());
    return stated.percent ? (number * whole + (rounding == Rounding::Up ? 99 : 0)) / 100 : number;
}

} // namespace cutlist
