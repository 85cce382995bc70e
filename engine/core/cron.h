#pragma once

#include <bitset>
#include <chrono>
#include <optional>
#include <string_view>
#include <vector>

namespace cutlist {

/// A schedule as Kubernetes, KEDA and Karpenter read it: five fields, a name such as "@daily", or "@every 90m".
class Cron {
public:
    static std::optional<Cron> parse(std::string_view text);

    /// Each hit in one year, in order, on the wall clock of the schedule's own zone.
    std::vector<std::chrono::local_seconds> hitsIn(std::chrono::year year) const;

private:
    struct Values {
        std::bitset<64> has;
        bool any = false; ///< Written as * or ?, which matters for the two day fields.
    };

    static std::optional<Values> parseField(std::string_view text, int least, int most, std::string_view names);
    bool hitsOn(std::chrono::local_days day) const;

    Values m_minutes;
    Values m_hours;
    Values m_days;
    Values m_months;
    Values m_weekdays;
    std::chrono::seconds m_every{0};
};

} // namespace cutlist
