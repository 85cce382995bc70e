#include "formats/kinds/kserve.h"

#include "core/among.h"
#include "formats/kinds/knative.h"
#include "formats/kinds/table.h"
#include "formats/reading/content.h"
#include "formats/reading/operators.h"
#include "formats/reading/pod_making.h"
#include "formats/reading/workloads.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {
namespace {

constexpr const char* inferenceServiceLabel = "serving.kserve.io/inferenceservice";
constexpr const char* modelContainer = "kserve-container";

/// The key under which a component describes its server, which older services name for the format. Null for one that
/// has only containers.
const char* serverKeyOf(const Field& component) {
    for (const char* key : {"model", "sklearn", "xgboost", "tensorflow", "pytorch", "triton", "onnx", "huggingface",
                            "pmml", "lightgbm", "paddle", "art"})
        if (component[key])
            return key;
    return nullptr;
}

/// What the runtimes that come with KServe ask for.
Value stockRuntime(bool nodes) {
    const auto only = [](const Value& container) { return Value::map({{"containers", Value::list({container})}}); };
    if (!nodes)
        return only(containerAsking(modelContainer, "1", "2Gi"));
    Value runtime = only(containerAsking(modelContainer, "2", "6Gi"));
    runtime.set("workerSpec", only(containerAsking("worker-container", "2", "6Gi")));
    return runtime;
}

/// The first container takes the name of the runtime's, so that it is laid over that.
Value withFirstNamed(Value spec, const char* name) {
    if (spec.at({"containers", 0}).isMap())
        spec.ensure({"containers", 0, "name"}) = name;
    return spec;
}

struct GpuLayout {
    std::int64_t workers = 0;
    std::int64_t onHead = 0;
    std::int64_t onWorker = 0;
};

// KServe's computeRayNodeAndGPUs. `head` and `worker` are the GPUs that each requests, or 0.
GpuLayout spreadGpus(std::int64_t total, std::int64_t head, std::int64_t worker) {
    if (worker == 0)
        return head == 0 ? GpuLayout{total - 1, 1, 1} : GpuLayout{std::max<std::int64_t>(total - head, 0), head, 1};
    const std::int64_t workers = head >= total ? 0 : (total - 1) / worker;
    return {workers, workers == 0 ? total : head > 0 ? head : total - worker * workers, worker};
}

class InferenceService {
public:
    InferenceService(const Object& object, Reading& reading)
        : m_object(object), m_reading(reading), m_predictor(object["spec"]["predictor"]),
          m_mode(object["metadata"]["annotations"]["serving.kserve.io/deploymentMode"].text(
              object["status"]["deploymentMode"].text())) {}

    void add() {
        if (m_mode == "ModelMesh")
            return m_reading.leaveUnread(
                m_object, "ModelMesh serves its models from pods that are not planned",
                "add those pods, or a Deployment like them; then accept it with --allow-unread");
        if (!chooseRuntime())
            return;
        for (const char* name : {"predictor", "transformer", "explainer"})
            if (m_object["spec"][name])
                addComponent(name);
        if (const Field canary = m_object["spec"]["canary"]; !canary.items().empty())
            canary.warn("not-modelled", "the pods of a canary are not planned", "raise the predictor's minReplicas");
        Workload& workload = addRoles(m_object, std::move(m_roles), m_reading);
        if (isStoppedServer(m_object))
            leaveWithoutPods(workload);
        noteOperated(m_object, m_reading, marks());
    }

private:
    PodMarks marks() const { return {{inferenceServiceLabel, m_object.origin.id.name}}; }
    bool spansNodes() const { return static_cast<bool>(m_predictor["workerSpec"]); }
    bool onKnative() const { return !spansNodes() && !isAmong(m_mode, {"Standard", "RawDeployment"}); }

    /// False when nothing says what its pods ask for.
    bool chooseRuntime() {
        m_runtime = stockRuntime(spansNodes());
        const char* key = serverKeyOf(m_predictor);
        if (!key)
            return true;
        const Field model = m_predictor[key];
        const std::string format = model["modelFormat"]["name"].text(key);
        if (const Value* runtime = findServingRuntime(m_object, model, format, spansNodes(), m_reading)) {
            m_runtime = *runtime;
            return true;
        }
        const std::string named = model["runtime"].text();
        const bool stock = named.empty() || named.starts_with("kserve-");
        const Field requests = model["resources"]["requests"];
        const std::string remedy = "add its ServingRuntime or ClusterServingRuntime";
        if (!stock && !model["resources"]) {
            noteUnworkable(m_object, m_reading, fmt::format("the runtime {} is not in the input", named), remedy,
                           marks());
            return false;
        }
        if ((!stock || !requests[resource::cpu] || !requests[resource::memory]) &&
            !isFromCluster(m_object.root.value()))
            model.report(stock ? Severity::Info : Severity::Warning, "runtime-assumed",
                         fmt::format("the runtime of {} is not in the input, so it is taken to be like KServe's own",
                                     m_object.name()),
                         remedy);
        return true;
    }

    Value podOn(const Value& runtime, const Field& component) const {
        const Field base = component.with(runtime);
        Value pod = Value::map({{"metadata", metadataIn(base)}, {"spec", podSpecIn(base)}});
        layOver(pod, {"metadata"}, metadataIn(m_object["metadata"]));
        layOver(pod, {"metadata"}, metadataIn(component));
        return pod;
    }

    PodRole roleOf(const std::string& name, const std::string& component, const Value& pod, std::int64_t count) const {
        const Labels labels{{inferenceServiceLabel, m_object.origin.id.name}, {"component", component}};
        return madeRole(m_object, name, m_object["spec"][component], pod, labels, count, m_reading);
    }

    void addComponent(const std::string& name) {
        const Field component = m_object["spec"][name];
        component.suspectKeys({"minReplicas", "maxReplicas", "model", "containers", "workerSpec"});
        const char* key = serverKeyOf(component);
        const bool predicts = name == "predictor";
        // KServe's own defaults for a container are what its runtimes ask for.
        Value pod = podOn(predicts ? m_runtime : stockRuntime(false), component);
        layOver(pod, {"spec"}, key ? podSpecIn(component) : withFirstNamed(podSpecIn(component), modelContainer));
        if (key) {
            const Field server = component[key];
            server.suspectKeys({"resources", "runtime", "modelFormat", "storageUri"});
            addContainerWith(pod, modelContainer, server["resources"]);
            addModelSource(pod, server["storageUri"].text());
        }
        if (component["logger"] || component["batcher"])
            addContainer(pod, containerAsking("agent", "100m", "100Mi"));

        const std::string service = m_object.origin.id.name + "-" + name;
        if (onKnative())
            addKnativeParts(pod, service, component);
        else
            pod.ensure({"metadata", "labels", "app"}) = "isvc." + service;
        const std::optional<PodRole> workers = predicts && spansNodes() ? std::optional(workersFor(pod)) : std::nullopt;

        const Field least = component["minReplicas"];
        PodRole role = roleOf(name, name, pod, servingReplicas(m_object, least, least.count().value_or(1)));
        role.set.specPath = {"spec", name};
        if (key)
            role.set.resourcesPath = {"spec", name, key, "resources"};
        if (component["maxReplicas"].count() > 0)
            role.most = component["maxReplicas"].count();
        role.countPath = {"spec", name, "minReplicas"};
        role.scales = predicts;
        m_roles.push_back(std::move(role));
        if (workers)
            m_roles.push_back(*workers);
    }

    /// Also gives the head its share of the GPUs.
    PodRole workersFor(Value& head) const {
        const Field stated = m_predictor["workerSpec"];
        const Field runtime = stated.with(m_runtime["workerSpec"]);
        Value worker = podOn(runtime.value(), m_predictor);
        layOver(worker, {"spec"}, withFirstNamed(podSpecIn(stated), "worker-container"));
        addModelSource(worker, m_predictor["model"]["storageUri"].text());
        worker.ensure({"metadata", "labels", "app"}) = "isvc." + m_object.origin.id.name + "-predictor-worker";

        const auto size = [&](const char* key) {
            return (stated[key] ? stated : runtime)[key].integer({1, 1000}).value_or(1);
        };
        const Path resources{"spec", "containers", 0, "resources"};
        const auto gpusOf = [&](const Value& pod) {
            return stated.with(pod).at(resources)["requests"][resource::nvidiaGpu].integer().value_or(0);
        };
        const std::int64_t stages = size("pipelineParallelSize");
        const std::int64_t width = size("tensorParallelSize");
        const GpuLayout layout = m_runtime["annotations"]["multinode/executor-backend"].text() == "mp"
                                     ? GpuLayout{stages - 1, width, width}
                                     : spreadGpus(stages * width, gpusOf(head), gpusOf(worker));
        for (const char* side : {"requests", "limits"}) {
            head.ensure(resources / side / resource::nvidiaGpu) = layout.onHead;
            worker.ensure(resources / side / resource::nvidiaGpu) = layout.onWorker;
        }
        return roleOf("worker", "predictor", worker, layout.workers);
    }

    const Object& m_object;
    Reading& m_reading;
    Field m_predictor;
    std::string m_mode;
    Value m_runtime;
    std::vector<PodRole> m_roles;
};

} // namespace

void readInferenceService(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.suspectKeys({"predictor", "transformer", "explainer"});
    if (!serverKeyOf(spec["predictor"]) && spec["predictor"]["containers"].items().empty())
        throw OnlyAPatch();
    postpone(object, reading, [](const Object& kept, Reading& all) { InferenceService(kept, all).add(); });
}

} // namespace cutlist
