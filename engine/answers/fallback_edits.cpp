#include "answers/fallback_edits.h"

#include "analysis/fallback/fallback_prices.h"
#include "core/text.h"
#include "formats/editing/editing.h"
#include "formats/editing/scenario_edits.h"
#include "formats/gpu/pod_parts.h"
#include "formats/input/read_project.h"
#include "simulate/planner.h"

#include <algorithm>

namespace cutlist {

Edit setStrategy(const GpuPreference& list, GpuPreference::Strategy strategy) {
    return {Edit::Action::Set, list.origin.id, {"spec", "strategy"}, std::string(toString(strategy))};
}

Edit stepsEdit(const Project& project, const FallbackChain& chain) {
    if (chain.list)
        return {Edit::Action::Set, chain.list->origin.id, {"spec", "choices"}};
    if (const DeviceClaim* claim = chain.claimed.claim) {
        Path path{"spec", "devices", "requests", static_cast<int>(chain.claimed.request - claim->requests.data()),
                  "firstAvailable"};
        if (claim->origin.id.kind == "ResourceClaimTemplate")
            path.insert(path.begin(), "spec");
        return {Edit::Action::Set, claim->origin.id, path};
    }
    const Workload& workload = project.workloads[static_cast<std::size_t>(chain.workload)];
    Edit edit{Edit::Action::Set, workload.origin.id,
              std::ranges::find(workload.sets, chain.spec, &PodSet::spec)->specPath};
    if (!edit.path.empty())
        std::ranges::copy(requiredTermsPath(), std::back_inserter(edit.path));
    return edit;
}

Value withItemMoved(Value list, std::size_t from, std::size_t to) {
    std::vector<Value>& items = list.items();
    if (std::max(from, to) >= items.size())
        return list;
    Value moved = std::move(items[from]);
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(from));
    items.insert(items.begin() + static_cast<std::ptrdiff_t>(to), std::move(moved));
    return list;
}

Sources withSoldOut(const Sources& sources, const std::string& region, const std::vector<Unavailable>& entries,
                    bool soldOut) {
    const std::vector<ObjectEntry> objects = listObjects(sources);
    auto [id, edits] = ensureScenario(objects, region);
    const auto scenario = std::ranges::find(objects.rbegin(), objects.rend(), id, &ObjectEntry::id);
    const bool exists = scenario != objects.rend();
    if (!exists && !soldOut)
        return sources;
    const Path path{"spec", "unavailable"};
    std::vector<Value> items = exists ? loadObject(sources, *scenario).at(path).items() : std::vector<Value>();
    for (const Unavailable& entry : entries) {
        std::erase_if(items, [written = toValue(entry)](Value item) {
            if (item.find("gpu"))
                item.set("gpu", lowerCase(item["gpu"].text()));
            return item == written;
        });
        if (soldOut)
            items.push_back(toValue(entry));
    }
    edits.push_back({items.empty() ? Edit::Action::Remove : Edit::Action::Set, id, path, Value::list(items)});
    return applyEdits(sources, edits);
}

ChainOutcome outcomeOfChain(const Planner& planner, const Project& project, const PlanOptions& options, int workload,
                            const Control& control) {
    const Plan plan = planner.plan(project, options, control.quiet());
    const Bill bill = billOf(project, plan, planner.catalog());
    const std::vector<FallbackChain> chains = findFallbacks(project, plan, &bill);
    const FallbackChain& same = *std::ranges::find(chains, workload, &FallbackChain::workload);
    return {same, chainsFromEachStep(planner, project, options, same, control), bill.perMonth()};
}

ChainOutcome underOtherStrategy(const Planner& planner, const Sources& sources, const Overrides& overrides,
                                const PlanOptions& options, const FallbackChain& chain, const Control& control) {
    using enum GpuPreference::Strategy;
    const Edit edit = setStrategy(*chain.list, chain.list->strategy == OrderedTerms ? WeightedNodePools : OrderedTerms);
    const Project project = readProject(applyEdits(sources, {edit}), overrides, control.quiet());
    return outcomeOfChain(planner, project, options, chain.workload, control);
}

} // namespace cutlist
