#include "answers/upgrade.h"

#include "analysis/whatif/replay.h"
#include "catalog/store.h"
#include "core/among.h"
#include "formats/input/read_cache.h"
#include "simulate/planner.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <span>

namespace cutlist {
namespace {

/// The totals of a plan, as an effect on nothing.
RuleEffect totalsOf(const Headline& headline, std::size_t driftedNodes) {
    return {nullptr, headline.perMonth, headline.nodes, headline.pendingPods, static_cast<std::int64_t>(driftedNodes)};
}

RuleEffect effectBetween(const RuleEffect& before, const RuleEffect& after) {
    RuleEffect effect{nullptr,
                      after.perMonth - before.perMonth,
                      after.nodes - before.nodes,
                      after.pendingPods - before.pendingPods,
                      after.driftedNodes - before.driftedNodes,
                      after.offerings};
    for (const auto& [name, count] : before.offerings)
        effect.offerings[name] -= count;
    std::erase_if(effect.offerings, [](const auto& each) { return each.second == 0; });
    return effect;
}

class UpgradeStudy {
public:
    /// `cache` has read `sources` into `before`.
    UpgradeStudy(const Sources& sources, const PlanSettings& settings, ReadCache& cache,
                 std::shared_ptr<const Project> before, std::shared_ptr<const Planner> planner, const Control& control)
        : m_sources(sources), m_overrides(settings.overrides), m_options(settings.options), m_cache(cache),
          m_before(std::move(before)), m_control(control) {
        m_preview.from = *m_before->scenario.install;
        m_preview.planner = std::move(planner);
        m_options.consolidate = true;
    }

    UpgradePreview run(KarpenterVersion target) {
        const KarpenterInstall& from = m_preview.from;
        if (target == from.version)
            throw InputError(from.versionFact() ? from.versionFact()->location : Location(),
                             fmt::format("the plan is already for {}", from.describe()),
                             "name another release, or state the one that runs now with --karpenter");
        m_preview.to = target;
        m_overrides.karpenterVersion = target.text();
        const KarpenterRules wanted = rulesOf(target);
        for (const RuleChange& change : ruleChanges())
            if (wanted.*change.rule != m_before->scenario.karpenter.rules.*change.rule)
                m_preview.rules.push_back({&change});
        if (m_preview.isDowngrade())
            std::ranges::reverse(m_preview.rules);
        m_preview.project = std::make_shared<const Project>(readWithRules(m_preview.rules.size()));

        const std::vector<Contender> sides{{"Karpenter " + from.version.text(), m_before, m_preview.planner},
                                           {"Karpenter " + target.text(), m_preview.project, m_preview.planner}};
        CheckedComparisons checked = compareAndCheck(sides, 1, m_options, m_control);
        m_preview.comparison = std::move(checked.comparisons.front());
        m_preview.findings = std::move(checked.findings);
        PlanOptions unconsolidated = m_options;
        unconsolidated.consolidate = false;
        const Comparison launched = compare(sides[0], sides[1], unconsolidated, m_control);
        m_preview.beforeUnconsolidated = launched.before.headline;
        m_preview.afterUnconsolidated = launched.after.headline;
        attributeAll();
        noteShields();
        return std::move(m_preview);
    }

private:
    /// With the first so many of the rules changed.
    Project readWithRules(std::size_t count) {
        Overrides overrides = m_overrides;
        KarpenterRules& rules = overrides.karpenterRules.emplace(m_before->scenario.karpenter.rules);
        for (const RuleEffect& effect : std::span(m_preview.rules).first(count))
            rules.*effect.rule->rule = !(rules.*effect.rule->rule);
        Project project = m_cache.read(m_sources, overrides, m_control.quiet());
        project.applied = m_before->applied;
        return project;
    }

    RuleEffect totalsWithRules(std::size_t count) {
        m_control.report("Trying each rule", 0, 0);
        Project project = readWithRules(count);
        const std::size_t drifted = findDrift(*m_before, project).size();
        if (drifted > 0)
            project.applied = appliedOf(*m_before);
        const whatif::Replay result = whatif::replay(*m_preview.planner, project, m_options, m_control.quiet());
        RuleEffect totals = totalsOf(result.headline, drifted);
        for (const PlannedNode& node : result.plan.nodes)
            ++totals.offerings[offeringNameOf(node)];
        return totals;
    }

    void attributeAll() {
        const Comparison& comparison = m_preview.comparison;
        RuleEffect before = totalsOf(comparison.before.headline, 0);
        RuleEffect after = totalsOf(comparison.after.headline, findDrift(*m_before, *m_preview.project).size());
        for (const Change& change : comparison.offerings) {
            before.offerings[change.name] = change.before.nodes;
            after.offerings[change.name] = change.after.nodes;
        }
        attribute(0, m_preview.rules.size(), before, after);
    }

    /// Bisects, since few rules touch any one input and each try is a whole plan.
    void attribute(std::size_t first, std::size_t end, const RuleEffect& before, const RuleEffect& after) {
        RuleEffect effect = effectBetween(before, after);
        if (first == end || !effect.changesAnything())
            return;
        if (end - first == 1) {
            effect.rule = m_preview.rules[first].rule;
            m_preview.rules[first] = std::move(effect);
            return;
        }
        const std::size_t middle = (first + end) / 2;
        const RuleEffect between = totalsWithRules(middle);
        attribute(first, middle, before, between);
        attribute(middle, end, between, after);
    }

    void noteShields() {
        const Project& project = *m_preview.project;
        const auto waits = std::ranges::find_if(project.pools, [](const NodePool& pool) {
            return pool.consolidateAfter.length().value_or(std::chrono::seconds(0)).count() > 0;
        });
        const bool moves = std::ranges::any_of(project.pools, &NodePool::consolidateUnderutilized);
        if (waits != project.pools.end() && moves && project.scenario.karpenter.rules.consolidateAfterShields &&
            !m_before->scenario.karpenter.rules.consolidateAfterShields)
            m_preview.findings.push_back(
                {Severity::Warning, "upgrade-unplanned",
                 fmt::format("consolidation will move no pod to a node of NodePool {} within {} of a pod coming or "
                             "going there; a busy cluster keeps more nodes than these figures",
                             waits->name, waits->consolidateAfter.text()),
                 "run `cutlist replay` with each --karpenter to measure it, or shorten consolidateAfter",
                 waits->origin.locate({"consolidateAfter"})});
    }

    const Sources& m_sources;
    Overrides m_overrides;
    PlanOptions m_options;
    ReadCache& m_cache;
    std::shared_ptr<const Project> m_before;
    const Control& m_control;
    UpgradePreview m_preview;
};

} // namespace

bool RuleEffect::changesAnything() const {
    return std::abs(perMonth) >= 0.005 || pendingPods != 0 || driftedNodes != 0 || !offerings.empty();
}

Findings UpgradePreview::warningsOfRelease() const {
    Findings warnings = findings;
    std::erase_if(warnings, [](const Finding& finding) {
        return !isAmong(finding.code, {"upgrade-unplanned", "replaced-without-end", "daemon-overlooked", "buffer-short",
                                       "feature-gate-off"});
    });
    return warnings;
}

UpgradePreview previewUpgrade(const Sources& sources, const PlanSettings& settings, KarpenterVersion target,
                              const Control& control) {
    ReadCache cache;
    const auto before = std::make_shared<const Project>(cache.read(sources, settings.overrides, control));
    const auto planner = std::make_shared<const Planner>(loadCatalog(settings.catalogFolder, before->scenario));
    return UpgradeStudy(sources, settings, cache, before, planner, control).run(target);
}

UpgradePreview answers::previewUpgrade(const Snapshot& snapshot, KarpenterVersion target, const Control& control) {
    // It only borrows the project, as the study does not outlive this call.
    const std::shared_ptr<const Project> before(std::shared_ptr<void>(), &snapshot.project);
    return UpgradeStudy(snapshot.sources, {snapshot.catalogFolder, snapshot.overrides, snapshot.plan.options},
                        *snapshot.readCache, before, snapshot.planner, control)
        .run(target);
}

} // namespace cutlist
