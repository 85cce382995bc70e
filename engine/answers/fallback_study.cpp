#include "answers/fallback_study.h"

#include "answers/ordered_claim.h"

#include <algorithm>

namespace cutlist {

FallbackStudy studyFallback(const Snapshot& snapshot, const std::string& workload) {
    const Project& project = snapshot.project;
    const std::vector<FallbackChain> chains = findFallbacks(project, snapshot.plan, snapshot.bill.get());
    FallbackStudy study;
    if (chains.empty())
        return study;
    for (const FallbackChain& chain : chains)
        study.workloads.push_back(project.workloads[static_cast<std::size_t>(chain.workload)].name);
    const auto named = std::ranges::find(study.workloads, workload);
    const auto chosen = named == study.workloads.end() ? 0 : static_cast<std::size_t>(named - study.workloads.begin());
    study.workload = study.workloads[chosen];
    study.outcomes.push_back({chains[chosen], {}, snapshot.bill->perMonth()});
    return study;
}

void addWhatIfs(FallbackStudy& study, const Snapshot& snapshot, const Control& control) {
    if (study.outcomes.empty())
        return;
    const Planner& planner = *snapshot.planner;
    const Plan& plan = snapshot.plan;
    const FallbackChain chain = study.outcomes.front().chain;
    study.switches = soldOutSwitches(planner, snapshot.project, plan, chain, control);
    study.outcomes.front().fromEachStep = chainsFromEachStep(planner, snapshot.project, plan.options, chain, control);
    try {
        if (chain.claimed.request)
            study.offer = addOrderedList(snapshot.sources, snapshot.project, chain);
        if (!study.offer.empty())
            study.outcomes.push_back(underOrderedList(planner, snapshot.sources, snapshot.overrides, plan.options,
                                                      chain, study.offer, control));
        if (!chain.list)
            return;
        ChainOutcome other =
            underOtherStrategy(planner, snapshot.sources, snapshot.overrides, plan.options, chain, control);
        study.inUse = chain.list->strategy == GpuPreference::Strategy::OrderedTerms ? 0 : 1;
        study.outcomes.insert(study.inUse == 0 ? study.outcomes.end() : study.outcomes.begin(), std::move(other));
    } catch (const InputError& error) {
        study.problem = error.finding().message;
    }
}

} // namespace cutlist
