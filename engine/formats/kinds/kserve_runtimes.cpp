#include "core/among.h"
#include "formats/kinds/kserve.h"
#include "formats/kinds/table.h"
#include "formats/reading/pod_making.h"
#include "formats/reading/pod_template.h"

#include <algorithm>

namespace cutlist {
namespace {

struct ServingRuntimes {
    /// Their specs, by namespace and name. The cluster's have no namespace.
    std::map<std::string, std::map<std::string, Value>> specs;
};

/// KServe's GetSupportingRuntimes. Empty for a runtime that is not chosen by itself for such a model.
std::optional<std::int64_t> priorityOfRuntime(const Field& runtime, const Field& model, const std::string& format,
                                              bool nodes) {
    const std::string protocol = model["protocolVersion"].text(isAmong(format, {"triton", "vLLM"}) ? "v2" : "v1");
    const std::vector<std::string> protocols = runtime["protocolVersions"].strings();
    if (runtime["disabled"].flag() || runtime["multiModel"].flag() ||
        static_cast<bool>(runtime["workerSpec"]) != nodes || (!protocols.empty() && !isAmong(protocol, protocols)))
        return std::nullopt;
    const std::string version = model["modelFormat"]["version"].text();
    for (const Field& supported : runtime["supportedModelFormats"].items())
        if (supported["autoSelect"].flag() && supported["name"].text() == format &&
            (version.empty() || supported["version"].text() == version))
            return supported["priority"].integer().value_or(0);
    return std::nullopt;
}

} // namespace

// Also ClusterServingRuntime.
void readServingRuntime(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    // It is read once here, so that its mistakes are reported at its own lines.
    priorityOfRuntime(spec, spec.with(Value()), {}, static_cast<bool>(spec["workerSpec"]));
    for (const Field& part : {spec, spec["workerSpec"]})
        readPodTemplate(part.with(Value::map({{"spec", podSpecIn(part)}})), {}, PodSource::Template);
    reading.state<ServingRuntimes>().specs[object.origin.id.ns][object.origin.id.name] = withoutLines(spec.value());
}

const Value* findServingRuntime(const Object& service, const Field& model, const std::string& format, bool nodes,
                                Reading& reading) {
    const std::string named = model["runtime"].text();
    for (const std::string& ns : {service.origin.id.ns, std::string()}) {
        const Value* best = nullptr;
        std::optional<std::int64_t> highest;
        for (const auto& [name, spec] : reading.state<ServingRuntimes>().specs[ns]) {
            if (name == named)
                return &spec;
            if (const auto priority = priorityOfRuntime(model.with(spec), model, format, nodes);
                named.empty() && priority > highest) {
                highest = priority;
                best = &spec;
            }
        }
        if (best)
            return best;
    }
    return nullptr;
}

void addModelSource(Value& pod, const std::string& uri) {
    if (uri.starts_with("pvc://")) {
        const std::string place = uri.substr(uri.find("//") + 2);
        const Value claim = Value::map({{"claimName", place.substr(0, place.find('/'))}});
        pod.ensure({"spec", "volumes"}).append(Value::map({{"name", "model"}, {"persistentVolumeClaim", claim}}));
    } else if (uri.starts_with("oci://")) {
        addContainer(pod, containerAsking("modelcar", "10m", "15Mi"));
    }
}

bool isStoppedServer(const Object& object) {
    return object["metadata"]["annotations"]["serving.kserve.io/stop"].text() == "true";
}

} // namespace cutlist
