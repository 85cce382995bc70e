#include "remote/cluster/gpu_terms.h"

#include "formats/export/objects.h"
#include "formats/text/yaml_writer.h"
#include "remote/cluster/client.h"

#include <algorithm>

namespace cutlist {
namespace {

/// Only built-in kinds: a custom one may replace its list of containers whole.
Path podSpecPath(const Value& workload) {
    const std::string kind = workload["apiVersion"].text() + " " + workload["kind"].text();
    if (kind == "apps/v1 Deployment" || kind == "apps/v1 StatefulSet")
        return {"spec", "template", "spec"};
    if (kind == "batch/v1 CronJob")
        return {"spec", "jobTemplate", "spec", "template", "spec"};
    return {};
}

/// A field that the server gives to a manager whole.
struct GpuTerm {
    std::string container; ///< Empty for a term of the pod.
    Path path;             ///< From the container, or else from the pod's spec.
    Value value;

    bool operator==(const GpuTerm&) const = default;
};

std::vector<GpuTerm> termsOf(const Value& workload) {
    const Value& spec = workload.at(podSpecPath(workload));
    std::vector<GpuTerm> terms;
    for (const Value::Member& rule : spec["affinity"]["nodeAffinity"].members())
        terms.push_back({{}, {"affinity", "nodeAffinity", rule.key}, rule.value});
    for (const char* key : {"nodeSelector", "tolerations"})
        if (!spec[key].isNull())
            terms.push_back({{}, {key}, spec[key]});
    for (const Value& container : spec["containers"].items())
        for (const char* side : {"limits", "requests"})
            for (const Value::Member& amount : container["resources"][side].members())
                if (amount.key.find('/') != std::string::npos)
                    terms.push_back({container["name"].text(), {"resources", side, amount.key}, amount.value.text()});
    return terms;
}

Value withOnly(const Value& workload, const std::vector<GpuTerm>& terms) {
    Value metadata = workload["metadata"];
    keepOnly(metadata, {"name", "namespace"});
    Value part =
        Value::map({{"apiVersion", workload["apiVersion"]}, {"kind", workload["kind"]}, {"metadata", metadata}});
    for (const GpuTerm& term : terms) {
        Value* holder = &part.ensure(podSpecPath(workload));
        if (!term.container.empty()) {
            Value& containers = holder->ensure({"containers"});
            if (containers.isNull() || containers.items().back()["name"].text() != term.container)
                containers.append(Value::map({{"name", term.container}}));
            holder = &containers.items().back();
        }
        holder->ensure(term.path) = term.value;
    }
    return part;
}

Path withFields(Path owned, const Path& fields) {
    for (const PathStep& step : fields)
        owned.emplace_back("f:" + std::get<std::string>(step));
    return owned;
}

/// Where an entry of `managedFields` has the container, or the pod's spec for no name.
Path ownedPath(const Value& workload, const std::string& container) {
    const Path spec = withFields({"fieldsV1"}, podSpecPath(workload));
    return container.empty() ? spec : spec / "f:containers" / ("k:{\"name\":" + writeJson(container, 0) + "}");
}

Path ownedPath(const Value& workload, const GpuTerm& term) {
    return withFields(ownedPath(workload, term.container), term.path);
}

bool isOurs(const Value& entry) {
    return entry["manager"].text() == ClusterClient::fieldManager && entry["operation"].text() == "Apply";
}

bool isOursAlone(const Value& live, const GpuTerm& term) {
    const Path path = ownedPath(live, term);
    return std::ranges::all_of(live["metadata"]["managedFields"].items(),
                               [&](const Value& entry) { return isOurs(entry) != entry.at(path).isNull(); }) &&
           std::ranges::any_of(live["metadata"]["managedFields"].items(), isOurs);
}

/// An empty map would claim the parent itself, so emptied parents go too.
void disown(Value& entry, Path path) {
    while (!path.empty() && entry.remove(path)) {
        path.pop_back();
        if (!entry.at(path).members().empty())
            break;
    }
}

/// The manager's entry in `entries`, which is added with no fields if need be.
Value& entryLike(const Value& model, Value& entries) {
    for (Value& entry : entries.items())
        if (std::ranges::all_of(Names{"manager", "operation", "subresource"},
                                [&](std::string_view key) { return entry[key] == model[key]; }))
            return entry;
    entries.append(model);
    entries.items().back().remove({"fieldsV1"});
    return entries.items().back();
}

} // namespace

bool takesGpuTerms(const Value& workload) {
    return !podSpecPath(workload).empty();
}

Value gpuTermsOf(const Value& workload) {
    return withOnly(workload, termsOf(workload));
}

bool haveSameDevices(const Value& one, const Value& other) {
    const Path containers = podSpecPath(one) / "containers";
    return gpuTermsOf(one).at(containers) == gpuTermsOf(other).at(containers);
}

Value termsToSend(const Value& wanted, const Value& live) {
    const std::vector<GpuTerm> present = termsOf(live);
    std::vector<GpuTerm> terms = termsOf(wanted);
    std::erase_if(
        terms, [&](const GpuTerm& term) { return std::ranges::count(present, term) > 0 && !isOursAlone(live, term); });
    // A pod requests its limit by itself. A request that we added would block the deployer's next change of the limit.
    const std::vector<GpuTerm> stated = termsOf(wanted);
    std::erase_if(terms, [&](const GpuTerm& term) {
        const GpuTerm limit{term.container, {"resources", "limits", term.path.back()}, term.value};
        return term != limit && std::ranges::count(stated, limit) > 0 &&
               std::ranges::none_of(present, [&](const GpuTerm& had) {
                   return had.container == term.container && had.path == term.path;
               });
    });
    return withOnly(wanted, terms);
}

Value termOwnersOf(const Value& live) {
    Value owners = Value::list();
    for (const GpuTerm& term : termsOf(live))
        for (const Value& entry : live["metadata"]["managedFields"].items())
            if (const Path path = ownedPath(live, term); !isOurs(entry) && !entry.at(path).isNull())
                entryLike(entry, owners).ensure(path) = entry.at(path);
    return owners;
}

Value releasedFields(const Value& live, const Value& formerOwners, Release release) {
    const Value& before = live["metadata"]["managedFields"];
    const auto found = std::ranges::find_if(before.items(), isOurs);
    if (found == before.items().end())
        return {};
    Value ours = *found;
    Value entries = before;
    for (const GpuTerm& term : termsOf(live)) {
        const Path path = ownedPath(live, term);
        if (found->at(path).isNull() || (term.container.empty() && release == Release::Devices))
            continue;
        for (const Value& owner : formerOwners.items())
            if (!owner.at(path).isNull()) {
                entryLike(owner, entries).ensure(path) = found->at(path);
                disown(ours, path);
            }
        if (!term.container.empty())
            for (const char* identity : {".", "f:name"})
                disown(ours, ownedPath(live, term.container) / identity);
    }
    entryLike(ours, entries) = ours;
    std::erase_if(entries.items(), [](const Value& entry) { return entry["fieldsV1"].isNull(); });
    return entries == before ? Value() : entries;
}

} // namespace cutlist
