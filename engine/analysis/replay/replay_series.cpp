#include "analysis/replay/replay_figures.h"

#include "core/wording.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace cutlist {
namespace {

/// A time and what happens at it, in one number that sorts by time. There are four for each of millions of pods.
class PackedChange {
public:
    enum Kind : std::uint8_t { Made, NoLongerWaits, Ready, NoLongerReady, Ends };

    PackedChange(Millis at, Kind kind) : m_bits(at * kinds + kind) {}

    Millis at() const { return m_bits / kinds; }
    auto operator<=>(const PackedChange&) const = default;

    void applyTo(SeriesPoint& point) const {
        const auto kind = static_cast<Kind>(m_bits % kinds);
        point.pods += kind == Made ? 1 : kind == Ends ? -1 : 0;
        point.pendingPods += kind == Made ? 1 : kind == NoLongerWaits ? -1 : 0;
        point.readyPods += kind == Ready ? 1 : kind == NoLongerReady ? -1 : 0;
    }

private:
    static constexpr int kinds = 8;
    std::int64_t m_bits;
};

std::vector<PackedChange> podChangesOf(const ReplayLog& log, int workload, Millis until) {
    std::vector<PackedChange> changes;
    const auto add = [&](Millis at, PackedChange::Kind kind) {
        if (at < until)
            changes.emplace_back(at, kind);
    };
    for (const PodLife& pod : log.pods) {
        if (workload != noRow && rowAt(log.templates, pod.podTemplate).workload != workload)
            continue;
        add(pod.createdAt, PackedChange::Made);
        add(std::min(pod.boundAt, pod.endingAt), PackedChange::NoLongerWaits);
        add(pod.endingAt, PackedChange::Ends);
        if (pod.readyAt < pod.endingAt) {
            add(pod.readyAt, PackedChange::Ready);
            add(pod.endingAt, PackedChange::NoLongerReady);
        }
    }
    std::ranges::sort(changes);
    return changes;
}

/// Takes each state of the cluster in order of time.
class SeriesBuilder {
public:
    SeriesBuilder(Millis from, Millis until, std::size_t mostPoints)
        : m_from(from), m_most(mostPoints),
          m_width((until - from + static_cast<Millis>(mostPoints) - 1) / static_cast<Millis>(mostPoints)) {}

    /// It holds from its time up to `until`.
    void add(const SeriesPoint& state, Millis until) {
        if (m_exact.size() <= m_most)
            m_exact.push_back(state);
        for (Millis stretch = (state.at - m_from) / m_width; m_from + stretch * m_width < until; ++stretch) {
            if (stretch == std::ssize(m_peaks))
                m_peaks.push_back({m_from + stretch * m_width});
            SeriesPoint& peak = m_peaks.back();
            for (const auto figure :
                 {&SeriesPoint::nodes, &SeriesPoint::pods, &SeriesPoint::readyPods, &SeriesPoint::pendingPods})
                peak.*figure = std::max(peak.*figure, state.*figure);
            if (state.perHour.total() > peak.perHour.total())
                peak.perHour = state.perHour;
        }
    }

    std::vector<SeriesPoint> points() && { return std::move(m_exact.size() <= m_most ? m_exact : m_peaks); }

private:
    Millis m_from;
    std::size_t m_most;
    Millis m_width;
    std::vector<SeriesPoint> m_exact;
    std::vector<SeriesPoint> m_peaks;
};

} // namespace

std::vector<SeriesPoint> seriesOf(const ReplayLog& log, const ReplayBill& bill, const SeriesRange& range) {
    const Millis until = std::min(range.until, log.span);
    if (range.from >= until || range.mostPoints == 0)
        return {};
    const std::vector<PackedChange> pods = podChangesOf(log, range.workload, until);
    std::vector<std::tuple<Millis, std::size_t, int>> nodes;
    for (std::size_t index = 0; index < log.nodes.size(); ++index) {
        nodes.emplace_back(log.nodes[index].launchedAt, index, 1);
        nodes.emplace_back(log.nodes[index].terminatedAt, index, -1);
    }
    std::ranges::sort(nodes);

    SeriesBuilder builder(range.from, until, range.mostPoints);
    SeriesPoint state{.at = range.from, .perHour = {.other = bill.bill.split.other / hoursPerMonth}};
    auto pod = pods.begin();
    auto node = nodes.begin();
    while (state.at < until) {
        for (; pod != pods.end() && pod->at() <= state.at; ++pod)
            pod->applyTo(state);
        for (; node != nodes.end() && std::get<0>(*node) <= state.at; ++node) {
            const auto [at, index, change] = *node;
            state.nodes += change;
            double& perHour = state.perHour[log.nodes[index].node.capacityType];
            perHour += change * bill.bill.nodes[index].perHour;
            // What is left when the last node has gone is the noise of sums.
            perHour = std::abs(perHour) < 1e-9 ? 0 : perHour;
        }
        const Millis next =
            std::min({pod == pods.end() ? never : pod->at(), node == nodes.end() ? never : std::get<0>(*node), until});
        builder.add(state, next);
        state.at = next;
    }
    return std::move(builder).points();
}

} // namespace cutlist
