#include "report/fallback_report.h"

#include "core/json_writer.h"
#include "core/wording.h"
#include "report/common.h"

#include <fmt/core.h>

namespace cutlist::report {
namespace {

constexpr std::size_t mostTables = 5;
constexpr std::size_t mostLines = 10;

const std::string& nameOf(const Project& project, const FallbackChain& chain) {
    return project.workloads[static_cast<std::size_t>(chain.workload)].name;
}

Table tableOf(const PricedChain& priced) {
    const FallbackChain& chain = priced.chain;
    Table table{.columns = {"Step", "Choice", "Outcome", "Nodes", "Cost"}};
    if (!priced.fromEachStep.empty())
        table.columns.emplace_back("If all above are sold out");
    for (std::size_t index = 0; index < chain.steps.size(); ++index) {
        const FallbackStep& step = chain.steps[index];
        const Tone tone = step.pods > 0 ? Tone::Plain : step.passed > 0 ? Tone::Bad : Tone::Muted;
        Row row{countCell(static_cast<std::int64_t>(index) + 1), step.title, Cell(sayOutcome(chain, step), tone),
                step.fleet, step.pods > 0 ? hourlyCell(step.perHour) : Cell()};
        if (!priced.fromEachStep.empty()) {
            const FallbackChain& then = priced.fromEachStep[index];
            const FallbackStep& reached = then.steps[index];
            const bool isNews = reached.pods != step.pods || (step.passed == 0 && step.pods == 0);
            row.emplace_back(isNews ? sayWhenReached(then, reached) : "");
        }
        table.rows.push_back(std::move(row));
    }
    if (chain.pending > 0) {
        table.rows.emplace_back(table.columns.size());
        table.rows.back()[1] = "none";
        table.rows.back()[2] = Cell(sayCount(chain.pending, "pod") + " pending", Tone::Bad);
    }
    return table;
}

Value figuresOf(const FallbackStep& step) {
    return Value::map({{"pods", step.pods},
                       {"nodes", static_cast<std::int64_t>(step.nodes.size())},
                       {"pricePerHour", figureValue(step.perHour)},
                       {"passedOver", step.passed},
                       {"reason", step.reason}});
}

} // namespace

void addFallbacks(Report& report, const Project& project, const std::vector<PricedChain>& chains) {
    const std::size_t tables = std::min(chains.size(), mostTables);
    for (std::size_t index = 0; index < tables; ++index) {
        const FallbackChain& chain = chains[index].chain;
        const std::string source =
            chain.list ? fmt::format(" (GPU list {}, {})", chain.list->name, toString(chain.list->strategy))
            : chain.claimed.request ? fmt::format(" (firstAvailable of {})", chain.claimed.claim->origin.id.name)
                                    : "";
        std::vector<Block>& blocks = report.addSection("Fallback of " + nameOf(project, chain) + source);
        blocks.emplace_back(tableOf(chains[index]));
        Bullets reasons;
        for (const FallbackStep& step : chain.steps)
            if (!step.reason.empty())
                reasons.items.push_back(step.title + ": " + step.reason);
        if (!reasons.items.empty())
            blocks.emplace_back(std::move(reasons));
    }

    Bullets rest;
    for (std::size_t index = tables; index < std::min(chains.size(), tables + mostLines); ++index)
        rest.items.push_back(nameOf(project, chains[index].chain) + ": " + describe(chains[index].chain));
    if (chains.size() > tables + mostLines)
        rest.items.push_back(fmt::format("and {} more; -o json has them all", chains.size() - tables - mostLines));
    if (!rest.items.empty())
        report.addSection("Other fallbacks").emplace_back(std::move(rest));
}

Value fallbacksValue(const Project& project, const std::vector<PricedChain>& chains) {
    Value all = Value::list();
    for (const auto& [chain, fromEachStep] : chains) {
        Value steps = Value::list();
        for (std::size_t index = 0; index < chain.steps.size(); ++index) {
            Value step = figuresOf(chain.steps[index]);
            step.members().insert(step.members().begin(), {"choice", chain.steps[index].title});
            if (!fromEachStep.empty())
                step.set("whenReached", figuresOf(fromEachStep[index].steps[index]));
            steps.append(std::move(step));
        }
        Value entry =
            Value::map({{"workload", nameOf(project, chain)},
                        {"gpuPreference", chain.list ? Value(chain.list->name) : Value()},
                        {"strategy", chain.list ? Value(std::string(toString(chain.list->strategy))) : Value()},
                        {"pods", chain.pods},
                        {"pending", chain.pending}});
        if (chain.claimed.request)
            entry.set("firstAvailable", chain.claimed.claim->origin.id.name);
        entry.set("steps", std::move(steps));
        all.append(std::move(entry));
    }
    return all;
}

} // namespace cutlist::report
