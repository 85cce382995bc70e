#include "options.h"

#include "core/suggestion.h"
#include "core/text.h"
#include "core/wording.h"
#include "model/karpenter_version.h"
#include "model/project.h"
#include "model/workload.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

namespace cutlist::cli {
namespace {

std::pair<std::string, std::int64_t> parseReplicas(const std::string& text) {
    const std::vector<std::string> parts = split(text, '=');
    const auto count = parts.size() == 2 ? parseInteger(parts[1]) : std::nullopt;
    if (!count || *count < 0 || parts[0].empty())
        throw UsageError(fmt::format("cannot read --replicas \"{}\"", text), "write it as in default/web=12");
    if (*count > maxPods)
        throw UsageError(fmt::format("--replicas \"{}\" is too many", text),
                         fmt::format("a plan takes at most {}", sayCount(maxPods, "pod")));
    return {withNamespace(parts[0]), *count};
}

Unavailable parseUnavailable(const std::string& text) {
    Unavailable entry;
    const std::map<std::string, std::string*> fields{{"capacityType", &entry.capacityType},
                                                     {"gpu", &entry.gpu},
                                                     {"instanceType", &entry.instanceType},
                                                     {"reservation", &entry.reservation},
                                                     {"zone", &entry.zone}};
    std::vector<std::string> names;
    for (const auto& [name, field] : fields)
        names.push_back(name);
    for (const std::string& pair : split(text, ',')) {
        const std::vector<std::string> parts = split(pair, '=');
        if (parts.size() != 2 || trim(parts[1]).empty())
            throw UsageError(fmt::format("cannot read --unavailable \"{}\"", text),
                             "write it as in gpu=a100,capacityType=spot");
        const std::string name(trim(parts[0]));
        if (!fields.contains(name))
            throw UsageError(fmt::format("--unavailable has no field \"{}\"", name),
                             suggestOr(name, names, "use " + join(names, ", ")));
        if (!fields.at(name)->empty())
            throw UsageError(fmt::format("--unavailable \"{}\" states {} twice", text, name),
                             "give --unavailable once for each");
        *fields.at(name) = trim(parts[1]);
    }
    return Unavailable::checked(std::move(entry));
}

} // namespace

Operands pathOperands(int least) {
    return {"PATH", "A YAML or JSON file, a folder or repository, or - for standard input", least};
}

Options objectOutputOptions() {
    return {{"--output", "FORMAT", "yaml (the default), or json for one List", {}, "-o"}};
}

bool wantsJsonObjects(const Invocation& call) {
    const std::string format = call.has("--output") ? call.value("--output") : "yaml";
    if (format != "yaml" && format != "json")
        throw UsageError(
            fmt::format("the result is Kubernetes objects, not a report, so it cannot be written as \"{}\"", format),
            "use -o yaml or -o json");
    return format == "json";
}

Options catalogOptions() {
    return {{"--catalog", "DIR", "Take instance types and prices from this folder alone"}};
}

Options overrideOptions() {
    return {{"--region", "REGION", "Plan in this region, not the Scenario's"},
            {"--karpenter", "VERSION", "Plan for this release of Karpenter, such as 1.14, not the input's"},
            {.name = "--replicas", .value = "NS/NAME=N", .help = "Set a workload's replicas", .repeatable = true},
            {.name = "--unavailable",
             .value = "FIELDS",
             .help = "Treat offerings as sold out, as in gpu=a100,capacityType=spot",
             .repeatable = true},
            {"--bare", "", "Run Karpenter alone, on the input as written, and bill only instances"}};
}

Overrides overridesOf(const Invocation& call) {
    Overrides overrides{.region = call.value("--region"), .bare = call.has("--bare")};
    overrides.catalogFolder = call.value("--catalog");
    if (call.has("--karpenter"))
        overrides.karpenterVersion = checkedKarpenterVersion(call.value("--karpenter")).text();
    for (const char* option : {"--add", "--with"})
        std::ranges::move(call.values(option), std::back_inserter(overrides.laidOver));
    for (const std::string& text : call.values("--replicas")) {
        const auto [workload, count] = parseReplicas(text);
        overrides.replicas[workload] = count;
    }
    for (const std::string& text : call.values("--unavailable"))
        overrides.unavailable.push_back(parseUnavailable(text));
    return overrides;
}

Options sourceOptions() {
    return {{"--env", "NAME", "Plan this environment of a repository, by its name or its root"},
            {.name = "--set",
             .value = "NAME=VALUE",
             .help = "Fill a variable or placeholder; in an export, also a missing role, discovery tag or ami",
             .repeatable = true},
            {.name = "--exclude",
             .value = "GLOB",
             .help = "Leave out the paths of a folder that match; ** spans folders",
             .repeatable = true},
            {"--render", "", "Also fetch remote charts and bases, and run helmfile"},
            {"--chart-cache", "DIR", "Keep remote charts in this folder"},
            {"--starter-pool", "", "Add a general-purpose NodePool to the input"}};
}

InputOptions inputOptionsOf(const Invocation& call) {
    InputOptions options{.environment = call.value("--env"),
                         .exclude = call.values("--exclude"),
                         .render = call.has("--render"),
                         .chartCache = call.value("--chart-cache")};
    for (const std::string& text : call.values("--set")) {
        const std::size_t equals = text.find('=');
        // The text is not quoted back, since it may be a secret.
        if (equals == 0 || equals == std::string::npos)
            throw UsageError("--set needs a name and a value", "write it as in --set cluster_name=prod");
        options.variables[text.substr(0, equals)] = text.substr(equals + 1);
    }
    return options;
}

Options projectOptions() {
    return outputOptions() + catalogOptions() + overrideOptions() + sourceOptions();
}

Options planningOptions() {
    return {{"--consolidate", "", "Go on until consolidation has settled"},
            {"--peak", "", "Put every autoscaler at its maximum"},
            {"--arrival", "MODE", "How pending pods arrive", {"together", "one-by-one"}}};
}

PlanOptions planOptionsOf(const Invocation& call) {
    return {.consolidate = call.has("--consolidate"),
            .oneByOne = call.value("--arrival") == "one-by-one",
            .peak = call.has("--peak")};
}

} // namespace cutlist::cli
