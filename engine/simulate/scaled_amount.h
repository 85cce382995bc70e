#pragma once

#include "core/text.h"
#include "model/project.h"

#include <algorithm>

namespace cutlist::simulate {

enum class Rounding : std::uint8_t { Up, Down };

/// "3", or "10%" of `whole` (Kubernetes' GetScaledValueFromIntOrPercent).
inline std::int64_t scaledAmount(std::string_view text, std::int64_t whole, Rounding rounding = Rounding::Up) {
    const bool percent = text.ends_with('%');
    text.remove_suffix(percent ? 1 : 0);
    const std::int64_t number = std::clamp<std::int64_t>(parseInteger(text).value_or(0), 0, maxPods);
    return percent ? (number * whole + (rounding == Rounding::Up ? 99 : 0)) / 100 : number;
}

} // namespace cutlist::simulate
