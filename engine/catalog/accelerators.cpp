#include "catalog/accelerators.h"

#include "catalog/devices.h"
#include "core/suggestion.h"
#include "core/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace cutlist {
namespace {

constexpr auto models = std::to_array<AcceleratorModel>({
    {"a100", "A100", "nvidia", resource::nvidiaGpu, true, "p4d p4de", 8.0},
    {"a10g", "A10G", "nvidia", resource::nvidiaGpu, true, "g5", 8.6},
    {"b200", "B200", "nvidia", resource::nvidiaGpu, true, "p6-b200", 10.0},
    {"b300", "B300", "nvidia", resource::nvidiaGpu, true, "p6-b300", 10.3},
    {"gaudi-hl-205", "Gaudi", "habana", resource::gaudi, true, "dl1"},
    {"h100", "H100", "nvidia", resource::nvidiaGpu, true, "p5", 9.0},
    {"h200", "H200", "nvidia", resource::nvidiaGpu, true, "p5e p5en", 9.0},
    {"inferentia", "Inferentia", "aws", resource::neuron, false, "inf1"},
    {"inferentia2", "Inferentia2", "aws", resource::neuron, false, "inf2"},
    {"l4", "L4", "nvidia", resource::nvidiaGpu, true, "g6 gr6", 8.9},
    {"l40s", "L40S", "nvidia", resource::nvidiaGpu, true, "g6e", 8.9},
    {"qualcomm-ai100", "Qualcomm AI100", "qualcomm", "", false, "dl2q"},
    {"radeon-pro-v520", "Radeon Pro V520", "amd", resource::amdGpu, true, "g4ad"},
    {"rtx-pro-server-6000", "RTX PRO 6000", "nvidia", resource::nvidiaGpu, true, "g7e", 12.0},
    {"t4", "T4", "nvidia", resource::nvidiaGpu, true, "g4dn", 7.5},
    {"t4g", "T4G", "nvidia", resource::nvidiaGpu, true, "g5g", 7.5},
    {"trainium", "Trainium", "aws", resource::neuron, false, "trn1 trn1n"},
    {"trainium2", "Trainium2", "aws", resource::neuron, false, "trn2 trn2u"},
    {"u30", "Xilinx U30", "xilinx", resource::xilinx, false, "vt1"},
    {"v100", "V100", "nvidia", resource::nvidiaGpu, true, "p3 p3dn", 7.0},
});

/// The GPUs whose label is not their nominal size in MiB.
struct OddMemory {
    std::int64_t label;
    double nominal;
};
constexpr auto oddMemories = std::to_array<OddMemory>(
    {{2861, 3}, {5722, 6}, {11444, 12}, {22888, 24}, {45776, 48}, {183359, 180}, {275040, 288}});

bool allowsFamily(const RequirementSet& pool, const std::string& family, const LabelKeys& keys) {
    const std::size_t digit = family.find_first_of("0123456789");
    const AllowedValues types = pool.get(label::instanceType);
    return pool.get(keys.family).has(family) && pool.get(keys.category).has(family.substr(0, digit)) &&
           pool.get(keys.generation).has(family.substr(digit, 1)) &&
           (types.complement ||
            std::ranges::any_of(types.values, [&](const std::string& type) { return type.starts_with(family + "."); }));
}

void keepLowest(std::optional<double>& lowest, double price) {
    lowest = std::min(lowest.value_or(price), price);
}

} // namespace

std::span<const AcceleratorModel> acceleratorModels() {
    return models;
}

AcceleratorModel acceleratorModel(std::string_view name) {
    if (const auto known = std::ranges::find(models, name, &AcceleratorModel::name); known != models.end())
        return *known;
    if (name.starts_with("trainium") || name.starts_with("inferentia"))
        return {name, name, "aws", resource::neuron, false};
    if (name.starts_with("mi") || name.starts_with("radeon"))
        return {name, name, "amd", resource::amdGpu};
    return {name, name, "nvidia", resource::nvidiaGpu};
}

std::string acceleratorNameOf(std::string_view written) {
    const auto squeezed = [](std::string_view text) {
        std::string letters = lowerCase(text);
        std::erase_if(letters, [](char letter) { return letter == ' ' || letter == '-'; });
        return letters;
    };
    for (const AcceleratorModel& model : models)
        if (squeezed(written) == squeezed(model.name) || squeezed(written) == squeezed(model.title))
            return std::string(model.name);
    return join(split(lowerCase(trim(written)), ' '), "-");
}

std::string_view acceleratorOf(const Labels& labels) {
    const std::string_view gpu = valueOf(labels, label::gpuName);
    return gpu.empty() ? valueOf(labels, label::acceleratorName) : gpu;
}

Term requirementsOf(const GpuChoice& choice) {
    return requirementsOf(
        choice, {.gpuName = label::gpuName, .gpuMemory = label::gpuMemory, .acceleratorName = label::acceleratorName});
}

bool isDeviceResource(std::string_view name) {
    const DeviceKind kind = deviceKindOf(name);
    return kind == DeviceKind::Whole || kind == DeviceKind::Share;
}

const Resources::Entry* deviceRequestOf(const Resources& requests) {
    const auto found = std::find_if(requests.begin(), requests.end(), [](const Resources::Entry& entry) {
        return entry.second > 0 && isDeviceResource(entry.first);
    });
    return found == requests.end() ? nullptr : &*found;
}

bool wantsDevices(const PodSpec& pod) {
    return pod.devices || deviceRequestOf(pod.requests);
}

std::vector<bool> setsWantingDevices(const Workload& workload) {
    std::vector<bool> wanting;
    for (const PodSet& set : workload.sets)
        wanting.push_back(wantsDevices(*set.spec));
    if (std::ranges::count(wanting, true) == 0)
        wanting.flip();
    return wanting;
}

double nominalGpuMemory(std::int64_t labelMebibytes) {
    const auto odd = std::ranges::find(oddMemories, labelMebibytes, &OddMemory::label);
    return odd != oddMemories.end() ? odd->nominal : static_cast<double>(labelMebibytes) / 1024;
}

Term gpuMemoryRequirements(std::optional<double> least, std::optional<double> most, const LabelKeys& keys) {
    Term term;
    if (least && *least > 0) {
        auto lowest = static_cast<std::int64_t>(std::ceil(*least * 1024));
        for (const OddMemory& odd : oddMemories)
            if (odd.nominal >= *least)
                lowest = std::min(lowest, odd.label);
        term.push_back({keys.gpuMemory, Operator::Gt, {std::to_string(lowest - 1)}});
    }
    if (most) {
        auto tooLarge = static_cast<std::int64_t>(*most * 1024) + 1;
        for (const OddMemory& odd : oddMemories)
            if (odd.nominal > *most)
                tooLarge = std::min(tooLarge, odd.label);
        term.push_back({keys.gpuMemory, Operator::Lt, {std::to_string(tooLarge)}});
    }
    return term;
}

bool namesAccelerator(const Requirement& rule, const LabelKeys& keys) {
    return rule.op == Operator::In && (rule.key == keys.gpuName || rule.key == keys.acceleratorName);
}

bool namesAccelerator(const Term& term, const LabelKeys& keys) {
    return std::ranges::any_of(term, [&](const Requirement& rule) { return namesAccelerator(rule, keys); });
}

Term requirementsOf(const GpuChoice& choice, const LabelKeys& keys) {
    Term term = gpuMemoryRequirements(static_cast<double>(choice.minMemory), std::nullopt, keys);
    term.insert(term.begin(),
                {acceleratorModel(choice.gpu).gpu ? keys.gpuName : keys.acceleratorName, Operator::In, {choice.gpu}});
    if (choice.capacityType)
        term.push_back({label::capacityType, Operator::In, {std::string(toString(*choice.capacityType))}});
    return term;
}

std::string describe(const GpuChoice& choice) {
    std::string text(acceleratorModel(choice.gpu).title);
    if (choice.minMemory > 0)
        text += fmt::format(" {} GiB", choice.minMemory);
    if (choice.capacityType)
        text.append(" ").append(toString(*choice.capacityType));
    return text;
}

bool typeMeets(const OfferedType& offered, const Term& term) {
    return std::ranges::all_of(term, [&](const Requirement& rule) {
        if (satisfies(offered.type->labels, rule))
            return true;
        if (offered.type->labels.contains(rule.key))
            return false;
        const auto other = std::ranges::find(offered.otherLabels, rule.key, &Requirement::key);
        return other == offered.otherLabels.end() || other->op == Operator::In;
    });
}

bool mayOffer(const Term& poolRequirements, std::string_view accelerator, const LabelKeys& keys) {
    const RequirementSet pool(poolRequirements);
    const AcceleratorModel model = acceleratorModel(accelerator);
    const AllowedValues otherKind = pool.get(model.gpu ? keys.acceleratorName : keys.gpuName);
    if (!pool.get(model.gpu ? keys.gpuName : keys.acceleratorName).has(accelerator) ||
        (!otherKind.complement && !otherKind.isEmpty()) || (model.gpu && pool.get(keys.gpuCount).isEmpty()))
        return false;
    if (model.families.empty())
        return true;
    const AllowedValues makers = pool.get(keys.gpuManufacturer);
    return (model.gpu ? makers.has(model.manufacturer) : makers.complement || makers.isEmpty()) &&
           std::ranges::any_of(split(model.families, ' '),
                               [&](const std::string& family) { return allowsFamily(pool, family, keys); });
}

std::vector<AcceleratorOnOffer> listAccelerators(const TypeList& types) {
    std::map<std::pair<std::string, double>, AcceleratorOnOffer> found;
    for (const OfferedType& offered : types.types) {
        const Accelerator& accelerator = offered.type->accelerator();
        const auto devices = static_cast<double>(accelerator.count);
        if (devices == 0 || offered.offerings.empty())
            continue;
        const std::string& name = accelerator.name;
        const double memory = nominalGpuMemory(offered.type->gpu.memoryMib);
        AcceleratorOnOffer& entry = found.try_emplace({name, memory}, AcceleratorOnOffer{name, memory}).first->second;
        for (const Offering& offering : offered.offerings) {
            const Market& market = types.markets[static_cast<std::size_t>(offering.market)];
            keepLowest(market.capacityType == CapacityType::Spot ? entry.spot : entry.onDemand,
                       offering.listPrice / devices);
            if (std::ranges::count(entry.zones, market.zone) == 0)
                entry.zones.insert(std::ranges::upper_bound(entry.zones, market.zone), market.zone);
        }
    }
    std::vector<AcceleratorOnOffer> result;
    for (auto& [key, entry] : found)
        result.push_back(std::move(entry));
    return result;
}

std::string suggestAccelerator(std::string_view name, const std::vector<AcceleratorOnOffer>& offered) {
    std::vector<std::string> names;
    for (const AcceleratorOnOffer& one : offered)
        if (names.empty() || names.back() != one.name)
            names.push_back(one.name);
    // "a10" is as near to "a100" as to "a10g", but a trailing letter marks a variant, and a digit another model.
    const auto variant = std::ranges::find_if(names, [&](const std::string& known) {
        return known.size() == name.size() + 1 && known.starts_with(name) && known.back() >= 'a';
    });
    const auto within = std::ranges::find_if(
        names, [&](const std::string& known) { return std::ranges::count(split(name, '-'), known) > 0; });
    const auto near = variant != names.end() ? *variant : within != names.end() ? *within : nearest(name, names);
    if (near)
        return didYouMean(*near);
    return names.empty() ? "this region's catalog has no accelerators" : "use one of " + join(names, ", ");
}

bool isAcceleratorName(std::string_view name, const std::vector<AcceleratorOnOffer>& offered) {
    return std::ranges::count(models, name, &AcceleratorModel::name) > 0 ||
           std::ranges::count(offered, name, &AcceleratorOnOffer::name) > 0;
}

} // namespace cutlist
