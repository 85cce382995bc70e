#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace cutlist {

enum class Rounding : std::uint8_t { Down, Up };

/// "3" or "25%", as budgets and rollouts state their bounds.
struct CountOrPercent {
    std::int64_t number = 0;
    bool percent = false;
};

/// Empty when it is malformed or negative.
std::optional<CountOrPercent> parseCountOrPercent(std::string_view text);
/// The count, or that share of `whole`, as Kubernetes' GetScaledValueFromIntOrPercent gives it. 0 for other text.
std::int64_t scaledCount(std::string_view text, std::int64_t whole, Rounding rounding);

} // namespace cutlist
