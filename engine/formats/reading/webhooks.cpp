#include "formats/reading/webhooks.h"

#include "core/among.h"
#include "core/quantity.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {
namespace {

using Proxies = std::vector<std::pair<Container, int>>;

/// The annotations that size a proxy.
struct SizeKeys {
    const char* resource;
    const char* request;
    const char* limit;
};
using MeshKeys = std::initializer_list<SizeKeys>;

const MeshKeys istioKeys = {{resource::cpu, "sidecar.istio.io/proxyCPU", "sidecar.istio.io/proxyCPULimit"},
                            {resource::memory, "sidecar.istio.io/proxyMemory", "sidecar.istio.io/proxyMemoryLimit"}};
const MeshKeys linkerdKeys = {
    {resource::cpu, "config.linkerd.io/proxy-cpu-request", "config.linkerd.io/proxy-cpu-limit"},
    {resource::memory, "config.linkerd.io/proxy-memory-request", "config.linkerd.io/proxy-memory-limit"}};

bool statesSize(const Labels& annotations, MeshKeys keys) {
    return std::ranges::any_of(keys, [&](const SizeKeys& key) {
        return annotations.contains(key.request) || annotations.contains(key.limit);
    });
}

void resize(Container& proxy, const Labels& annotations, MeshKeys keys) {
    for (const SizeKeys& key : keys) {
        if (const auto request = parseQuantity(key.resource, valueOf(annotations, key.request)); request >= 0)
            proxy.requests.set(key.resource, request.value_or(0));
        if (const auto limit = parseQuantity(key.resource, valueOf(annotations, key.limit)); limit >= 0) {
            proxy.limits.set(key.resource, limit.value_or(0));
            if (!proxy.requests.contains(key.resource))
                proxy.requests.set(key.resource, limit.value_or(0));
        }
    }
}

void tally(Proxies& proxies, const Container& proxy) {
    const auto known = std::ranges::find(proxies, proxy, &Proxies::value_type::first);
    if (known == proxies.end())
        proxies.emplace_back(proxy, 1);
    else
        ++known->second;
}

/// The most common; of those, the largest.
Container usualOf(const Proxies& proxies, const Container& otherwise) {
    const auto usual = std::ranges::max_element(proxies, {}, [](const auto& entry) {
        const Container& proxy = entry.first;
        return std::tuple(entry.second, proxy.requests[resource::cpu], proxy.requests[resource::memory], proxy.role);
    });
    return usual == proxies.end() ? otherwise : usual->first;
}

bool istioTakes(const PodTemplate& pod, const Labels& namespaceLabels) {
    constexpr const char* inject = "sidecar.istio.io/inject";
    const Labels& labels = pod.spec.labels;
    const std::string_view ofNamespace = valueOf(namespaceLabels, "istio-injection");
    if (valueOf(labels.contains(inject) ? labels : pod.webhooks.annotations, inject) == "false" ||
        ofNamespace == "disabled")
        return false;
    return ofNamespace == "enabled" || namespaceLabels.contains("istio.io/rev") || valueOf(labels, inject) == "true" ||
           labels.contains("istio.io/rev");
}

Container istioProxyOf(const PodTemplate& pod, const Webhooks& webhooks) {
    // Any of the annotations drops all the defaults.
    Container proxy;
    if (statesSize(pod.webhooks.annotations, istioKeys))
        resize(proxy, pod.webhooks.annotations, istioKeys);
    else
        proxy = usualOf(webhooks.istioProxies, {.requests = {{resource::cpu, 100}, {resource::memory, 128 * mebibyte}},
                                                .limits = {{resource::cpu, 2000}, {resource::memory, gibibyte}}});
    return proxy;
}

std::string say(std::string_view mesh, const Container& proxy) {
    return fmt::format("{}'s proxy, with {} of CPU and {} of memory", mesh,
                       writeQuantity(resource::cpu, proxy.requests[resource::cpu]),
                       writeQuantity(resource::memory, proxy.requests[resource::memory]));
}

} // namespace

void Webhooks::learnFrom(const PodTemplate& pod) {
    const WebhookInput& input = pod.webhooks;
    // A gateway is a proxy alone, with a size of its own.
    if (input.istioProxy && pod.admitted && pod.containers.size() > 1 && !statesSize(input.annotations, istioKeys))
        tally(istioProxies, pod.containers[*input.istioProxy]);
    if (input.linkerdProxy && !statesSize(input.annotations, linkerdKeys))
        tally(linkerdProxies, pod.containers[*input.linkerdProxy]);
}

std::vector<std::string> injectSidecars(const PodTemplate& pod, const Labels& namespaceLabels, const Webhooks& webhooks,
                                        std::vector<Container>& containers) {
    std::vector<std::string> added;
    if (pod.spec.hostNetwork || isAmong(pod.spec.ns, {"kube-system", "kube-public"}))
        return added;
    if (istioTakes(pod, namespaceLabels)) {
        const Container proxy = istioProxyOf(pod, webhooks);
        if (!pod.webhooks.istioProxy) {
            added.push_back(say("Istio", containers.emplace_back(proxy)));
        } else {
            Container& own = containers[*pod.webhooks.istioProxy];
            for (const auto& [name, amount] : proxy.requests)
                if (!own.requests.contains(name))
                    own.requests.set(name, amount);
        }
    }

    Labels annotations = pod.webhooks.annotations;
    if (const auto inherited = webhooks.meshAnnotations.find(pod.spec.ns); inherited != webhooks.meshAnnotations.end())
        annotations.insert(inherited->second.begin(), inherited->second.end());
    if (isAmong(valueOf(annotations, "linkerd.io/inject"), {"enabled", "ingress"}) && !pod.webhooks.linkerdProxy) {
        Container& proxy = containers.emplace_back(usualOf(webhooks.linkerdProxies, {}));
        resize(proxy, annotations, linkerdKeys);
        added.push_back(say("Linkerd", proxy));
    }
    return added;
}

bool selectsWindows(const PodSpec& pod) {
    return std::ranges::count(pod.nodeSelector, Requirement{label::os, Operator::In, {"windows"}}) > 0;
}

bool hasSecurityGroups(const PodTemplate& pod, const Webhooks& webhooks) {
    const auto policies = webhooks.policies.find(pod.spec.ns);
    if (policies == webhooks.policies.end())
        return false;
    const std::string& name = pod.webhooks.serviceAccount;
    const auto account = webhooks.serviceAccounts.find(pod.spec.ns + "/" + (name.empty() ? "default" : name));
    const Labels accountLabels = account == webhooks.serviceAccounts.end() ? Labels() : account->second;
    return std::ranges::any_of(policies->second, [&](const auto& entry) {
        const SecurityGroupPolicy& policy = entry.second;
        return (policy.pods.absent || policy.pods.matches(pod.spec.labels)) &&
               (policy.serviceAccounts.absent || policy.serviceAccounts.matches(accountLabels));
    });
}

} // namespace cutlist
