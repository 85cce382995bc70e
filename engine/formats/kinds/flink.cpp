#include "core/among.h"
#include "core/quantity.h"
#include "core/text.h"
#include "formats/kinds/table.h"
#include "formats/reading/operators.h"
#include "formats/reading/pod_making.h"
#include "formats/reading/pod_roles.h"
#include "formats/reading/workloads.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace cutlist {
namespace {

constexpr const char* flinkContainer = "flink-main-container";

/// The operator's parseResourceMemoryString: Flink's own units, in which 2g is 2 GiB, and else Kubernetes'.
std::int64_t readFlinkMebibytes(const Field& field) {
    std::string text = lowerCase(field.text());
    std::erase(text, ' ');
    const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
    const std::string unit = text.substr(digits);
    const std::size_t power = unit.empty() ? 0 : std::string_view("bkmgt").find(unit[0]);
    const auto number = parseNumber(text.substr(0, digits));
    const bool binary = text.find('.') == std::string::npos || unit.find('i') != std::string::npos;
    if (!number || power == std::string_view::npos || *number > 1e12 ||
        (unit.size() > 1 && !isAmong(unit.substr(1), {"b", "i", "ib"})))
        field.failAs("a size as Flink writes it", "write it as 2048m or 2g");
    const double bytes = *number * std::pow(binary ? 1024.0 : 1000.0, static_cast<double>(power));
    return static_cast<std::int64_t>(bytes / static_cast<double>(mebibyte));
}

/// The operator's mergeInto, which merges lists by position.
void mergeFlinkTemplate(Value& base, const Value& patch) {
    if (base.isList() && patch.isList()) {
        for (int index = 0; index < std::ssize(patch.items()); ++index)
            mergeFlinkTemplate(base.ensure({index}), patch.at({index}));
    } else if (base.isMap() && patch.isMap()) {
        for (const Value::Member& member : patch.members())
            mergeFlinkTemplate(base.ensure({member.key}), member.value);
    } else if (!patch.isNull()) {
        base = patch;
    }
}

/// Of a setting that is written with dots, as nested maps, or partly each way.
std::optional<Field> findFlinkSetting(const Field& map, std::string_view name) {
    if (!map.value().isMap())
        return std::nullopt;
    for (const Field& member : map.members()) {
        if (member.name() == name && member.value().isScalar())
            return member;
        if (name.starts_with(std::string(member.name()) + "."))
            if (const auto found = findFlinkSetting(member, name.substr(member.name().size() + 1)))
                return found;
    }
    return std::nullopt;
}

/// "key:value,key:value"
Value readFlinkMap(std::string_view text) {
    Value map;
    for (const std::string& entry : split(text, ','))
        if (const std::size_t colon = entry.find(':'); colon != std::string::npos)
            map.set(std::string(trim(entry.substr(0, colon))), std::string(trim(entry.substr(colon + 1))));
    return map;
}

class FlinkDeployment {
public:
    FlinkDeployment(const Object& object, Reading& reading)
        : m_object(object), m_reading(reading), m_spec(object["spec"]),
          m_slots(setting("taskmanager.numberOfTaskSlots").integer({1, maxPods}).value_or(1)),
          m_standalone(m_spec["mode"].oneOf({"native", "standalone"}) == "standalone") {}

    void add() {
        if (!memoryOf("jobManager") || !memoryOf("taskManager"))
            return noteUnworkable(m_object, m_reading,
                                  "the memory of Flink's managers is left to the operator's settings",
                                  "state resource.memory under jobManager and taskManager");
        PodRole workers = roleOf("taskManager", m_slots, taskManagers());
        workers.scales = true;
        workers.countPath = {"spec", "taskManager", "replicas"};
        Workload& workload =
            addRoles(m_object, {roleOf("jobManager", 1, m_spec["jobManager"]["replicas"].count().value_or(1)), workers},
                     m_reading);
        if (m_spec["job"]["state"].oneOf({"running", "suspended"}) == "suspended")
            leaveWithoutPods(workload);
        noteOperated(m_object, m_reading);
    }

private:
    Field setting(const std::string& name) const {
        return findFlinkSetting(m_spec["flinkConfiguration"], name).value_or(m_spec["flinkConfiguration"][""]);
    }

    std::int64_t taskManagers() const {
        const auto stated = m_spec["taskManager"]["replicas"].count();
        // A native session starts them only for the jobs that it is given.
        if (!m_spec["job"])
            return m_standalone ? stated.value_or(1) : 0;
        std::int64_t parallelism = m_spec["job"]["parallelism"].count().value_or(0);
        if (parallelism == 0)
            parallelism = setting("parallelism.default").count().value_or(1);
        return stated.value_or((parallelism + m_slots - 1) / m_slots);
    }

    /// `resources` has replaced `resource`.
    Field amountOf(const std::string& key, const char* name) const {
        const Field resources = m_spec[key]["resources"];
        if (!resources["requests"] && !resources["limits"])
            return m_spec[key]["resource"][name];
        return resources["requests"][name] ? resources["requests"][name] : resources["limits"][name];
    }

    Field memoryOf(const std::string& key) const {
        const Field stated = amountOf(key, resource::memory);
        return stated ? stated : setting(lowerCase(key) + ".memory.process.size");
    }

    Value containerOf(const std::string& key, std::int64_t cores) const {
        const std::string own = "kubernetes." + lowerCase(key);
        std::int64_t cpu = cores * 1000;
        for (const Field& stated : {setting(own + ".cpu"), setting(own + ".cpu.amount"), amountOf(key, resource::cpu)})
            cpu = stated.quantity(resource::cpu).value_or(cpu);
        Value requests = Value::map({{resource::cpu, writeQuantity(resource::cpu, cpu)},
                                     {resource::memory, fmt::format("{}Mi", readFlinkMebibytes(memoryOf(key)))}});
        layOver(requests, {resource::storage}, m_spec[key]["resource"]["ephemeralStorage"].value());
        for (const std::string& name : split(key == "taskManager" ? setting("external-resources").text() : "", ';'))
            if (const Field device = setting("external-resource." + name + ".kubernetes.config-key"))
                requests.set(device.text(), setting("external-resource." + name + ".amount").count().value_or(0));
        return Value::map(
            {{"name", flinkContainer}, {"resources", Value::map({{"requests", requests}, {"limits", requests}})}});
    }

    PodRole roleOf(const std::string& key, std::int64_t cores, std::int64_t count) const {
        const std::string name = lowerCase(key);
        m_spec[key].suspectKeys({"resource", "resources", "replicas", "podTemplate"});
        Value written = m_spec["podTemplate"].value();
        if (setting("kubernetes.operator.pod-template.merge-arrays-by-name").flag())
            layOver(written, m_spec[key]["podTemplate"].value());
        else
            mergeFlinkTemplate(written, m_spec[key]["podTemplate"].value());
        const Field merged = m_spec[key].with(written);
        Value pod = Value::map({{"metadata", metadataIn(merged["metadata"])}, {"spec", podSpecIn(merged["spec"])}});
        addContainerWith(pod, flinkContainer, m_spec[key]["resources"]);
        addContainer(pod, containerOf(key, cores));
        layOver(pod, {"spec", "nodeSelector"}, readFlinkMap(setting("kubernetes." + name + ".node-selector").text()));
        for (const std::string& toleration : split(setting("kubernetes." + name + ".tolerations").text(), ';'))
            if (!toleration.empty())
                pod.ensure({"spec", "tolerations"}).append(readFlinkMap(toleration));
        const Labels labels{{"app", m_object.origin.id.name},
                            {"component", name},
                            {"type", m_standalone ? "flink-standalone-kubernetes" : "flink-native-kubernetes"}};
        return madeRole(m_object, name, m_spec[key], pod, labels, count, m_reading);
    }

    const Object& m_object;
    Reading& m_reading;
    Field m_spec;
    std::int64_t m_slots;
    bool m_standalone;
};

} // namespace

// The task managers are the workload's replicas.
void readFlinkDeployment(const Object& object, Reading& reading) {
    object["spec"].suspectKeys({"jobManager", "taskManager", "job", "flinkConfiguration", "podTemplate", "mode"});
    FlinkDeployment(object, reading).add();
}

} // namespace cutlist
