#include "report/karpenter_reports.h"

#include "analysis/checks/buffer_checks.h"
#include "answers/upgrade.h"
#include "core/text.h"
#include "core/wording.h"
#include "formats/text/yaml_writer.h"
#include "report/analysis_reports.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace cutlist::report {
namespace {

std::string sayFactValue(const KarpenterFact& fact) {
    return fact.value.isScalar() ? fact.value.text() : writeFlowYaml(fact.value);
}

Value factValue(const KarpenterFact& fact) {
    return Value::map({{"name", fact.name},
                       {"value", sayFactValue(fact)},
                       {"source", fact.source},
                       {"file", fact.location.file},
                       {"line", fact.location.line}});
}

std::string sayRelease(KarpenterVersion since) {
    return (since.patch == 0 ? KarpenterVersion{since.minor} : since).text();
}

std::int64_t podsWithRoom(const BufferRoom& room) {
    std::int64_t pods = 0;
    for (const auto& [node, count] : room.nodes)
        pods += count;
    return pods;
}

/// "-3 m5.xlarge on-demand, +3 m5.large on-demand": the largest changes, losses first.
std::string sayOfferingChanges(const RuleEffect& effect, std::string_view separator) {
    constexpr std::size_t mostNamed = 4;
    std::vector<std::pair<std::string, std::int64_t>> changes(effect.offerings.begin(), effect.offerings.end());
    std::ranges::stable_sort(changes, std::greater(), [](const auto& each) { return std::abs(each.second); });
    changes.resize(std::min(changes.size(), mostNamed));
    std::ranges::stable_sort(changes, {}, [](const auto& each) { return each.second > 0; });
    std::vector<std::string> parts;
    for (const auto& [name, count] : changes)
        parts.push_back(countChangeCell(count).text + " " + name);
    if (effect.offerings.size() > mostNamed)
        parts.push_back(sayCount(std::ssize(effect.offerings) - std::ssize(changes), "other type"));
    if (effect.driftedNodes != 0)
        parts.insert(parts.begin(), sayCount(effect.driftedNodes, "running node") + " drifted");
    if (effect.pendingPods != 0)
        parts.insert(parts.begin(), countChangeCell(effect.pendingPods).text + " pending");
    return join(parts, separator);
}

Value ruleEffectValue(const RuleEffect& effect) {
    const auto offeringValue = [](const auto& each) {
        return Value::map({{"name", each.first}, {"nodesChange", each.second}});
    };
    return Value::map({{"code", std::string(effect.rule->code)},
                       {"since", sayRelease(effect.rule->since)},
                       {"summary", std::string(effect.rule->summary)},
                       {"recorded", effect.rule->recorded},
                       {"changesAnything", effect.changesAnything()},
                       {"perMonthChange", moneyValue(effect.perMonth)},
                       {"nodesChange", effect.nodes},
                       {"pendingChange", effect.pendingPods},
                       {"driftedNodes", effect.driftedNodes},
                       {"offerings", listOf(effect.offerings, offeringValue)}});
}

} // namespace

Value toValue(const KarpenterInstall& install) {
    const KarpenterFact* version = install.versionFact();
    Value value = Value::map({{"version", install.version.text()},
                              {"source", version ? version->source : "the default"},
                              {"file", version ? version->location.file : ""},
                              {"line", version ? version->location.line : 0},
                              {"settings", Value::list()}});
    for (const KarpenterFact& fact : install.facts)
        if (&fact != version)
            value.ensure({"settings"}).append(factValue(fact));
    return value;
}

Table installTable(const KarpenterInstall& install) {
    Table table{.columns = {"Setting", "Value", "From"}};
    if (!install.versionFact())
        table.rows.push_back(
            {"version", install.version.text(), Cell("the default; the input shows none", Tone::Muted)});
    for (const KarpenterFact& fact : install.facts) {
        const Location& place = fact.location;
        const std::string line = place.line > 0 ? fmt::format(":{}", place.line) : "";
        if (!fact.usual)
            table.rows.push_back(
                {fact.name, sayFactValue(fact),
                 Cell(place.file.empty() ? fact.source : fmt::format("{} ({}{})", fact.source, place.file, line),
                      Tone::Muted)});
    }
    return table;
}

Value buffersValue(const Project& project, const Plan& plan) {
    return listOf(plan.buffers, [&](const BufferRoom& room) {
        const auto nodeValue = [](const auto& each) {
            return Value::map({{"name", each.first}, {"count", each.second}});
        };
        return Value::map({{"name", project.buffers.at(room.buffer).name},
                           {"pods", podsWithRoom(room) + room.unplaced},
                           {"unplaced", room.unplaced},
                           {"cause", sayWhyShort(project, room)},
                           {"nodes", listOf(room.nodes, nodeValue)}});
    });
}

Table buffersTable(const Project& project, const Plan& plan) {
    Table table{.columns = {"CapacityBuffer", "Room for", "Short", "Nodes", "Each requests", "Sized by"},
                .mostRows = mostRowsShown};
    for (const BufferRoom& room : plan.buffers) {
        const CapacityBuffer& buffer = project.buffers.at(room.buffer);
        const bool grown = plan.options.peak && buffer.podsAtPeak != buffer.pods;
        table.rows.push_back({buffer.name, countCell(podsWithRoom(room)), pendingCell(room.unplaced),
                              countCell(std::ssize(room.nodes)), sayRequests(buffer.spec->requests),
                              Cell(grown ? "its workload's peak" : buffer.basis, Tone::Muted)});
    }
    return table;
}

Table ruleEffectsTable(const UpgradePreview& preview, std::string_view separator) {
    Table table{.columns = {preview.isDowngrade() ? "Rule that is lost" : "Rule", "Nodes", "A month", "What changes"}};
    for (const RuleEffect& effect : preview.rules)
        if (effect.changesAnything())
            table.rows.push_back({fmt::format("{} ({})", effect.rule->summary, sayRelease(effect.rule->since)),
                                  countChangeCell(effect.nodes), moneyChangeCell(effect.perMonth),
                                  sayOfferingChanges(effect, separator)});
    return table;
}

std::vector<std::string> upgradeNotes(const UpgradePreview& preview) {
    const Headline& before = preview.beforeUnconsolidated;
    const Headline& after = preview.afterUnconsolidated;
    const auto effective = std::ranges::count_if(preview.rules, &RuleEffect::changesAnything);
    const auto idle = std::ssize(preview.rules) - effective;
    std::vector<std::string> notes{fmt::format("The plan now is for {}.", preview.from.describe())};
    if (preview.rules.empty())
        notes.emplace_back("The two releases are planned with the same rules.");
    else if (effective == 0)
        notes.push_back(fmt::format("They differ in {}, with no effect here.", sayCount(idle, "rule")));
    else if (idle > 0)
        notes.push_back(fmt::format("{} of the {} that differ {} no effect here.", idle,
                                    sayCount(std::ssize(preview.rules), "rule"), idle == 1 ? "has" : "have"));
    if (effective > 1)
        notes.emplace_back("Each rule is measured on top of those above it.");
    const Comparison& atRest = preview.comparison;
    if (sayMoney(before.perMonth) != sayMoney(atRest.before.headline.perMonth) ||
        sayMoney(after.perMonth) != sayMoney(atRest.after.headline.perMonth))
        notes.push_back(fmt::format("Before consolidation, {} at {} become {} at {}.", sayCount(before.nodes, "node"),
                                    sayMoney(before.perMonth), sayCount(after.nodes, "node"),
                                    sayMoney(after.perMonth)));
    if (atRest.drift.empty() && preview.project->isRunningCluster())
        notes.emplace_back("No running node drifts.");
    return notes;
}

Report upgradeReport(const UpgradePreview& preview) {
    Report report = comparisonReport(preview.comparison);
    report.title += ", at rest after consolidation";
    Section why{"Why"};
    if (Table table = ruleEffectsTable(preview); !table.rows.empty())
        why.blocks.emplace_back(std::move(table));
    else
        why.title.clear();
    why.blocks.emplace_back(Note{join(upgradeNotes(preview), " "), Tone::Muted});
    report.sections.insert(report.sections.begin() + 1, std::move(why));
    report.json.set("upgrade",
                    Value::map({{"from", toValue(preview.from)},
                                {"to", preview.to.text()},
                                {"rules", listOf(preview.rules, ruleEffectValue)},
                                {"unconsolidated", Value::map({{"before", toValue(preview.beforeUnconsolidated)},
                                                               {"after", toValue(preview.afterUnconsolidated)}})}}));
    return report;
}

} // namespace cutlist::report
