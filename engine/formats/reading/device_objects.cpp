#include "formats/reading/device_objects.h"

#include "cloud/devices.h"
#include "core/text.h"
#include "formats/reading/admission.h"
#include "formats/reading/steps.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

namespace cutlist {
namespace {

/// The request and entry that an allocation names.
std::optional<DeviceAllocation::Result> resultFor(const DeviceClaim& claim, const std::string& name) {
    for (std::size_t request = 0; request < claim.requests.size(); ++request) {
        const DeviceRequest& own = claim.requests[request];
        for (std::size_t choice = 0; choice < own.choices.size(); ++choice)
            if (name == own.name || name == own.name + "/" + own.choices[choice].name)
                return DeviceAllocation::Result{request, choice};
    }
    return std::nullopt;
}

template <typename Map>
std::string remedyForMissing(const Map& known, const std::string& name) {
    std::vector<std::string> names;
    for (const auto& each : known)
        names.push_back(each.first);
    const auto near = nearest(name, names);
    return near ? fmt::format("did you mean {}?", *near) : "add it to the input";
}

} // namespace

void readDeviceReferences(const Field& spec, PodTemplate& pod) {
    using Kind = DeviceReference::Kind;
    std::set<std::string> declared;
    for (const Field& entry : spec["resourceClaims"].items()) {
        entry.expectKeys({"name", "resourceClaimName", "resourceClaimTemplateName"});
        const std::string name = entry["name"].required().text();
        const std::string claim = entry["resourceClaimName"].text();
        const std::string pattern = entry["resourceClaimTemplateName"].text();
        declared.insert(name);
        pod.deviceClaims.push_back(claim.empty() == pattern.empty() ? DeviceReference{Kind::Broken, name}
                                   : claim.empty()                  ? DeviceReference{Kind::Template, pattern}
                                                                    : DeviceReference{Kind::Shared, claim});
    }
    if (!pod.spec.claimsDevices)
        return;
    for (const char* list : {"initContainers", "containers"})
        for (const Field& container : spec[list].items())
            for (const Field& used : container["resources"]["claims"].items())
                if (const std::string name = used["name"].required().text(); declared.insert(name).second)
                    pod.deviceClaims.push_back({Kind::Broken, name});
}

DeviceObjects::Completed& DeviceObjects::complete(const Written& written) {
    Completed& result = m_completed[&written];
    if (result.claim)
        return result;
    DeviceClaim claim = written.claim;
    for (DeviceRequest& request : claim.requests) {
        for (DeviceChoice& choice : request.choices) {
            const std::string& name = choice.deviceClass;
            if (const auto stated = classes.find(name); stated != classes.end()) {
                std::ranges::copy(stated->second.selectors, std::back_inserter(choice.selectors));
                std::ranges::copy(stated->second.findings, std::back_inserter(result.findings));
            } else if (std::string selector = selectorOfDriverClass(name); !selector.empty()) {
                choice.selectors.emplace_back(std::move(selector));
                result.findings.push_back(
                    {Severity::Info, "object-missing",
                     fmt::format("DeviceClass {} is not in the input, so the one that its driver installs is assumed",
                                 name),
                     "add it to the input", choice.location});
            } else {
                result.missing = "DeviceClass " + name;
                result.findings.push_back(
                    {Severity::Warning, "device-object-missing",
                     fmt::format("DeviceClass {} is not in the input, so no pod that needs it can start", name),
                     remedyForMissing(classes, name), choice.location});
            }
        }
    }
    result.claim = std::make_shared<const DeviceClaim>(std::move(claim));
    return result;
}

std::shared_ptr<const PodDevices> DeviceObjects::resolve(const PodTemplate& pod, const Location& location,
                                                         Findings& findings) {
    using Kind = DeviceReference::Kind;
    PodDevices devices;
    for (const auto& [kind, name] : pod.deviceClaims) {
        if (kind == Kind::Broken) {
            devices.missing = "a claim or a template for " + name;
            findings.push_back(
                {Severity::Warning, "device-claim-rejected",
                 fmt::format("resourceClaims must give {} one claim or one template, or Kubernetes "
                             "rejects the pod",
                             name),
                 fmt::format("write resourceClaims: [{{name: {}, resourceClaimTemplateName: ...}}]", name), location});
            continue;
        }
        const auto& known = kind == Kind::Shared ? claims : templates;
        const std::string fullName = pod.spec.ns + "/" + name;
        const auto written = known.find(fullName);
        if (written == known.end()) {
            devices.missing = (kind == Kind::Shared ? "ResourceClaim " : "ResourceClaimTemplate ") + fullName;
            findings.push_back({Severity::Warning, "device-object-missing",
                                devices.missing + " is not in the input, so no pod that needs it can start",
                                remedyForMissing(known, fullName), location});
            continue;
        }
        Completed& completed = complete(written->second);
        std::ranges::move(std::exchange(completed.findings, {}), std::back_inserter(findings));
        if (!completed.missing.empty())
            devices.missing = completed.missing;
        if (!completed.claim->requests.empty() &&
            !(completed.claim->shared && std::ranges::count(devices.claims, completed.claim) > 0))
            devices.claims.push_back(completed.claim);
    }
    std::shared_ptr<const PodDevices>& same = m_resolved[{devices.claims, devices.missing}];
    if (!same)
        same = std::make_shared<const PodDevices>(std::move(devices));
    return same;
}

std::shared_ptr<const PublishedDevices> DeviceObjects::published() {
    if (slices.empty())
        return nullptr;
    // While a driver rewrites a pool, slices of two generations exist, and only the newer count.
    std::map<std::string, std::int64_t> newest;
    for (const auto& [name, slice] : slices)
        newest[slice.pool] = std::max(newest[slice.pool], slice.generation);
    std::erase_if(slices, [&](const auto& each) { return each.second.generation < newest[each.second.pool]; });

    DeviceAmounts counters;
    for (auto& [name, slice] : slices)
        counters.merge(slice.counters);
    PublishedDevices all;
    std::map<std::string, std::pair<PublishedDevices::OfNode*, std::size_t>> places;
    for (auto& [name, slice] : slices) {
        for (Slice::Entry& entry : slice.devices) {
            PublishedDevices::OfNode& node = all.nodes[entry.node];
            if (!places.try_emplace(slice.pool + "/" + entry.name, &node, node.set.devices.size()).second)
                continue;
            for (const auto& drawn : entry.device.counters)
                node.set.counters[drawn.first] = counters[drawn.first];
            node.set.devices.push_back(std::move(entry.device));
        }
    }

    for (const auto& [name, written] : claims) {
        std::map<PublishedDevices::OfNode*, std::vector<DeviceAllocation::Result>> byNode;
        for (const Allocated& allocated : written.allocated) {
            auto result = resultFor(written.claim, allocated.request);
            if (const auto place = places.find(allocated.device); result && place != places.end()) {
                result->device = place->second.second;
                byNode[place->second.first].push_back(*result);
            }
        }
        for (auto& [node, results] : byNode)
            node->allocations.push_back({complete(written).claim, std::move(results)});
    }
    return std::make_shared<const PublishedDevices>(std::move(all));
}

void settleDevices(Reading& reading) {
    DeviceObjects& objects = reading.state<DeviceObjects>();
    reading.state<Surroundings>().devices = &objects;
    reading.project.publishedDevices = objects.published();
}

} // namespace cutlist
