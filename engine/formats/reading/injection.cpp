#include "formats/reading/injection.h"

#include "core/among.h"

namespace cutlist {

bool isMeshAnnotation(std::string_view key) {
    return isAmong(key, {"sidecar.istio.io/inject", "sidecar.istio.io/proxyCPU", "sidecar.istio.io/proxyCPULimit",
                         "sidecar.istio.io/proxyMemory", "sidecar.istio.io/proxyMemoryLimit", "linkerd.io/inject",
                         "config.linkerd.io/proxy-cpu-request", "config.linkerd.io/proxy-memory-request",
                         "config.linkerd.io/proxy-cpu-limit", "config.linkerd.io/proxy-memory-limit"});
}

WebhookInput readWebhookInput(const Field& pod) {
    const Value& spec = pod.value()["spec"];
    WebhookInput input{spec[spec.find("serviceAccountName") ? "serviceAccountName" : "serviceAccount"].text()};
    for (const Value::Member& annotation : pod.value()["metadata"]["annotations"].members())
        if (isMeshAnnotation(annotation.key))
            input.annotations.emplace(annotation.key, annotation.value.text());
    input.madeInCode = spec.span.line == 0;
    std::size_t place = 0;
    for (const char* list : {"initContainers", "containers"}) {
        for (const Value& container : spec[list].items()) {
            if (const std::string& name = container["name"].text(); name == "istio-proxy")
                input.istioProxy = place;
            else if (name == "linkerd-proxy")
                input.linkerdProxy = place;
            ++place;
        }
    }
    return input;
}

} // namespace cutlist
