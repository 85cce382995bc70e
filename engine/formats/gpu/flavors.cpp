#include "formats/gpu/flavors.h"

#include "catalog/accelerators.h"
#include "cloud/cloud.h"
#include "core/text.h"
#include "formats/gpu/compiled_objects.h"
#include "formats/gpu/pod_parts.h"
#include "formats/gpu/starter.h"
#include "formats/input/read_project.h"
#include "formats/reading/selectors.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {
namespace {

constexpr std::size_t mostFlavors = 8;

/// By its name label, its instance type's family, a word of NVIDIA's product label, or else its own name.
std::string acceleratorOf(const Flavor& flavor) {
    const LabelKeys& keys = defaultCloud().keys();
    for (const char* key : {keys.gpuName, keys.acceleratorName})
        if (const std::string_view named = valueOf(flavor.nodeSelector, key); !named.empty())
            return std::string(named);
    const std::string type(valueOf(flavor.nodeSelector, label::instanceType));
    const std::string family =
        type.empty() ? std::string(valueOf(flavor.nodeSelector, keys.family)) : split(type, '.')[0];
    const auto words =
        split(lowerCase(std::string(valueOf(flavor.nodeSelector, "nvidia.com/gpu.product")) + "-" + flavor.name), '-');
    for (const AcceleratorModel& model : acceleratorModels())
        if (std::ranges::count(split(model.families, ' '), family) > 0)
            return std::string(model.name);
    for (const std::string& word : words)
        if (isAcceleratorName(word, {}))
            return word;
    return {};
}

Value choiceFor(const Flavor& flavor, const std::string& accelerator, Findings& findings) {
    Value choice = Value::map({{"gpu", accelerator}});
    for (const auto& [key, value] : flavor.nodeSelector) {
        if (key == label::capacityType)
            choice.set("capacityType", value);
        else if (const auto memory = parseInteger(value); memory && key == defaultCloud().keys().gpuMemory)
            choice.set("minMemory", fmt::format("{}Gi", static_cast<int>(nominalGpuMemory(*memory))));
        else if (key != defaultCloud().keys().gpuName && key != defaultCloud().keys().acceleratorName)
            findings.push_back({Severity::Warning, "selector-not-converted",
                                fmt::format("flavour {} becomes any {}: a choice cannot select {}={}", flavor.name,
                                            accelerator, key, value),
                                "if it matters, put it in the workload's nodeSelector", flavor.location});
    }
    if (const Resources::Entry* devices = deviceRequestOf(flavor.limits))
        choice.set("count", devices->second);
    return choice;
}

Value flavorFor(const GpuChoice& choice, const Resources::Entry* request, Findings& findings) {
    const AcceleratorModel model = acceleratorModel(choice.gpu);
    Labels selector;
    for (const Requirement& requirement : requirementsOf(choice, defaultCloud().keys()))
        if (requirement.op == Operator::In)
            selector[requirement.key] = requirement.values.front();
    if (choice.minMemory > 0) {
        const Term bound =
            gpuMemoryRequirements(static_cast<double>(choice.minMemory), std::nullopt, defaultCloud().keys());
        selector[defaultCloud().keys().gpuMemory] = std::to_string(*parseInteger(bound.front().values.front()) + 1);
        findings.push_back(
            {Severity::Warning, "selector-not-converted",
             fmt::format("a flavour cannot say \"at least\": this one asks for exactly {} GiB", choice.minMemory),
             "check that such a GPU exists, with cutlist types --gpu", choice.location});
    }
    Value flavor = Value::map({{"name", join(split(lowerCase(describe(choice)), ' '), "-")}});
    if (!model.resource.empty())
        flavor.ensure({"limits", std::string(model.resource)}) = choice.count > 0 ? choice.count
                                                                 : request        ? request->second
                                                                                  : 1;
    flavor.set("nodeSelector", toValue(selector));
    return flavor;
}

} // namespace

std::vector<Flavor> readFlavors(const Field& model) {
    const Field list = model["spec"]["inferenceConfig"]["flavors"];
    std::vector<Flavor> flavors;
    for (const Field& item : list.items()) {
        item.suspectKeys({"name", "limits", "nodeSelector", "params"});
        flavors.push_back({item["name"].required().text(), item["limits"].resources(),
                           readNodeLabels(item["nodeSelector"]), item.location()});
    }
    if (flavors.size() > mostFlavors)
        list.fail(fmt::format("llmaz takes at most {} flavours", mostFlavors), "remove the least wanted");
    return flavors;
}

std::pair<std::string, std::vector<std::string>> readModelClaim(const Field& spec) {
    const Field one = spec["modelClaim"];
    const Field many = spec["modelClaims"];
    if (static_cast<bool>(one) == static_cast<bool>(many))
        (many ? many : spec)
            .fail("llmaz needs exactly one of modelClaim and modelClaims", "name the model in one of them");
    if (one)
        return {one["modelName"].required().text(), one["inferenceFlavors"].strings()};
    for (const Field& model : many["models"].items())
        if (model["role"].text("main") == "main")
            return {model["name"].required().text(), many["inferenceFlavors"].strings()};
    many.fail("no model has the role main", "list one under models, with role: main");
}

Conversion flavorsToGpuLists(const Sources& sources, const Control& control) {
    Conversion result;
    const std::vector<CompiledObject> objects = compiledObjects(sources, control);
    const auto fieldOf = [&](const CompiledObject& object) {
        return Field(object.value, object.location.file, result.findings);
    };
    for (const CompiledObject& model : objects) {
        if (model.id.kind != "OpenModel")
            continue;
        std::vector<Value> choices;
        for (const Flavor& flavor : readFlavors(fieldOf(model))) {
            const std::string accelerator = acceleratorOf(flavor);
            if (accelerator.empty())
                result.findings.push_back(
                    {Severity::Warning, "flavor-not-converted",
                     fmt::format("flavour {} names no accelerator that EC2 sells, and is left out", flavor.name),
                     fmt::format("select one with {}", defaultCloud().keys().gpuName), flavor.location});
            else if (Value choice = choiceFor(flavor, accelerator, result.findings);
                     std::ranges::count(choices, choice) == 0)
                choices.push_back(std::move(choice));
        }
        Value workloads = Value::list();
        for (const CompiledObject& user : objects)
            if (user.id.kind == "Service" && user.value["apiVersion"].text().starts_with("inference.llmaz.io/") &&
                readModelClaim(fieldOf(user)["spec"]).first == model.id.name)
                workloads.append(user.id.ns + "/" + user.id.name);
        if (!choices.empty())
            result.objects.push_back(gpuListObject(model.id.name, workloads, Value::list(choices)));
    }
    return result;
}

Conversion gpuListsToFlavors(const Sources& sources, const Control& control) {
    Conversion result;
    const Project project = readProject(sources, {}, control);
    for (const auto& list : project.gpuPreferences) {
        if (list->choices.size() > mostFlavors)
            throw InputError(list->choices[mostFlavors].location,
                             fmt::format("llmaz takes at most {} flavours", mostFlavors),
                             "remove the least wanted choices");
        const Workload* user = list->workloads.empty() ? nullptr : project.findWorkload(list->workloads.front());
        const Resources::Entry* request = user ? deviceRequestOf(user->sets.back().spec->requests) : nullptr;
        Value model = Value::map({{"apiVersion", "llmaz.io/v1alpha1"},
                                  {"kind", "OpenModel"},
                                  {"metadata", Value::map({{"name", list->name}})}});
        for (const GpuChoice& choice : list->choices)
            model.ensure({"spec", "inferenceConfig", "flavors"}).append(flavorFor(choice, request, result.findings));
        result.objects.push_back(std::move(model));
        result.findings.push_back(
            {Severity::Info, "model-incomplete", fmt::format("OpenModel {} has only its flavours", list->name),
             "add its familyName and source, or copy inferenceConfig into your own model", list->origin.location});
    }
    return result;
}

} // namespace cutlist
