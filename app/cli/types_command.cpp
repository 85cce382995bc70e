#include "catalog/dstack/offers.h"
#include "inputs.h"
#include "options.h"
#include "report/types_report.h"

namespace cutlist::cli {
namespace {

Options rangeOptions() {
    return {{"--gpu", "RANGE", "Only types with such accelerators, as dstack writes it: A100,H100:40GB..:8"},
            {"--cpu", "RANGE", "Only types with so many vCPUs: 4, 2..8, ..4 or arm:8.."},
            {"--memory", "RANGE", "Only types with so much memory: 16GB.."},
            {"--as-pod", "", "Match as dstack does on Kubernetes: any type with room for a pod of the lower bounds"}};
}

std::optional<ResourceRanges> rangesOf(const Invocation& call) {
    if (!call.has("--gpu") && !call.has("--cpu") && !call.has("--memory"))
        return std::nullopt;
    ResourceRanges ranges;
    if (call.has("--gpu"))
        ranges.gpu = parseGpuRange(call.value("--gpu"));
    if (call.has("--cpu"))
        ranges.cpu = parseCpuRange(call.value("--cpu"));
    if (call.has("--memory"))
        ranges.memory = parseSizeRange(call.value("--memory"));
    return ranges;
}

TypeList matching(Invocation& call, const TypeList& all, const ResourceRanges& ranges) {
    const bool asPod = call.has("--as-pod");
    const OfferList offers = findOffers(all, ranges, asPod ? std::optional(OfferRule::PodShare) : std::nullopt);
    if (offers.types.empty())
        call.tell("note: no type in this region matches");
    else if (offers.rule == OfferRule::PodShare && !asPod)
        call.tell("note: no whole machine is within these ranges; each of these can give a pod such a share");
    TypeList list{{}, all.markets, all.wellKnownKeys};
    for (const std::size_t index : offers.types)
        list.types.push_back(all.types[index]);
    return list;
}

Exit runTypes(Invocation& call) {
    const std::optional<ResourceRanges> ranges = rangesOf(call);
    if (call.has("--as-pod") && !ranges)
        throw UsageError("--as-pod says how to match a range", "add --gpu, --cpu or --memory");
    const auto [project, planner] = readInputs(call, call.operands());
    // A node class that was skipped would leave the defaults in its place.
    Findings warnings = project.findings;
    std::erase_if(warnings, [](const Finding& finding) { return finding.severity == Severity::Info; });
    call.tell(warnings);
    const NodeClass nodeClass = project.nodeClasses.empty() ? NodeClass() : project.nodeClasses.front();
    const auto types = planner->types(project.scenario, nodeClass);
    call.print(report::typesReport(ranges ? matching(call, *types, *ranges) : *types, planner->catalog()));
    return Exit::Done;
}

} // namespace

Command typesCommand() {
    return {"types", "List instance types, as the first node class sees them; with a range, cheapest first",
            pathOperands(0), projectOptions() + rangeOptions(), runTypes};
}

} // namespace cutlist::cli
