#include "formats/gpu/claim_lists.h"

#include "catalog/accelerators.h"
#include "cloud/devices.h"
#include "cloud/gpu_products.h"
#include "core/text.h"
#include "formats/gpu/starter.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace cutlist {
namespace {

/// Empty when the driver's name for the GPU is not known.
std::string selectorFor(const GpuChoice& choice) {
    std::set<std::string> names;
    for (const GpuProduct& product : gpuProducts())
        if (product.name == choice.gpu && product.whole && product.soldAsGib >= choice.minMemory)
            names.insert("'" + product.device.title() + "'");
    if (names.empty())
        return {};
    return fmt::format("device.attributes['{}'].productName {}", nvidiaDriver,
                       names.size() == 1 ? "== " + *names.begin()
                                         : "in [" + join(std::vector(names.begin(), names.end()), ", ") + "]");
}

std::int64_t gpusPerPod(const GpuPreference& list, const Project& project) {
    for (const std::string& name : list.workloads)
        for (const PodSet& set : project.findWorkload(name)->sets)
            if (const std::int64_t count = set.spec->requests[resource::nvidiaGpu]; count > 0)
                return count;
    return std::max<std::int64_t>(list.choices.front().count, 1);
}

std::vector<Value> entriesFor(const GpuPreference& list, std::int64_t usualCount, Findings& findings) {
    std::vector<Value> entries;
    std::set<std::string> selectors;
    for (GpuChoice choice : list.choices) {
        const std::string selector = selectorFor(choice);
        if (selector.empty()) {
            findings.push_back(
                {Severity::Warning, "choice-not-converted",
                 fmt::format("{} is left out: Karpenter launches no such node for a device claim", describe(choice)),
                 "keep asking for it under resources.limits", choice.location});
            continue;
        }
        // A device has no capacity type. The list, which stays, still has it.
        choice.capacityType.reset();
        if (!selectors.insert(selector).second)
            continue;
        if (entries.size() == longestFirstAvailable)
            throw InputError(choice.location,
                             fmt::format("firstAvailable takes at most {} entries", longestFirstAvailable),
                             "remove the least wanted choices");
        entries.push_back(Value::map({{"name", join(split(lowerCase(describe(choice)), ' '), "-")},
                                      {"deviceClassName", nvidiaDriver},
                                      {"count", choice.count > 0 ? choice.count : usualCount},
                                      {"selectors", Value::list({selectorValue(selector)})}}));
    }
    return entries;
}

Value claimTemplateOf(const std::string& ns, const std::string& name, std::vector<Value> entries) {
    Value request = Value::map({{"name", "gpu"}});
    if (entries.size() > 1) {
        request.set("firstAvailable", Value::list(std::move(entries)));
    } else {
        entries.front().members().erase(entries.front().members().begin());
        request.set("exactly", std::move(entries.front()));
    }
    Value object = Value::map({{"apiVersion", "resource.k8s.io/v1"},
                               {"kind", "ResourceClaimTemplate"},
                               {"metadata", Value::map({{"name", name}, {"namespace", ns}})}});
    object.ensure({"spec", "spec", "devices", "requests"}).append(std::move(request));
    return object;
}

} // namespace

Value selectorValue(const std::string& expression) {
    return Value::map({{"cel", Value::map({{"expression", expression}})}});
}

std::vector<std::string> sampleSelectors() {
    std::vector<std::string> samples{
        fmt::format("device.capacity['{}'].memory.compareTo(quantity('20Gi')) >= 0", nvidiaDriver)};
    for (const GpuProduct& product : gpuProducts())
        if (std::string selector = selectorFor({.gpu = product.name, .minMemory = product.soldAsGib});
            std::ranges::count(samples, selector) == 0)
            samples.push_back(std::move(selector));
    return samples;
}

Value gpuListFor(const DeviceRequest& request, const Project& project, const std::string& name,
                 const std::vector<std::string>& workloads) {
    Value choices = Value::list();
    for (const std::vector<GpuChoice>& gpus : gpuListOfEntries(request, project)) {
        for (const GpuChoice& gpu : gpus) {
            Value choice = Value::map({{"gpu", gpu.gpu}});
            if (gpu.minMemory > 0)
                choice.set("minMemory", fmt::format("{}Gi", gpu.minMemory));
            choices.append(std::move(choice));
        }
    }
    return choices.items().size() < 2 ? Value() : gpuListObject(name, Value::strings(workloads), std::move(choices));
}

Conversion claimsToGpuLists(const Project& project) {
    std::vector<std::pair<DeviceList, std::vector<std::string>>> lists;
    for (const std::string& name : workloadsWithoutList(project)) {
        const DeviceList own = deviceListOf(*project.findWorkload(name));
        if (!own.request)
            continue;
        auto same = std::ranges::find(lists, own.request, [](const auto& each) { return each.first.request; });
        if (same == lists.end())
            same = lists.insert(same, {own, {}});
        same->second.push_back(name);
    }
    Conversion result;
    for (const auto& [list, workloads] : lists) {
        const ObjectId& id = list.claim->origin.id;
        Value object =
            gpuListFor(*list.request, project, id.ns == "default" ? id.name : id.ns + "-" + id.name, workloads);
        if (object.isNull())
            result.findings.push_back(
                {Severity::Warning, "choice-not-converted",
                 fmt::format("{} {} is left out: its entries name fewer than two GPUs that a pool allows", id.kind,
                             id.name),
                 "widen a GPU pool, or the entries' selectors", list.claim->origin.location});
        else
            result.objects.push_back(std::move(object));
    }
    return result;
}

Conversion gpuListsToClaimTemplates(const Project& project) {
    Conversion result;
    for (const auto& list : project.gpuPreferences) {
        const std::vector<Value> entries = entriesFor(*list, gpusPerPod(*list, project), result.findings);
        if (entries.empty())
            continue;
        std::set<std::string> namespaces;
        for (const std::string& name : list->workloads)
            namespaces.emplace(project.findWorkload(name)->ns());
        if (namespaces.empty())
            namespaces.emplace("default");
        for (const std::string& ns : namespaces)
            result.objects.push_back(claimTemplateOf(ns, list->name, entries));
        result.findings.push_back(
            {Severity::Info, "claim-template-needs-list",
             fmt::format("keep GPU list {} beside the template: by itself, a claim buys the cheapest entry",
                         list->name),
             fmt::format("name the template in each pod's resourceClaims, in place of its limit of {}",
                         resource::nvidiaGpu),
             list->origin.location});
    }
    return result;
}

} // namespace cutlist
