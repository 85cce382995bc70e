#include "remote/cluster/impact.h"

#include "catalog/store.h"
#include "core/text.h"
#include "core/wording.h"
#include "formats/export/objects.h"
#include "formats/read_project.h"
#include "formats/yaml_writer.h"
#include "remote/cluster/client.h"
#include "remote/cluster/import.h"
#include "simulate/planner.h"

#include <fmt/core.h>

#include <set>

namespace cutlist {
namespace {

Project readText(const std::string& name, std::string text, const Control& control) {
    return readProject(Sources{{sourceFromText(name, std::move(text))}}, {}, control);
}

template <typename Item>
void replaceByName(std::vector<Item>& items, const std::vector<Item>& replacements) {
    for (const Item& replacement : replacements) {
        if (const auto same = std::ranges::find(items, replacement.name, &Item::name); same != items.end())
            *same = replacement;
        else
            items.push_back(replacement);
    }
}

template <typename Item>
bool addMissing(std::vector<Item>& items, const std::vector<Item>& candidates) {
    std::set<std::string> present;
    for (const Item& item : items)
        present.insert(item.name);
    const std::size_t count = items.size();
    std::ranges::copy_if(candidates, std::back_inserter(items),
                         [&](const Item& item) { return !present.contains(item.name); });
    return items.size() > count;
}

/// What the user knows about the account counts; their what-ifs, such as sold-out offerings, do not.
void borrowScenario(Project& cluster, const Scenario& local) {
    Scenario& scenario = cluster.scenario;
    if (cluster.nodes.empty())
        scenario.region = local.region;
    scenario.billing = local.billing;
    scenario.karpenter = local.karpenter;
    if (scenario.region == local.region) {
        scenario.zones = local.zones;
        scenario.reservations = local.reservations;
        scenario.quotas = local.quotas;
    }
}

Project withChanges(Project project, const Preview& preview, const Control& control) {
    std::vector<Value> results;
    for (const ObjectChange& change : preview.objects)
        if (isPoolOrNodeClass(change.result) && change.action != ObjectChange::Action::Unchanged)
            results.push_back(managedPart(change.result));
    if (!results.empty()) {
        const Project changed = readText("the dry run", writeYamlDocuments(results), control);
        replaceByName(project.pools, changed.pools);
        replaceByName(project.nodeClasses, changed.nodeClasses);
    }
    return project;
}

void noteOtherPools(const Project& cluster, Preview& preview) {
    std::vector<std::string> others;
    for (const NodePool& pool : cluster.pools)
        if (std::ranges::count(preview.objects, ObjectId{"NodePool", "", pool.name}, &ObjectChange::id) == 0)
            others.push_back(pool.name);
    if (!others.empty())
        preview.findings.push_back({Severity::Info, "pools-left",
                                    "the cluster's other NodePools stay as they are: " + join(others, ", "),
                                    "Cutlist never deletes a pool, since that deletes its nodes"});
}

/// Whether nodes drift depends on what the terms select in the account, which only Karpenter can tell.
void noteSelectorTerms(const Project& cluster, Preview& preview) {
    for (const ObjectChange& change : preview.objects) {
        std::vector<std::string> terms;
        for (const FieldChange& changed : change.fields)
            if (changed.field.ends_with("SelectorTerms") && isPoolOrNodeClass(change.wanted))
                terms.push_back(changed.field);
        const auto nodes = terms.empty() ? 0 : std::ranges::count_if(cluster.nodes, [&](const RunningNode& node) {
            const NodePool* pool = cluster.findPool(valueOf(node.machine->labels, label::nodePool));
            return pool && pool->nodeClass == change.id.name && pool->nodeClassKind == change.id.kind;
        });
        if (nodes > 0)
            preview.findings.push_back(
                {Severity::Warning, "selector-terms-changed",
                 fmt::format("the change to {} of {} may replace its {}, which the figures cannot foresee",
                             join(terms, " and "), sayObject(change.id), sayCount(nodes, "running node")),
                 "check that the terms still select what those nodes use"});
    }
}

void compareProjects(Project before, Preview& preview, const Project* local, const std::string& catalogFolder,
                     const Control& control) {
    noteSelectorTerms(before, preview);
    if (local) {
        borrowScenario(before, local->scenario);
        noteOtherPools(before, preview);
    }
    const auto planner = std::make_shared<const Planner>(loadCatalog(catalogFolder, before.scenario));
    const auto compareWith = [&](const Project& project) {
        control.report("Planning", 0, 0);
        return compare({"now", std::make_shared<const Project>(project), planner},
                       {"after", std::make_shared<const Project>(withChanges(project, preview, control)), planner}, {},
                       control.quiet());
    };
    preview.impact.running = compareWith(before);
    preview.impact.planner = planner;
    if (local && addMissing(before.workloads, local->workloads)) {
        addMissing(before.daemonSets, local->daemonSets);
        preview.impact.withNewWorkloads = compareWith(before);
    }
}

} // namespace

void addImpact(ClusterClient& client, Preview& preview, const Project* local, const std::string& catalogFolder,
               const Control& control) {
    const auto unknown = [&](const std::string& why, const std::string& remedy) {
        preview.findings.push_back({Severity::Warning, "impact-unknown",
                                    "the change in cost, the nodes replaced and the pending pods are unknown: " + why,
                                    remedy});
    };
    constexpr const char* askForRights = "ask for the ClusterRole cutlist-reader";
    try {
        ClusterImport imported = importCluster(client, control, {.hurried = true});
        for (const ImportedKind& kind : imported.kinds)
            if (!kind.gap.empty() && isEssential(kind))
                return unknown(kind.gap, askForRights);
        std::ranges::copy_if(imported.findings, std::back_inserter(preview.findings),
                             [](const Finding& finding) { return finding.severity != Severity::Info; });
        compareProjects(readText(preview.context, std::move(imported.text), control), preview, local, catalogFolder,
                        control);
    } catch (const InputError& error) {
        unknown(error.finding().message, error.finding().remedy);
    } catch (const RemoteError& error) {
        // A troubled cluster is where a rollback is needed most.
        unknown(error.message(),
                error.kind() == RemoteError::Kind::Forbidden ? askForRights : "preview again later, if you need them");
    }
}

} // namespace cutlist
