#include "report/cost_chart.h"

#include "core/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist::report {

BarChart costChart(const std::vector<CostRow>& rows) {
    constexpr std::size_t mostBars = 12;
    BarChart chart{
        .series = {
            {"On-demand", Tone::OnDemand}, {"Spot", Tone::Spot}, {"Reserved", Tone::Reserved}, {"Other", Tone::Muted}}};
    const auto add = [&](const std::string& name, const CostSplit& split) {
        if (split.total() >= 0.005)
            chart.bars.push_back(
                {name, {split.onDemand, split.spot, split.reserved, split.other}, sayMoney(split.total())});
    };
    const auto groups = static_cast<std::size_t>(std::ranges::count(rows, CostRow::Kind::Group, &CostRow::kind));
    CostSplit rest;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        if (index < mostBars || index >= groups) {
            add(rows[index].name, rows[index].split);
            continue;
        }
        rest.add(rows[index].split);
        if (index + 1 == groups)
            add(fmt::format("{} more", sayCount(static_cast<std::int64_t>(groups - mostBars))), rest);
    }
    return chart;
}

} // namespace cutlist::report
