#include "formats/kinds/knative.h"

#include "core/quantity.h"
#include "formats/editing/to_value.h"
#include "formats/kinds/table.h"
#include "formats/reading/content.h"
#include "formats/reading/operators.h"
#include "formats/reading/pod_making.h"
#include "formats/reading/workloads.h"

#include <algorithm>

namespace cutlist {
namespace {

constexpr const char* knativeServiceLabel = "serving.knative.dev/service";

/// Knative takes each of its annotations under an older name too.
Field annotationOr(const Field& annotations, const char* name, const char* olderName) {
    return annotations[name] || !annotations[olderName] ? annotations[name] : annotations[olderName];
}

// Knative's createQueueResources.
Value queueProxyOf(const Field& pod) {
    const Field annotations = pod["metadata"]["annotations"];
    Resources requests{{resource::cpu, 25}};
    if (const auto percent = annotationOr(annotations, "queue.sidecar.serving.knative.dev/resource-percentage",
                                          "queue.sidecar.serving.knative.dev/resourcePercentage")
                                 .number(0, 100)) {
        const Resources main = pod.at({"spec", "containers", 0, "resources", "requests"}).resources();
        const auto share = [&](const char* name, std::int64_t least, std::int64_t most) {
            const auto amount = static_cast<std::int64_t>(static_cast<double>(main[name]) * *percent / 100);
            if (main[name] > 0)
                requests.set(name, std::clamp(amount, least, most));
        };
        share(resource::cpu, 25, 100);
        share(resource::memory, 50 * mebibyte, 200 * mebibyte);
    }
    for (const char* name : {resource::cpu, resource::memory, resource::storage}) {
        const std::string key = "queue.sidecar.serving.knative.dev/" + std::string(name) + "-resource-request";
        if (const auto amount = annotations[key].quantity(name))
            requests.set(name, *amount);
    }
    return Value::map({{"name", "queue-proxy"}, {"resources", Value::map({{"requests", toValue(requests)}})}});
}

} // namespace

void addKnativeParts(Value& pod, const std::string& service, const Field& place) {
    const Labels revision{{"serving.knative.dev/revision", service + "-00001"}};
    addContainer(pod, queueProxyOf(place.with(pod)));
    layOver(pod, {"metadata", "labels"}, toValue(revision));
    pod.ensure({"metadata", "labels", knativeServiceLabel}) = service;
    if (pod["spec"]["affinity"].isNull())
        keepApart(pod, revision, label::hostname, false);
}

std::int64_t servingReplicas(const Object& object, const Field& minimum, std::int64_t least) {
    if (least == 0 && !isFromCluster(object.root.value()))
        minimum.report(Severity::Info, "scales-to-zero",
                       object.name() + " may scale to zero when it is idle, and is planned with one replica",
                       "state a count under the Scenario's replicas to plan it otherwise");
    return std::max<std::int64_t>(least, 1);
}

void readKnativeService(const Object& object, Reading& reading) {
    const Field revision = object["spec"]["template"];
    if (isPatch(object.root, revision))
        throw OnlyAPatch();
    const std::string& name = object.origin.id.name;
    Value pod = Value::map({{"metadata", metadataIn(revision["metadata"])}, {"spec", podSpecIn(revision["spec"])}});
    addKnativeParts(pod, name, revision);

    const Field annotations = revision["metadata"]["annotations"];
    const Field least =
        annotationOr(annotations, "autoscaling.knative.dev/min-scale", "autoscaling.knative.dev/minScale");
    const Field most =
        annotationOr(annotations, "autoscaling.knative.dev/max-scale", "autoscaling.knative.dev/maxScale");
    PodRole role =
        madeRole(object, {}, revision, pod, {}, servingReplicas(object, least, least.count().value_or(0)), reading);
    role.set.specPath = {"spec", "template", "spec"};
    role.scales = true;
    if (most.count() > 0)
        role.most = most.count();
    addRoles(object, {std::move(role)}, reading);
    noteOperated(object, reading, {{knativeServiceLabel, name}});
}

} // namespace cutlist
