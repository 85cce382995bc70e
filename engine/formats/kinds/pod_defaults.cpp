#include "formats/kinds/table.h"
#include "formats/reading/admission.h"
#include "formats/reading/selectors.h"

namespace cutlist {

void readNamespace(const Object& object, Reading& reading) {
    Labels labels = object["metadata"]["labels"].labels();
    labels["kubernetes.io/metadata.name"] = object.name();
    reading.state<Surroundings>().namespaces[object.name()] = std::move(labels);
    Labels& annotations = reading.state<Surroundings>().webhooks.meshAnnotations[object.name()] = {};
    for (const Field& annotation : object["metadata"]["annotations"].members())
        if (isMeshAnnotation(annotation.name()))
            annotations.emplace(annotation.name(), annotation.text());
}

void readLimitRange(const Object& object, Reading& reading) {
    LimitRange range;
    object["spec"].expectKeys({"limits"});
    for (const Field& limit : object["spec"]["limits"].items()) {
        limit.expectKeys({"type", "default", "defaultRequest", "min", "max", "maxLimitRequestRatio"});
        if (limit["type"].text() != "Container")
            continue;
        // The API server fills in what is missing: `default` from `max`, then `defaultRequest` from that or `min`.
        const auto take = [&](Resources& amounts, Words keysByRisingWeight) {
            for (const std::string_view key : keysByRisingWeight)
                for (const auto& [name, amount] : limit[key].resources())
                    amounts.set(name, amount);
        };
        take(range.least, {"min"});
        take(range.most, {"max"});
        take(range.defaultLimits, {"max", "default"});
        take(range.defaultRequests, {"min", "max", "default", "defaultRequest"});
    }
    reading.state<Surroundings>().limitRanges[object.origin.id.ns][object.origin.id.name] = std::move(range);
}

void readPriorityClass(const Object& object, Reading& reading) {
    Surroundings& around = reading.state<Surroundings>();
    const std::int64_t priority = object["value"].integer({-Bounds().most - 1}).value_or(0);
    around.priorities[object.name()] = priority;
    const bool preempts = object["preemptionPolicy"].oneOf({"PreemptLowerPriority", "Never"}) != "Never";
    around.preempting[object.name()] = preempts;
    if (object["globalDefault"].flag()) {
        around.defaultPriority = priority;
        around.preempting[""] = preempts;
    }
}

void readRuntimeClass(const Object& object, Reading& reading) {
    const Field scheduling = object["scheduling"];
    scheduling.expectKeys({"nodeSelector", "tolerations"});
    object["overhead"].expectKeys({"podFixed"});
    reading.state<Surroundings>().runtimeClasses[object.name()] = {
        object["overhead"]["podFixed"].resources(), requirementsOf(readNodeLabels(scheduling["nodeSelector"])),
        readTolerations(scheduling["tolerations"])};
}

} // namespace cutlist
