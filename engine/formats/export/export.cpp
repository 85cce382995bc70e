#include "formats/export.h"

#include "analysis/checks.h"
#include "catalog/store.h"
#include "core/wording.h"
#include "formats/export/blanks.h"
#include "formats/export/clean.h"
#include "formats/export/crd_form.h"
#include "formats/export/objects.h"
#include "formats/gpu/compiled_objects.h"
#include "formats/karpenter_versions.h"
#include "formats/kinds/table.h"
#include "formats/read_project.h"
#include "formats/to_value.h"

#include <fmt/core.h>

#include <set>

namespace cutlist {
namespace {

/// Such as a pool that Karpenter would reject. A region without a catalog can still be exported.
Findings errorsIn(const Project& project, const std::string& catalogFolder) {
    Findings findings = project.findings;
    std::shared_ptr<const Catalog> catalog;
    try {
        catalog = loadCatalog(catalogFolder, project.scenario);
    } catch (const InputError& error) {
        findings.push_back({Severity::Warning, "export-unchecked",
                            "the pools are not checked: " + error.finding().message, error.finding().remedy,
                            error.finding().location});
    }
    if (catalog)
        std::ranges::move(checkProject(project, Planner(catalog)), std::back_inserter(findings));
    std::erase_if(findings, [](const Finding& finding) {
        return finding.severity != Severity::Error &&
               !isAmong(finding.code, {"export-unchecked", "duplicate-object", "patch"});
    });
    return findings;
}

/// As for planning, a kustomize patch adds nothing, and of two objects with one name the last counts.
std::vector<CompiledObject> thoseThatCount(std::vector<CompiledObject> objects, const Findings& findings) {
    std::set<std::pair<std::string, int>> patches;
    for (const Finding& finding : findings)
        if (finding.code == "patch")
            patches.emplace(finding.location.file, finding.location.line);
    std::set<std::pair<std::string, ObjectId>> seen;
    std::vector<CompiledObject> counting;
    for (auto object = objects.rbegin(); object != objects.rend(); ++object)
        if (!patches.contains({object->location.file, object->location.line}) &&
            (hasGeneratedName(object->id) ||
             seen.emplace(apiGroupOf(object->value["apiVersion"].text()), object->id).second))
            counting.push_back(std::move(*object));
    std::ranges::reverse(counting);
    return counting;
}

/// Cleans an object. Returns whether it was from a cluster.
bool clean(Value& object) {
    const bool live = isLiveObject(object);
    live ? cleanLiveObject(object) : dropServerFields(object);
    return live;
}

void addPoolsAndClasses(const std::vector<CompiledObject>& input, const Labels& answers, Export& exported) {
    std::vector<PlacedObject> placed;
    std::set<ObjectId> compiled;
    for (const CompiledObject& object : input) {
        if (!isPoolOrNodeClass(object.value))
            continue;
        placed.push_back({object.value, object.location});
        if (clean(placed.back().value))
            noteUserData(object.value, object.location, exported.findings);
        if (object.changed)
            compiled.insert(object.id);
    }
    convertToV1(placed, exported.findings);

    // The kinds of node class sort before NodePool.
    std::map<ObjectId, ExportedObject> byName;
    for (PlacedObject& object : placed) {
        conformToCrd(object.value);
        dropServerFields(object.value);
        const ObjectId id = identify(object.value, object.location.file);
        byName[id] = {id, std::move(object.value), std::move(object.location), compiled.contains(id)};
    }
    for (auto& [id, object] : byName) {
        for (Blank& blank : fillBlanks(object, answers))
            exported.blanks.push_back(std::move(blank));
        exported.objects.push_back(std::move(object));
    }
}

void flagWhatIsMissing(Export& exported) {
    for (const Blank& blank : exported.blanks)
        exported.findings.push_back(describeBlank(blank));

    std::set<ObjectId> present;
    for (const ExportedObject& object : exported.objects) {
        present.insert(object.id);
        if (object.id.kind != "NodePool")
            continue;
        const Value& reference = object.value.at({"spec", "template", "spec", "nodeClassRef"});
        const ObjectId nodeClass{reference["kind"].text(), "", reference["name"].text()};
        if (nodeClass.name.empty())
            exported.findings.push_back({Severity::Warning, "export-without-node-class",
                                         sayObject(object.id) + " names no node class, which Karpenter requires",
                                         "add spec.template.spec.nodeClassRef", object.location});
        else if (!present.contains(nodeClass))
            exported.findings.push_back(
                {Severity::Warning, "export-without-node-class",
                 fmt::format("{} uses {}, which is not in the project", sayObject(object.id), sayObject(nodeClass)),
                 "add it, unless the cluster already has it", object.location});
    }
    if (exported.objects.empty())
        exported.findings.push_back({Severity::Warning, "export-empty", "the project has no NodePool or node class",
                                     "add one, or check the paths"});
}

/// Adds every kind that planning reads, and any other that owns something, since pods are named for their owners.
void addTheRest(std::vector<CompiledObject>& input, Export& exported) {
    std::set<std::pair<std::string, std::string>> owners;
    for (const CompiledObject& object : input)
        for (const Value& owner : object.value["metadata"]["ownerReferences"].items())
            owners.emplace(owner["kind"].text(), owner["name"].text());

    std::int64_t redacted = 0;
    for (CompiledObject& object : input) {
        Value& value = object.value;
        if (isPoolOrNodeClass(value))
            continue;
        if (object.id.kind == "DstackRun") {
            value.set("name", object.id.name); // It may have been named by its file.
        } else if (findKind(value["apiVersion"].text(), object.id.kind)) {
            redacted += clean(value) || object.id.kind == "ClusterImport" ? 1 : 0;
        } else if (owners.contains({object.id.kind, object.id.name})) {
            keepOnly(value, {"apiVersion", "kind", "metadata"});
            cleanLiveObject(value);
        } else {
            continue;
        }
        exported.objects.push_back({object.id, std::move(value), object.location, object.changed});
    }
    if (redacted > 0)
        exported.findings.push_back({Severity::Warning, "export-for-planning",
                                     "workloads that came from a cluster have lost their environment, commands and "
                                     "most annotations",
                                     "plan with this export, but do not give it to kubectl"});
}

/// `planned` is the scenario with the overrides laid over it.
void writeOverrides(const Overrides& overrides, const Scenario& planned, std::vector<ExportedObject>& objects) {
    auto found = std::ranges::find(objects, planned.origin.id, &ExportedObject::id);
    if (found == objects.end())
        found = objects.insert(found, {{"Scenario", "", "exported"},
                                       Value::map({{"apiVersion", "cutlist/v1"},
                                                   {"kind", "Scenario"},
                                                   {"metadata", Value::map({{"name", "exported"}})}})});
    Value& spec = found->value.ensure({"spec"});
    if (!overrides.region.empty())
        spec.set("region", overrides.region);
    if (planned.zones.empty())
        spec.remove({"zones"});
    if (planned.reservations.empty())
        spec.remove({"reservations"});
    for (const auto& [workload, replicas] : overrides.replicas) {
        Value& stated = spec.ensure({"replicas"});
        std::erase_if(stated.members(), [name = withNamespace(workload)](const Value::Member& own) {
            return withNamespace(own.key) == name;
        });
        stated.set(workload, replicas);
    }
    for (const Unavailable& entry : overrides.unavailable)
        spec.ensure({"unavailable"}).append(toValue(entry));
}

} // namespace

Finding describeBlank(const Blank& blank) {
    return {Severity::Warning, "export-blank",
            fmt::format("{} needs {} in {}", sayObject(blank.object), blank.meaning, blank.field),
            fmt::format("fill it in (on the command line, --set {}=VALUE)", blank.name), blank.location};
}

Export exportProject(const Sources& sources, const ExportOptions& options, const Control& control) {
    const Project project = readProject(sources, options.overrides, control);
    Export exported{.findings = errorsIn(project, options.catalogFolder)};
    std::vector<CompiledObject> input = thoseThatCount(compiledObjects(sources, control), project.findings);
    addPoolsAndClasses(input, options.answers, exported);
    flagWhatIsMissing(exported);
    if (options.all) {
        addTheRest(input, exported);
        if (options.overrides != Overrides())
            writeOverrides(options.overrides, project.scenario, exported.objects);
    } else if (const auto edited = std::ranges::count_if(
                   input, [](const CompiledObject& each) { return each.changed && !isPoolOrNodeClass(each.value); })) {
        exported.findings.push_back({Severity::Info, "export-without-workloads",
                                     fmt::format("the order of the GPU lists holds only with their changes to {}",
                                                 sayCount(edited, "workload")),
                                     "include the workloads (on the command line, export --all or apply --workloads)"});
    }
    return exported;
}

} // namespace cutlist
