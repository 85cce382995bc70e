#include "report/analysis_reports.h"

#include "core/json_writer.h"
#include "core/text.h"
#include "core/wording.h"
#include "repository/proposals.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist::report {
namespace {

std::vector<std::string> riskNames(const Suggestion& suggestion) {
    std::vector<std::string> names;
    for (const Risk risk : suggestion.risks)
        names.emplace_back(toString(risk));
    return names;
}

Value resilienceValue(const Resilience& pool) {
    return Value::map({{"nodePool", pool.pool},
                       {"typesBefore", pool.typesBefore},
                       {"typesAfter", pool.typesAfter},
                       {"zonesBefore", pool.zonesBefore},
                       {"zonesAfter", pool.zonesAfter}});
}

std::string sayResilience(const Resilience& pool) {
    const std::string after = sayCount(pool.typesAfter, "type") + " in " + sayCount(pool.zonesAfter, "zone");
    if (pool.typesBefore == 0)
        return fmt::format("The new pool {} has {}.", pool.pool, after);
    return fmt::format("Pool {} then has {}; now it has {} in {}.", pool.pool, after, sayCount(pool.typesBefore),
                       sayCount(pool.zonesBefore));
}

std::vector<Block> detailsOf(const Suggestion& suggestion, const Headline& now, const std::string& diff) {
    std::vector<Block> blocks{
        Note{fmt::format("Saves {} a month ({}): {} on {}, down from {} on {}.", sayMoney(suggestion.savingPerMonth),
                         sayShare(suggestion.savingShare), sayMoney(suggestion.headline.perMonth),
                         sayCount(suggestion.headline.nodes, "node"), sayMoney(now.perMonth), sayCount(now.nodes)),
             Tone::Good}};
    Bullets facts;
    for (const std::string& change : suggestion.changes)
        if (change != suggestion.title)
            facts.items.push_back(sentence(change));
    for (const Resilience& pool : suggestion.resilience)
        facts.items.push_back(sayResilience(pool));
    if (suggestion.headline.spotShare > now.spotShare)
        facts.items.push_back(fmt::format("Spot rises from {} to {} of the nodes.", sayShare(now.spotShare),
                                          sayShare(suggestion.headline.spotShare)));
    if (suggestion.driftedNodes > 0)
        facts.items.push_back("Karpenter replaces " + sayCount(suggestion.driftedNodes, "running node") + ".");
    for (const Risk risk : suggestion.risks)
        facts.items.push_back(fmt::format("Risk ({}): {}.", toString(risk), describe(risk)));
    blocks.insert(blocks.end(), {std::move(facts), Code{"diff", diff}});
    return blocks;
}

BarChart chartOf(const Advice& advice) {
    BarChart chart{.series = {{"Bill", Tone::OnDemand}, {"With more risk", Tone::Spot}, {"Lower bound", Tone::Muted}}};
    chart.bars.push_back({"Now", {advice.now.perMonth}, sayMoney(advice.now.perMonth)});
    for (const Suggestion& each : advice.suggestions)
        chart.bars.push_back({each.title, {each.headline.perMonth}, sayMoney(each.headline.perMonth)});
    if (advice.lowerBound)
        chart.bars.push_back({"Lower bound", {0, 0, *advice.lowerBound}, sayMoney(*advice.lowerBound)});
    for (const Suggestion& each : advice.risky)
        chart.bars.push_back({each.title, {0, each.headline.perMonth}, sayMoney(each.headline.perMonth)});
    return chart;
}

} // namespace

Report adviceReport(const Advice& advice, const Sources& sources) {
    const Suggestion* best = advice.suggestions.empty() ? nullptr : &advice.suggestions.front();
    Report report{.title = "Advice", .figures = {{sayMoney(advice.now.perMonth), "a month now"}}};
    if (best)
        report.figures.push_back({sayMoney(best->headline.perMonth),
                                  fmt::format("with suggestion 1 ({} less)", sayShare(best->savingShare)), Tone::Good});
    if (advice.lowerBound)
        report.figures.push_back({sayMoney(*advice.lowerBound), "lower bound"});
    report.json = Value::map({{"now", toValue(advice.now)},
                              {"lowerBoundPerMonth", advice.lowerBound ? moneyValue(*advice.lowerBound) : Value()},
                              {"suggestions", Value::list()},
                              {"risky", Value::list()},
                              {"notes", Value::strings(advice.notes)},
                              {"plans", advice.plans}});

    std::vector<Edits> edits;
    for (const auto* list : {&advice.suggestions, &advice.risky})
        std::ranges::transform(*list, std::back_inserter(edits), &Suggestion::edits);
    const std::vector<std::string> diffs = diffsOfEdits(sources, edits);

    Table overview{.columns = {"No.", "Suggestion", "Saves a month", "Of the bill", "Nodes", "Risk"}};
    for (const auto& [key, list] : {std::pair{"suggestions", &advice.suggestions}, {"risky", &advice.risky}}) {
        for (const Suggestion& suggestion : *list) {
            const std::int64_t number = std::ssize(overview.rows) + 1;
            const std::string& diff = diffs[overview.rows.size()];
            overview.rows.push_back({countCell(number), suggestion.title, moneyCell(suggestion.savingPerMonth),
                                     shareCell(suggestion.savingShare), countCell(suggestion.headline.nodes),
                                     suggestion.risks.empty() ? Cell("none", Tone::Muted)
                                                              : Cell(join(riskNames(suggestion), ", "), Tone::Spot)});
            report.addSection(fmt::format("{}. {}{}", number, list == &advice.risky ? "With more risk: " : "",
                                          suggestion.title)) = detailsOf(suggestion, advice.now, diff);
            report.json.ensure({key}).append(Value::map({{"number", number},
                                                         {"title", suggestion.title},
                                                         {"changes", Value::strings(suggestion.changes)},
                                                         {"risks", Value::strings(riskNames(suggestion))},
                                                         {"savingPerMonth", moneyValue(suggestion.savingPerMonth)},
                                                         {"savingShare", figureValue(suggestion.savingShare)},
                                                         {"summary", toValue(suggestion.headline)},
                                                         {"resilience", listOf(suggestion.resilience, resilienceValue)},
                                                         {"driftedNodes", suggestion.driftedNodes},
                                                         {"diff", diff}}));
        }
    }

    std::vector<Block> lead{chartOf(advice)};
    if (!best)
        lead.emplace_back(Note{"The search found no NodePool edit that saves money without more risk."});
    if (!overview.rows.empty())
        lead.emplace_back(overview);
    if (overview.rows.size() > 1)
        lead.emplace_back(Note{"These are alternatives: each is an edit of the project as it stands.", Tone::Muted});
    if (advice.lowerBound)
        lead.emplace_back(Note{"No fleet of the same risk runs these pods for less than the lower bound. It assumes "
                               "perfect packing, so it can seldom be reached.",
                               Tone::Muted});
    for (const std::string& note : advice.notes)
        lead.emplace_back(Note{note});
    report.sections.insert(report.sections.begin(), {"", std::move(lead)});
    report.records =
        asRecords(std::move(overview), {"number", "title", "savingPerMonth", "savingShare", "nodes", "risks"});
    return report;
}

} // namespace cutlist::report
