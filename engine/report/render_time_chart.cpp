#include "core/span.h"
#include "core/wording.h"
#include "report/renderers.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace cutlist::report {
namespace {

/// Where the plot lies within the picture.
struct PlotFrame {
    static constexpr double width = 1100;
    static constexpr double height = 190;
    static constexpr double left = 58;
    static constexpr double right = width - 30;
    static constexpr double top = 18;
    static constexpr double bottom = height - 22;

    double span = 1;
    double highest = 1;

    double x(std::int64_t at) const { return left + (right - left) * static_cast<double>(at) / span; }
    double y(double value) const { return bottom - (bottom - top) * value / highest; }
};

/// 1, 2 or 5 times a power of ten, for about four lines.
double gridStepFor(double highest, bool whole) {
    const double power = std::pow(10, std::floor(std::log10(highest / 4)));
    const double ratio = highest / 4 / power;
    return std::max(power * (ratio > 5 ? 10 : ratio > 2 ? 5 : ratio > 1 ? 2 : 1), whole ? 1 : 0.01);
}

std::string drawTimeAxis(const TimeChart& chart, const PlotFrame& frame) {
    constexpr std::int64_t mostTicks = 14;
    constexpr std::array<std::int64_t, 13> minutes{1, 2, 5, 15, 30, 60, 120, 360, 720, 1440, 4320, 10'080, 40'320};
    const auto* fitting = std::ranges::find_if(
        minutes, [&](std::int64_t one) { return chart.span / (one * millisPerMinute) < mostTicks; });
    const std::int64_t step = (fitting == minutes.end() ? minutes.back() : *fitting) * millisPerMinute;
    const std::int64_t grid = std::min(step, millisPerDay);
    const std::int64_t start = chart.start * millisPerSecond;
    std::string out;
    for (std::int64_t at = (grid - start % grid) % grid; at <= chart.span; at += step) {
        const std::tm time = fmt::gmtime(static_cast<std::time_t>((start + at) / millisPerSecond));
        const std::string words = (start + at) % millisPerDay == 0
                                      ? fmt::format("{0:%a} {1} {0:%b}", time, time.tm_mday)
                                      : fmt::format("{:%H:%M}", time);
        out += fmt::format(
            R"(<path class="grid" d="M{0:.1f} {1}V{2}"/><text x="{0:.1f}" y="{3}" text-anchor="middle">{4}</text>)",
            frame.x(at), PlotFrame::top, PlotFrame::bottom + 4, PlotFrame::height - 4, words);
    }
    return out;
}

std::string stepsPath(const TimeChart& chart, const PlotFrame& frame, const std::vector<double>& values) {
    std::string path = fmt::format("M{} {:.1f}", PlotFrame::left, frame.y(values.front()));
    for (std::size_t at = 1; at < values.size(); ++at)
        if (values[at] != values[at - 1])
            path += fmt::format("H{:.1f}V{:.1f}", frame.x(chart.times[at]), frame.y(values[at]));
    return path + fmt::format("H{}", PlotFrame::right);
}

} // namespace

std::string drawTimeChart(const TimeChart& chart, const char* (*classOf)(Tone),
                          std::string (*escaped)(std::string_view)) {
    std::vector<TimeChart::Series> drawn;
    std::vector<double> stack(chart.times.size());
    double highest = 0;
    std::string legend;
    for (TimeChart::Series series : chart.series) {
        if (std::ranges::none_of(series.values, [](double value) { return value > 0; }))
            continue;
        for (std::size_t at = 0; at < stack.size() && !series.line; ++at)
            series.values[at] = stack[at] += series.values[at];
        highest = std::max(highest, std::ranges::max(series.values));
        legend += fmt::format(R"(<span><i class="{}"></i>{}</span>)", classOf(series.tone), escaped(series.name));
        drawn.push_back(std::move(series));
    }
    if (drawn.empty())
        return {};

    const double step = gridStepFor(highest, !chart.dollars);
    const auto lines = static_cast<int>(std::ceil(highest / step));
    const PlotFrame frame{static_cast<double>(chart.span), lines * step};
    std::string out = fmt::format(
        R"(<figure><figcaption><b>{0}</b><span class="legend">{1}</span></figcaption><svg viewBox="0 0 {2} {3}" role="img" aria-label="{0}">)",
        escaped(chart.title), chart.series.size() > 1 ? legend : "", PlotFrame::width, PlotFrame::height);
    for (int line = 0; line <= lines; ++line)
        out += fmt::format(
            R"(<path class="grid" d="M{0} {1:.1f}H{2}"/><text x="{3}" y="{1:.1f}" dy="4" text-anchor="end">{4}</text>)",
            PlotFrame::left, frame.y(line * step), PlotFrame::right, PlotFrame::left - 8,
            chart.dollars ? sayMoney(line * step) : sayCount(std::llround(line * step)));
    out += drawTimeAxis(chart, frame) + "\n";
    // Each area reaches down to the axis, so the top one is drawn first. Its outline shows a peak of seconds.
    for (auto series = drawn.rbegin(); series != drawn.rend(); ++series)
        if (!series->line)
            out += fmt::format("<path class=\"area {}\" d=\"{}V{}H{}Z\"/>\n", classOf(series->tone),
                               stepsPath(chart, frame, series->values), PlotFrame::bottom, PlotFrame::left);
    for (const TimeChart::Series& series : drawn)
        if (series.line)
            out += fmt::format("<path class=\"line {}\" d=\"{}\"/>\n", classOf(series.tone),
                               stepsPath(chart, frame, series.values));
    for (std::size_t index = 0; index < chart.marks.size(); ++index)
        out += fmt::format(
            R"(<g><title>{0}</title><path class="mark" d="M{1:.1f} {2}V{3}"/><text x="{1:.1f}" y="{4}" text-anchor="middle">{5}</text></g>)",
            escaped(chart.marks[index].text), frame.x(chart.marks[index].at), PlotFrame::top - 4, PlotFrame::bottom,
            PlotFrame::top - 7, index + 1);
    return out + "</svg></figure>\n";
}

} // namespace cutlist::report
