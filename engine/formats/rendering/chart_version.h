#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cutlist {

/// A semantic version, such as "1.2.3" or "v2.0.0-rc.1".
struct ChartVersion {
    std::array<std::int64_t, 3> numbers{};
    std::vector<std::string> prerelease;

    /// Empty for a range, and for anything else that is not one whole version.
    static std::optional<ChartVersion> parse(std::string_view text);

    /// Whether it is in a range as Helm writes them: "1.x", "^1.2", "~1.2.3", ">=1 <3 || 4.0 - 4.5", "*" or "".
    bool isIn(std::string_view range) const;

    std::strong_ordering operator<=>(const ChartVersion& other) const;
    bool operator==(const ChartVersion&) const = default;
};

} // namespace cutlist
