#include "answers/ordered_claim.h"

#include "analysis/fallback/fallback_prices.h"
#include "cloud/gpu_products.h"
#include "formats/editing/object_edits.h"
#include "formats/gpu/claim_lists.h"
#include "formats/gpu/starter.h"
#include "formats/input/read_project.h"
#include "simulate/planner.h"

#include <algorithm>

namespace cutlist {
namespace {

/// `listed` with one step for each of `entries`. `gpus` says how many of its choices each entry has.
FallbackChain byEntries(FallbackChain listed, const FallbackChain& entries,
                        const std::vector<std::vector<GpuChoice>>& gpus) {
    const std::vector<FallbackStep> choices = std::move(listed.steps);
    listed.steps = {};
    auto choice = choices.begin();
    std::int64_t passed = listed.pods;
    for (std::size_t index = 0; index < gpus.size(); ++index) {
        FallbackStep& step = listed.steps.emplace_back(
            FallbackStep{.title = entries.steps[index].title,
                         .passed = passed,
                         .cause = "left out",
                         .reason = "no pool allows a GPU for it that an earlier entry lacks"});
        for (const auto end = choice + std::ssize(gpus[index]); choice != end; ++choice) {
            step.pods += choice->pods;
            step.perHour += choice->perHour;
            step.nodes.insert(step.nodes.end(), choice->nodes.begin(), choice->nodes.end());
            step.fleet += (step.fleet.empty() || choice->fleet.empty() ? "" : ", ") + choice->fleet;
            step.passed = passed = choice->passed;
            step.cause = choice->cause;
            step.reason = choice->reason;
        }
    }
    return listed;
}

} // namespace

Edits addOrderedList(const Sources& sources, const Project& project, const FallbackChain& chain) {
    const std::string& workload = project.workloads[static_cast<std::size_t>(chain.workload)].name;
    if (!chain.claimed.request || project.scenario.karpenter.deviceClaims() != DeviceClaims::Launched ||
        deviceHandlingOf(*chain.spec, project.scenario) != DeviceHandling::Allocated ||
        std::ranges::count(workloadsWithoutList(project), workload) == 0)
        return {};
    const ObjectId id = freeId(listObjects(sources), {"GPUPreference", "", chain.claimed.claim->origin.id.name});
    Value list = gpuListFor(*chain.claimed.request, project, id.name, {workload});
    return list.isNull() ? Edits() : Edits{{Edit::Action::Set, id, {}, std::move(list)}};
}

ChainOutcome underOrderedList(const Planner& planner, const Sources& sources, const Overrides& overrides,
                              const PlanOptions& options, const FallbackChain& chain, const Edits& edits,
                              const Control& control) {
    const Project project = readProject(applyEdits(sources, edits), overrides, control.quiet());
    const ChainOutcome listed = outcomeOfChain(planner, project, options, chain.workload, control);
    const auto gpus = gpuListOfEntries(*chain.claimed.request, project);
    ChainOutcome outcome{byEntries(listed.chain, chain, gpus), {}, listed.perMonth};
    std::size_t first = 0;
    for (const std::vector<GpuChoice>& own : gpus) {
        outcome.fromEachStep.push_back(
            byEntries(listed.fromEachStep[std::min(first, listed.fromEachStep.size() - 1)], chain, gpus));
        first += own.size();
    }
    return outcome;
}

} // namespace cutlist
