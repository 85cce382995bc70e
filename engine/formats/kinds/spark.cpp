#include "core/quantity.h"
#include "core/text.h"
#include "formats/kinds/table.h"
#include "formats/reading/shifts.h"
#include "formats/reading/workloads.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {
namespace {

/// A size as the JVM writes it, where "512m" is 512 MiB. A bare number is MiB too, unless `bareIsBytes`.
std::optional<std::int64_t> readMebibytes(const Field& field, bool bareIsBytes = false) {
    if (!field)
        return std::nullopt;
    const std::string text = lowerCase(trim(field.text()));
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    std::string unit = text.substr(digits);
    if (unit.size() == 2 && (unit[1] == 'b' || unit[1] == 'i'))
        unit.pop_back();
    if (unit.empty())
        unit = bareIsBytes ? "b" : "m";
    const std::size_t power = unit.size() == 1 ? std::string_view("bkmgt").find(unit[0]) : std::string_view::npos;
    const auto number = parseInteger(text.substr(0, digits));
    if (!number || power == std::string_view::npos || *number > maxQuantity >> (10 * power))
        field.failAs("a size as Spark writes it", "write it as 512m or 4g");
    return (*number << (10 * power)) / mebibyte;
}

/// The pod that Spark and its operator build for the driver or an executor.
class SparkPod {
public:
    SparkPod(const Field& application, std::string role)
        : m_application(application), m_role(std::move(role)), m_spec(application[m_role]) {}

    Value build() const {
        m_spec.suspectKeys({"cores", "coreRequest", "coreLimit", "memory", "memoryOverhead", "instances",
                            "nodeSelector", "tolerations", "affinity"});
        Value pod = m_spec["template"].value();
        Value& containers = pod.ensure({"spec", "containers"});
        if (containers.items().empty())
            containers.append(Value::map());
        // Spark sets its own amounts, and keeps the template's others.
        Value& resources = containers.items()[mainContainer(containers)].ensure({"resources"});
        const Value own = requests();
        for (const Value::Member& amount : own.members()) {
            resources.ensure({"requests", amount.key}) = amount.value;
            resources.remove({"limits", amount.key});
        }
        for (const auto& [from, to] : {std::pair("sidecars", "containers"),
                                       {"initContainers", "initContainers"},
                                       {"tolerations", "tolerations"}})
            for (const Field& item : m_spec[from].items())
                pod.ensure({"spec", to}).append(item.value());
        for (const char* key : {"affinity", "hostNetwork", "priorityClassName"})
            if (const Field field = m_spec[key])
                pod.ensure({"spec", key}) = field.value();
        merge(pod, {"metadata", "labels"}, m_spec["labels"], "spark.kubernetes." + m_role + ".label.");
        merge(pod, {"metadata", "annotations"}, m_spec["annotations"], "spark.kubernetes." + m_role + ".annotation.");
        merge(pod, {"spec", "nodeSelector"}, m_application["nodeSelector"], "spark.kubernetes.node.selector.");
        merge(pod, {"spec", "nodeSelector"}, m_spec["nodeSelector"], "spark.kubernetes." + m_role + ".node.selector.");
        addMountedVolumes(pod);
        return pod;
    }

private:
    /// A missing field would keep a view of `key`, which does not last.
    Field conf(const std::string& key) const {
        const Field setting = m_application["sparkConf"][key];
        return setting ? setting : m_spec.with(setting.value());
    }

    Field setting(const char* key, const std::string& confKey) const {
        return m_spec[key] ? m_spec[key] : conf(confKey);
    }

    std::size_t mainContainer(const Value& containers) const {
        for (std::size_t index = 0; index < containers.items().size(); ++index)
            if (containers.items()[index]["name"].text() == "spark-kubernetes-" + m_role)
                return index;
        return 0;
    }

    std::int64_t mebibytes() const {
        const std::string own = "spark." + m_role + ".";
        const std::string type = m_application["type"].text();
        double factor = type == "Python" || type == "R" ? 0.4 : 0.1;
        for (const Field& stated : {conf("spark.kubernetes.memoryOverheadFactor"),
                                    m_application["memoryOverheadFactor"], conf(own + "memoryOverheadFactor")})
            factor = stated.number(0, 100).value_or(factor);
        const std::int64_t heap = readMebibytes(setting("memory", own + "memory")).value_or(1024);
        const std::int64_t overhead = std::max(static_cast<std::int64_t>(factor * static_cast<double>(heap)),
                                               readMebibytes(conf(own + "minMemoryOverhead")).value_or(384));
        std::int64_t total = heap + readMebibytes(setting("memoryOverhead", own + "memoryOverhead")).value_or(overhead);
        if (m_role == "executor" && type == "Python")
            total += readMebibytes(conf("spark.executor.pyspark.memory")).value_or(0);
        if (m_role == "executor" && conf("spark.memory.offHeap.enabled").flag())
            total += readMebibytes(conf("spark.memory.offHeap.size"), true).value_or(0);
        return total;
    }

    Value requests() const {
        const Field request = setting("coreRequest", "spark.kubernetes." + m_role + ".request.cores");
        const Field cpu = request ? request : setting("cores", "spark." + m_role + ".cores");
        Value amounts =
            Value::map({{resource::cpu, writeQuantity(resource::cpu, cpu.quantity(resource::cpu).value_or(1000))},
                        {resource::memory, fmt::format("{}Mi", mebibytes())}});
        const std::string gpuConf = "spark." + m_role + ".resource.gpu.";
        if (const Field gpu = m_spec["gpu"])
            amounts.set(gpu["name"].text(resource::nvidiaGpu), gpu["quantity"].integer().value_or(0));
        else if (const auto count = conf(gpuConf + "amount").integer())
            amounts.set(conf(gpuConf + "vendor").text("nvidia.com") + "/gpu", *count);
        return amounts;
    }

    /// Adds the entries of `map`, and the settings whose names start with `prefix`.
    void merge(Value& pod, const Path& path, const Field& map, const std::string& prefix) const {
        for (const Field& entry : m_application["sparkConf"].members())
            if (entry.name().starts_with(prefix))
                pod.ensure(path).set(std::string(entry.name().substr(prefix.size())), entry.text());
        for (const Field& entry : map.members())
            pod.ensure(path).set(std::string(entry.name()), entry.value());
    }

    void addMountedVolumes(Value& pod) const {
        for (const Field& volume : m_application["volumes"].items())
            for (const Field& mount : m_spec["volumeMounts"].items())
                if (mount["name"].text() == volume["name"].text())
                    pod.ensure({"spec", "volumes"}).append(volume.value());
    }

    Field m_application;
    std::string m_role;
    Field m_spec;
};

/// The executors are the workload's replicas.
void addApplication(const Object& object, const Path& path, bool over, Reading& reading) {
    const Field spec = object.root.at(path);
    spec.suspectKeys({"driver", "executor", "dynamicAllocation", "sparkConf", "nodeSelector", "memoryOverheadFactor"});
    if (!spec["driver"] && !spec["executor"])
        throw OnlyAPatch();
    const auto podsOf = [&](const char* role) {
        const Labels labels{{"spark-role", role}, {"sparkoperator.k8s.io/app-name", object.origin.id.name}};
        return PodSet{.role = role,
                      .spec = reading.podSpec(spec[role].with(SparkPod(spec, role).build()), object, labels)};
    };
    const Field conf = spec["sparkConf"];
    const auto dynamic = [&](const char* key) {
        const Field stated = spec["dynamicAllocation"][key];
        const Field setting = conf[std::string("spark.dynamicAllocation.") + key];
        return !stated && setting ? setting : stated;
    };
    const Field stated = spec["executor"]["instances"];
    const auto instances = (stated ? stated : conf["spark.executor.instances"]).count();
    const bool scales = dynamic("enabled").flag();
    const auto initial =
        scales ? std::max({instances, dynamic("initialExecutors").count(), dynamic("minExecutors").count()})
               : instances;
    Workload& workload = reading.addWorkload(object, over ? 0 : initial.value_or(1), path / "executor" / "instances",
                                             {fixedAt(podsOf("driver"), "driver", over ? 0 : 1), podsOf("executor")});
    if (const auto most = scales && !over ? dynamic("maxExecutors").integer() : std::nullopt; most && *most <= maxPods)
        workload.peakReplicas = most;
}

} // namespace

void readSparkApplication(const Object& object, Reading& reading) {
    const std::string state = object["status"]["applicationState"]["state"].text();
    addApplication(object, {"spec"}, state == "COMPLETED" || state == "FAILED" || state == "SUSPENDED", reading);
}

void readScheduledSparkApplication(const Object& object, Reading& reading) {
    addApplication(object, {"spec", "template"}, isSuspended(object, object["spec"]["suspend"], true), reading);
    if (auto shift = shiftOfRuns(object, object["spec"]["schedule"], std::nullopt, reading))
        reading.project.workloads.back().shifts.push_back(std::move(*shift));
}

} // namespace cutlist
