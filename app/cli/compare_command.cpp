#include "formats/variants.h"
#include "inputs.h"
#include "options.h"
#include "report/analysis_reports.h"

#include <algorithm>

namespace cutlist::cli {
namespace {

std::vector<std::string> withShared(const Invocation& call, std::vector<std::string> paths) {
    for (std::string& path : call.values("--with"))
        paths.push_back(std::move(path));
    return paths;
}

Contender contenderOf(std::string name, const Inputs& inputs) {
    return {std::move(name), std::make_shared<const Project>(inputs.project), inputs.planner};
}

Exit compareTwo(Invocation& call, const Gates& gates) {
    const std::vector<std::string>& paths = call.operands();
    if (paths.size() != 2)
        throw UsageError("compare needs two paths, BEFORE and AFTER",
                         "add what both have with --with, or compare one project's variants with --variants");
    if (std::ranges::count(call.values("--with"), "-") > 0 || (paths[0] == "-" && paths[1] == "-"))
        throw UsageError("standard input can be read for only one side", "save it to a file first");
    const Inputs before = readInputs(call, withShared(call, {paths[0]}));
    const Inputs after = readInputs(call, withShared(call, {paths[1]}));
    const Comparison comparison =
        compare(contenderOf(paths[0], before), contenderOf(paths[1], after), planOptionsOf(call), call.control());
    present(call, after, after.plan(call), report::comparisonReport(comparison));
    return gates.judge(comparison.after.headline.pendingPods, comparison.after.headline.perMonth, paths[1]);
}

Exit compareAsVariants(Invocation& call, const Gates& gates) {
    std::vector<Variant> regions;
    for (const std::string& region : call.values("--in"))
        regions.push_back({region, {.region = region}});
    const std::vector<Contender> contenders =
        readVariants(openInputs(call, withShared(call, call.operands())), overridesOf(call), call.value("--catalog"),
                     regions, call.control());
    if (contenders.size() < 2)
        throw UsageError("the project has no variants", "add spec.variants to its Scenario, or name regions with --in");
    const std::vector<Comparison> comparisons = compareVariants(contenders, planOptionsOf(call), call.control());
    const Inputs project{*contenders.front().project, contenders.front().planner};
    present(call, project, project.plan(call), report::variantsReport(comparisons));

    const Headline& base = comparisons.front().before.headline;
    Exit exit = gates.judge(base.pendingPods, base.perMonth);
    for (const Comparison& each : comparisons)
        exit = std::max(exit, gates.judge(each.after.headline.pendingPods, each.after.headline.perMonth,
                                          "the variant " + each.after.name));
    return exit;
}

Exit runCompare(Invocation& call) {
    const Gates gates(call);
    return call.has("--variants") || call.has("--in") ? compareAsVariants(call, gates) : compareTwo(call, gates);
}

} // namespace

Command compareCommand() {
    const Options sides{{.name = "--with",
                         .value = "PATH",
                         .help = "Add this to both sides, such as a cluster dump",
                         .repeatable = true},
                        {"--variants", "", "Take the paths as one project, and compare its Scenario's variants"},
                        {.name = "--in",
                         .value = "REGION",
                         .help = "Add a variant in this region; implies --variants",
                         .repeatable = true}};
    return {"compare",
            "Show what changes from BEFORE to AFTER in cost, nodes, pending pods and drift",
            {"PATH", "BEFORE, then AFTER: each a file or a folder"},
            sides + projectOptions() + planningOptions() + gateOptions(),
            runCompare};
}

} // namespace cutlist::cli
