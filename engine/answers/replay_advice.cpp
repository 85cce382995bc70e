#include "answers/replay_advice.h"

#include "answers/questions.h"
#include "core/span.h"
#include "formats/editing/editing.h"
#include "formats/input/read_project.h"
#include "simulate/drift.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace cutlist {
namespace {

struct DisruptionChoice {
    std::string after;
    std::string budget; ///< Empty to keep each pool's own.
    bool onlyEmpty = false;

    std::string title() const {
        return fmt::format("{}consolidateAfter {}{}", onlyEmpty ? "WhenEmpty, " : "", after,
                           budget.empty() ? "" : ", budget " + budget);
    }
};

std::vector<DisruptionChoice> disruptionChoices() {
    std::vector<DisruptionChoice> choices;
    for (const char* budget : {"", "1", "30%"})
        for (const char* after : {"0s", "2m", "10m", "30m", "2h"})
            choices.push_back({after, budget});
    choices.push_back({"2m", "", true});
    return choices;
}

/// Budgets of 0, with a schedule or with reasons are there for a purpose, and stay.
void addBudgetEdits(const NodePool& pool, const std::string& nodes, Edits& edits) {
    const Path path{"spec", "disruption", "budgets"};
    const std::vector<Value>& written = pool.origin.written->at(path).items();
    if (pool.origin.written->at(path).isNull())
        edits.push_back({Edit::Action::Append, pool.origin.id, path, Value::map({{"nodes", nodes}})});
    for (int index = 0; index < std::ssize(written); ++index)
        if (const Value& budget = rowAt(written, index);
            budget.members().size() == 1 && !budget["nodes"].text().starts_with('0') && budget["nodes"].text() != nodes)
            edits.push_back({Edit::Action::Set, pool.origin.id, path / index / "nodes", nodes});
}

Edits disruptionEdits(const Project& project, const DisruptionChoice& choice) {
    Edits edits;
    std::set<ObjectId> seen;
    for (const NodePool& pool : project.pools) {
        const bool editable = pool.origin.written && (*pool.origin.written)["apiVersion"].text() == "karpenter.sh/v1";
        // The pools that a GPU list compiles share the text of one.
        if (!editable || pool.replicas || pool.consolidateAfter.isNever() || !seen.insert(pool.origin.id).second)
            continue;
        const Path disruption{"spec", "disruption"};
        // Karpenter's schema requires it beside any other field.
        if (pool.consolidateAfter.length() != Duration(choice.after).length() ||
            pool.origin.written->at(disruption / "consolidateAfter").isNull())
            edits.push_back({Edit::Action::Set, pool.origin.id, disruption / "consolidateAfter", choice.after});
        if (choice.onlyEmpty && pool.consolidateUnderutilized)
            edits.push_back({Edit::Action::Set, pool.origin.id, disruption / "consolidationPolicy", "WhenEmpty"});
        if (!choice.budget.empty())
            addBudgetEdits(pool, choice.budget, edits);
    }
    return edits;
}

std::vector<ReplayedSetting> settingsToTry(const Snapshot& snapshot, const AdviceOptions& options,
                                           const Control& control) {
    std::vector<ReplayedSetting> settings;
    for (const DisruptionChoice& choice : disruptionChoices())
        if (Edits edits = disruptionEdits(snapshot.project, choice); !edits.empty())
            settings.push_back({choice.title(), std::move(edits)});
    for (Suggestion& suggestion : answers::advise(snapshot, options, control).suggestions)
        settings.push_back({std::move(suggestion.title), std::move(suggestion.edits)});
    return settings;
}

Timeline editedTimeline(const Snapshot& snapshot, const Edits& edits, const TimelineOverrides& own,
                        const Control& control) {
    const Sources sources = applyEdits(snapshot.sources, edits);
    Overrides overrides = snapshot.overrides;
    overrides.timed = true;
    Project project = readProject(sources, overrides, control.quiet());
    if (project.isRunningCluster())
        project.applied = appliedOf(snapshot.project);
    return resolveTimeline(std::move(project), sources, overrides, own, control.quiet());
}

void takeMedians(const ReplayRuns& runs, Millis span, ReplayedSetting& setting) {
    const double days = inHours(span) / 24;
    setting.perMonth = std::round(spreadOf(runs, &ReplayTotals::perMonth).median * 100) / 100;
    setting.evictionsPerDay = spreadOf(runs, &ReplayTotals::evictions).median / days;
    setting.launchesPerDay = spreadOf(runs, &ReplayTotals::launches).median / days;
    setting.longestWaitSeconds = spreadOf(runs, &ReplayTotals::longestWaitSeconds).median;
    setting.unscheduledPods = spreadOf(runs, &ReplayTotals::unscheduledPods).median;
}

std::vector<ReplayedSetting> unbeatenSettings(std::vector<ReplayedSetting> tried, const ReplayedSetting& now) {
    std::ranges::stable_sort(tried, {}, [](const auto& one) { return std::pair(one.perMonth, one.evictionsPerDay); });
    std::vector<ReplayedSetting> unbeaten;
    for (ReplayedSetting& setting : tried) {
        const auto isBeatenBy = [&](const ReplayedSetting& other) {
            return other.perMonth <= setting.perMonth && other.evictionsPerDay <= setting.evictionsPerDay;
        };
        if (setting.unscheduledPods <= now.unscheduledPods && !isBeatenBy(now) &&
            std::ranges::none_of(unbeaten, isBeatenBy))
            unbeaten.push_back(std::move(setting));
    }
    return unbeaten;
}

} // namespace

ReplayAdvice adviseByReplay(const Snapshot& snapshot, const ReplayAdviceOptions& options, const Control& control) {
    ReplayAdvice advice{studyReplay(readReplay(snapshot, options.timeline, control), options.runs, control),
                        {"As it is"}};
    const Millis span = advice.study.timeline.span;
    takeMedians(advice.study.runs, span, advice.now);

    std::vector<ReplayedSetting> settings = settingsToTry(snapshot, options.planned, control);
    std::vector<Timeline> timelines;
    for (const ReplayedSetting& setting : settings)
        timelines.push_back(editedTimeline(snapshot, setting.edits, options.timeline, control));
    std::vector<Playable> all;
    for (const Timeline& timeline : timelines)
        all.push_back({&timeline, snapshot.planner.get()});
    const std::vector<ReplayRuns> played = playRuns(all, options.runs, control);
    for (std::size_t index = 0; index < settings.size(); ++index)
        takeMedians(played[index], span, settings[index]);

    advice.tried = std::ssize(settings);
    advice.settings = unbeatenSettings(std::move(settings), advice.now);
    advice.mostEvictionsPerDay = options.mostEvictionsPerDay.value_or(advice.now.evictionsPerDay);
    const auto isBearable = [&](const ReplayedSetting& one) {
        return one.evictionsPerDay <= advice.mostEvictionsPerDay;
    };
    const auto best = std::ranges::find_if(advice.settings, isBearable);
    if (best != advice.settings.end() && (!isBearable(advice.now) || best->perMonth <= advice.now.perMonth))
        advice.best = static_cast<std::size_t>(best - advice.settings.begin());
    return advice;
}

} // namespace cutlist
