#include "formats/reading/workloads.h"

#include "formats/reading/pod_specs.h"
#include "formats/reading/queue_tickets.h"

#include <algorithm>

namespace cutlist {

bool isPatch(const Field& root, const Field& podTemplate) {
    const std::vector<Field> containers = podTemplate["spec"]["containers"].items();
    const auto hasImage = [](const Field& container) {
        return container.value().find("image") || !container.value().isMap();
    };
    return containers.empty() || root["$patch"] ||
           (!root["spec"]["selector"] && std::ranges::none_of(containers, hasImage));
}

Field wholeTemplate(const Object& object, const Path& path) {
    const Field podTemplate = object.root.at(path);
    if (!isPatch(object.root, podTemplate))
        return podTemplate;
    // A misspelt key is the likelier cause, and reading points it out.
    readPodTemplate(podTemplate, object.origin.id.ns, path.empty() ? PodSource::Pod : PodSource::Template);
    throw OnlyAPatch();
}

PodSet podSetAt(const Object& object, const Path& path, Reading& reading, const Labels& labels) {
    return {.spec = reading.podSpec(wholeTemplate(object, path), object, labels), .specPath = path / "spec"};
}

PodSet fixedAt(PodSet set, std::string role, std::int64_t count, std::int64_t most) {
    set.role = std::move(role);
    set.perReplica = 0;
    set.fixed = count;
    set.extraAtPeak = std::max<std::int64_t>(most - count, 0);
    return set;
}

bool hasCondition(const Field& status, std::string_view type) {
    return std::ranges::any_of(status["conditions"].items(), [&](const Field& condition) {
        return condition["type"].text() == type && condition["status"].text() == "True";
    });
}

bool isSuspended(const Object& object, const Field& suspend, bool started) {
    if (!suspend.flag() || namesQueue(object))
        return false;
    suspend.report(Severity::Info, "suspended",
                   object.name() +
                       (started ? " is suspended, so it has no pods" : " is suspended, but is planned as if it ran"),
                   "change its replicas to plan it otherwise");
    return started;
}

Value makeContainer(const Value& resources) {
    return Value::map({{"resources", resources}});
}

} // namespace cutlist
