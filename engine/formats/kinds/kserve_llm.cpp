#include "formats/kinds/knative.h"
#include "formats/kinds/kserve.h"
#include "formats/kinds/table.h"
#include "formats/reading/operators.h"
#include "formats/reading/pod_making.h"
#include "formats/reading/pod_template.h"
#include "model/gang.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {
namespace {

struct LlmConfigs {
    std::map<std::string, std::map<std::string, Value>> specs; ///< By name, and then namespace.
};

bool hasSchedulerPlugin(const Field& scheduler, std::string_view prefix) {
    return std::ranges::any_of(scheduler.value().at({"config", "inline", "plugins"}).items(),
                               [&](const Value& plugin) { return plugin["type"].text().starts_with(prefix); });
}

class LlmService {
public:
    LlmService(const Object& object, Reading& reading) : m_object(object), m_reading(reading) {}

    // KServe's combineBaseRefsConfig: its presets, then each of baseRefs, then the service itself.
    void add() {
        for (const Field& reference : m_object["spec"]["baseRefs"].items()) {
            const std::string name = reference["name"].required().text();
            const Value* config = findConfig(name);
            if (!config)
                return noteUnworkable(m_object, m_reading,
                                      fmt::format("LLMInferenceServiceConfig {} is not in the input", name),
                                      "add it, or check its name");
            layOver(m_merged, *config);
        }
        layOver(m_merged, m_object["spec"].value());
        const Field spec = m_object["spec"].with(m_merged);

        addServers(spec, {"spec"}, spec["prefill"] ? "decode" : "both");
        if (spec["prefill"])
            addServers(spec["prefill"], {"spec", "prefill"}, "prefill");
        if (const Field scheduler = spec["router"]["scheduler"]; scheduler && !scheduler["pool"]["ref"])
            addScheduler(scheduler);
        Workload& workload = addRoles(m_object, std::move(m_roles), m_reading);
        if (isStoppedServer(m_object))
            leaveWithoutPods(workload);
        noteOperated(m_object, m_reading);
    }

private:
    /// That of the service's namespace, or else the one in KServe's own, which may have any name.
    const Value* findConfig(const std::string& name) const {
        const auto& named = m_reading.state<LlmConfigs>().specs[name];
        for (const std::string& ns : {m_object.origin.id.ns, std::string("kserve")})
            if (const auto found = named.find(ns); found != named.end())
                return &found->second;
        return named.empty() ? nullptr : &named.begin()->second;
    }

    /// `stock` stands for the part of the preset at `path`, unless the input has the preset.
    Value podOf(const Field& holder, const char* key, const std::string& preset, const Path& path,
                const Value& stock) const {
        const Value* config = findConfig("kserve-config-llm-" + preset);
        Value pod = Value::map({{"metadata", metadataIn(holder)}});
        if (config)
            pod.set("spec", podSpecIn(holder.with(config->at(path / key))));
        else
            addContainer(pod, stock);
        layOver(pod, {"spec"}, podSpecIn(holder[key]));
        return pod;
    }

    PodRole& addRole(const std::string& name, const std::string& component, const Field& place, const Value& pod,
                     std::int64_t count) {
        const Labels labels{{"app.kubernetes.io/name", m_object.origin.id.name},
                            {"app.kubernetes.io/part-of", "llminferenceservice"},
                            {"app.kubernetes.io/component", component}};
        return m_roles.emplace_back(madeRole(m_object, name, place, pod, labels, count, m_reading));
    }

    void addServers(const Field& part, const Path& path, const std::string& stage) {
        part.suspectKeys({"replicas", "scaling", "parallelism", "template", "worker", "prefill", "router", "baseRefs"});
        const bool prefills = stage == "prefill";
        const bool groups = static_cast<bool>(part["worker"]);
        const Field parallelism = part["parallelism"];
        const auto size = [&](const char* key) { return parallelism[key].count().value_or(0); };
        const bool byData = size("data") > 0 || size("dataLocal") > 0;
        // KServe's ParallelismSpec.GetSize.
        const std::int64_t pods =
            std::max<std::int64_t>(!groups  ? 1
                                   : byData ? size("data") / std::max<std::int64_t>(size("dataLocal"), 1)
                                            : size("pipeline"),
                                   1);
        const std::string preset = (stage == "both" ? "" : stage + "-") + (!groups  ? "template"
                                                                           : byData ? "worker-data-parallel"
                                                                                    : "worker-pipeline-parallel");
        const Field scaling = part["scaling"];
        const std::int64_t count = scaling
                                       ? servingReplicas(m_object, scaling, scaling["minReplicas"].count().value_or(1))
                                       : part["replicas"].count().value_or(1);
        const auto gang = pods > 1 ? std::make_shared<const Gang>() : nullptr;

        const auto addPods = [&](const char* key, const std::string& rank, std::int64_t each) {
            Value pod = podOf(part, key, preset, prefills ? Path{"prefill"} : Path(), containerAsking("main"));
            addModelSource(pod, m_merged["model"]["uri"].text());
            if (rank != "-worker")
                pod.ensure({"metadata", "labels", "llm-d.ai/role"}) = stage;
            PodRole& role =
                addRole((stage == "both" ? "server" : stage) + rank,
                        "llminferenceservice-workload" + rank + (prefills ? "-prefill" : ""), part[key], pod, count);
            role.set.perReplica = each;
            role.set.gang = gang;
            role.set.perGang = gang ? each : 0;
            if (m_object.root.at(path / key))
                role.set.specPath = path / key;
            role.most = scaling["maxReplicas"].count();
            role.countPath = scaling ? path / "scaling" / "minReplicas" : path / "replicas";
            role.scales = !prefills;
        };
        const bool led = !groups || byData || part["template"];
        if (led)
            addPods("template", groups ? "-leader" : "", 1);
        if (const std::int64_t workers = pods - (led ? 1 : 0); workers > 0)
            addPods("worker", "-worker", workers);
    }

    void addScheduler(const Field& scheduler) {
        const Path path{"router", "scheduler"};
        Value pod;
        if (hasSchedulerPlugin(scheduler, "predicted-latency-producer")) {
            addContainer(pod, containerAsking("training-server", "2", "4Gi"));
            addContainer(pod, containerAsking("prediction-server", "8", "4Gi"));
        }
        layOver(pod, podOf(scheduler, "template", "scheduler", path, containerAsking("main", "1", "2Gi")));
        addRole("scheduler", "llminferenceservice-router-scheduler", scheduler, pod,
                scheduler["replicas"].count().value_or(1));
        if (const Field tokenizer = scheduler["tokenizer"];
            tokenizer || hasSchedulerPlugin(scheduler, "token-producer") ||
            hasSchedulerPlugin(scheduler, "precise-prefix-cache-scorer"))
            addRole("tokenizer", "tokenizer", tokenizer,
                    podOf(tokenizer, "template", "tokenizer", path / "tokenizer", containerAsking("main", "1", "4Gi")),
                    1);
    }

    const Object& m_object;
    Reading& m_reading;
    Value m_merged;
    std::vector<PodRole> m_roles;
};

} // namespace

void readLlmServiceConfig(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    // It is read once here, so that its mistakes are reported at its own lines.
    for (const Field& part : {spec, spec["prefill"], spec["router"]["scheduler"]})
        for (const char* key : {"template", "worker"})
            readPodTemplate(part.with(Value::map({{"spec", podSpecIn(part[key])}})), {}, PodSource::Template);
    reading.state<LlmConfigs>().specs[object.origin.id.name][object.origin.id.ns] = withoutLines(spec.value());
}

void readLlmService(const Object& object, Reading& reading) {
    postpone(object, reading, [](const Object& kept, Reading& all) { LlmService(kept, all).add(); });
}

} // namespace cutlist
