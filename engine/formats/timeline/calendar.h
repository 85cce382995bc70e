#pragma once

#include "core/cron.h"
#include "model/timeline_spec.h"

namespace cutlist {

/// The replay's span on the wall clocks of time zones. It also counts the changes of demand that are made from it, and
/// refuses those past the limit. Everything here throws InputError.
class Calendar {
public:
    Calendar(std::chrono::sys_seconds start, Millis span) : m_start(start), m_span(span) {}

    Millis span() const { return m_span; }

    /// The hits within the replay. A time that the clocks skip has none, and one that they repeat has two.
    std::vector<Millis> hits(const Cron& cron, const std::string& zone, const Location& location);
    /// Whether the next hit of `end` comes no later than that of `start`, over time: KEDA's cron trigger.
    Steps windows(const Cron& start, const Cron& end, const std::string& zone, const Location& location);
    /// From 0 to 1, for each minute of the replay.
    std::vector<float> curve(const ShapeSpec& shape, const Location& location) const;
    /// `steps` again every `period`, to the end.
    Steps repeated(const Steps& steps, Millis period, const Location& location);

    void count(std::size_t changes, const Location& location);

private:
    /// Those within the replay, and the first after it.
    std::vector<Millis> hitsAndNext(const Cron& cron, const std::string& zone, const Location& location) const;

    std::chrono::sys_seconds m_start;
    Millis m_span;
    std::size_t m_changes = 0;
};

/// Adds a step at or after the last, unless it changes nothing.
void appendStep(Steps& steps, Millis at, double value);

} // namespace cutlist
