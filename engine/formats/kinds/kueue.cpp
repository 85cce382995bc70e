#include "formats/kinds/kueue.h"

#include "core/among.h"
#include "core/suggestion.h"
#include "formats/kinds/table.h"
#include "formats/reading/selectors.h"

#include <fmt/core.h>

namespace cutlist {
namespace {

FlavorQuota readFlavorQuota(const Field& flavor, const std::vector<std::string>& covered) {
    flavor.expectKeys({"name", "resources"});
    FlavorQuota quota{flavor["name"].required().text()};
    for (const Field& entry : flavor["resources"].items()) {
        entry.expectKeys({"name", "nominalQuota", "borrowingLimit", "lendingLimit"});
        const std::string name = entry["name"].required().text();
        if (!isAmong(name, covered))
            entry["name"].fail(fmt::format("{} is not among the coveredResources", name),
                               suggestOr(name, covered, "add it there"));
        quota.nominal.set(name, entry["nominalQuota"].required().quantity(name).value());
        if (const auto limit = entry["borrowingLimit"].quantity(name))
            quota.borrowingLimit.set(name, *limit);
        if (const auto limit = entry["lendingLimit"].quantity(name))
            quota.lendingLimit.set(name, *limit);
    }
    for (const std::string& name : covered)
        if (!quota.nominal.contains(name))
            flavor.fail(fmt::format("the flavour {} has no quota of {}, which its group covers", quota.flavor, name),
                        "add it under resources, with a nominalQuota");
    return quota;
}

QuotaHolder readQuotas(const Object& object) {
    QuotaHolder holder{object.origin.id.name, object.origin};
    std::vector<std::string> covered;
    for (const Field& field : object["spec"]["resourceGroups"].items()) {
        field.expectKeys({"coveredResources", "flavors"});
        QuotaGroup group{field["coveredResources"].required().strings()};
        for (const std::string& name : group.resources) {
            if (isAmong(name, covered))
                field["coveredResources"].fail(name + " is covered twice", "keep it in one resource group");
            covered.push_back(name);
        }
        for (const Field& flavor : field["flavors"].required().items())
            group.flavors.push_back(readFlavorQuota(flavor, group.resources));
        holder.groups.push_back(std::move(group));
    }
    return holder;
}

bool hasStopPolicy(const Field& spec) {
    return spec["stopPolicy"].oneOf({"None", "Hold", "HoldAndDrain"}, "None") != "None";
}

void addNamedFlavors(const QuotaHolder& holder, Queues& queues, Findings& findings) {
    for (const QuotaGroup& group : holder.groups)
        for (const FlavorQuota& quota : group.flavors)
            if (queues.flavors.try_emplace(quota.flavor).second)
                findings.push_back(
                    {Severity::Warning, "queue-missing",
                     fmt::format("ResourceFlavor {} is not in the input, so it is taken to allow any node",
                                 quota.flavor),
                     "add it, or check its name", holder.origin.locate({"resourceGroups", quota.flavor})});
}

void refuseCohortCircles(const std::vector<QuotaHolder>& holders) {
    constexpr int deepest = 100;
    for (const QuotaHolder& holder : holders) {
        const QuotaHolder* above = &holder;
        for (int depth = 0; above->parent >= 0; ++depth) {
            above = &holders[static_cast<std::size_t>(above->parent)];
            if (depth == deepest)
                throw InputError(
                    above->origin.location,
                    fmt::format("the cohorts above {} form a circle, or are more than {} deep", above->name, deepest),
                    "remove a parentName");
        }
    }
}

} // namespace

void readClusterQueue(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.suspectKeys({"resourceGroups", "cohort", "cohortName", "queueingStrategy", "namespaceSelector", "stopPolicy",
                      "flavorFungibility"});
    KueueObjects::Holder queue{readQuotas(object), spec["cohortName"].text(spec["cohort"].text())};
    queue.quotas.strict = spec["queueingStrategy"].oneOf({"BestEffortFIFO", "StrictFIFO"}) == "StrictFIFO";
    queue.quotas.avoidsBorrowing = spec["flavorFungibility"]["whenCanBorrow"].oneOf(
                                       {"MayStopSearch", "Borrow", "TryNextFlavor"}) == "TryNextFlavor";
    if (const Field selector = spec["namespaceSelector"])
        queue.namespaces = readLabelSelector(selector);
    queue.stopped = hasStopPolicy(spec);
    reading.state<KueueObjects>().clusterQueues[object.name()] = std::move(queue);
}

void readCohort(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.suspectKeys({"resourceGroups", "parent", "parentName"});
    reading.state<KueueObjects>().cohorts[object.name()] = {readQuotas(object),
                                                            spec["parentName"].text(spec["parent"].text())};
}

void readLocalQueue(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.suspectKeys({"clusterQueue", "stopPolicy"});
    reading.state<KueueObjects>().localQueues[object.name()] = {object.origin, spec["clusterQueue"].required().text(),
                                                                hasStopPolicy(spec)};
}

void readResourceFlavor(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.suspectKeys({"nodeLabels", "nodeTaints", "tolerations"});
    reading.state<KueueObjects>().flavors[object.name()] = {
        readNodeLabels(spec["nodeLabels"]), readTaints(spec["nodeTaints"]), readTolerations(spec["tolerations"])};
}

void readWorkloadPriorityClass(const Object& object, Reading& reading) {
    reading.state<KueueObjects>().priorities[object.name()] =
        object["value"].required().integer({-Bounds().most - 1}).value();
}

Queues joinQuotas(const KueueObjects& objects, Findings& findings) {
    Queues queues{objects.flavors};
    std::vector<std::string> parents;
    std::map<std::string, int> cohorts;
    for (const auto* holders : {&objects.clusterQueues, &objects.cohorts}) {
        for (const auto& [name, holder] : *holders) {
            if (holders == &objects.cohorts)
                cohorts[name] = static_cast<int>(queues.holders.size());
            queues.holders.push_back(holder.quotas);
            parents.push_back(holder.cohort);
            addNamedFlavors(holder.quotas, queues, findings);
        }
    }
    for (std::size_t index = 0; index < parents.size(); ++index) {
        if (parents[index].empty())
            continue;
        // A cohort needs no object of its own.
        const auto [cohort, isNew] = cohorts.try_emplace(parents[index], static_cast<int>(queues.holders.size()));
        if (isNew)
            queues.holders.push_back({parents[index]});
        queues.holders[index].parent = cohort->second;
    }
    refuseCohortCircles(queues.holders);
    return queues;
}

} // namespace cutlist
