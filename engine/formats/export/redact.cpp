#include "formats/export/redact.h"

#include "formats/export/clean.h"
#include "formats/export/objects.h"
#include "formats/export/planned_fields.h"
#include "formats/reading/resizes.h"
#include "formats/text/parser.h"
#include "formats/text/yaml_writer.h"

#include <algorithm>
#include <iterator>

namespace cutlist {
namespace {

bool saysNothing(const Value::Member& member) {
    const Value& value = member.value;
    return value.isNull() || (isAmong(member.key, {"annotations", "volumes", "conditions", "env", "addresses"}) &&
                              !value.isScalar() && value.members().empty() && value.items().empty());
}

void keepListed(Value& value, const Shape& shape) {
    if (!shape.admits(value))
        value = {};
    for (Value& item : value.items())
        keepListed(item, shape);
    std::erase_if(value.items(), [](const Value& item) { return item.isNull(); });
    for (Value::Member& member : value.members()) {
        if (const Shape* inner = shape.field(member.key)) {
            keepListed(member.value, *inner);
            if (member.key == "volumes")
                std::erase_if(member.value.items(), [](const Value& volume) { return volume.members().size() < 2; });
        } else {
            member.value = {};
        }
    }
    std::erase_if(value.members(), saysNothing);
}

bool hasUnlisted(const Value& value, const Shape& shape) {
    return !shape.admits(value) ||
           std::ranges::any_of(value.items(), [&](const Value& item) { return hasUnlisted(item, shape); }) ||
           std::ranges::any_of(value.members(), [&](const Value::Member& member) {
               const Shape* inner = shape.field(member.key);
               return !inner || hasUnlisted(member.value, *inner);
           });
}

void hide(Value& value, const Shape* shape, const Value& earlier) {
    if (value.isNull())
        return;
    if (!shape || !shape->admits(value)) {
        value = earlier.isNull() || earlier == value ? "(hidden)" : "(hidden, changed)";
        return;
    }
    int index = 0;
    for (Value& item : value.items())
        hide(item, shape, earlier.at({index++}));
    for (Value::Member& member : value.members())
        hide(member.value, shape->field(member.key), earlier[member.key]);
}

void addSpans(const Value& value, const Shape& shape, std::vector<Span>& spans) {
    if (!shape.admits(value))
        return;
    if (value.isScalar())
        spans.push_back(value.span);
    for (const Value& item : value.items())
        addSpans(item, shape, spans);
    for (const Value::Member& member : value.members()) {
        if (const Shape* inner = shape.field(member.key)) {
            spans.push_back(member.keySpan);
            addSpans(member.value, *inner, spans);
        }
    }
}

/// A pool or node class may be applied from the file, so it keeps all that its author wrote.
void redactPool(Value& object) {
    Value written = object;
    cleanLiveObject(written);
    keepListed(object, Shape::of(object));
    for (const Value::Member& annotation : object["metadata"]["annotations"].members())
        written.ensure({"metadata", "annotations", annotation.key}) = annotation.value;
    if (const Value& created = object["metadata"]["creationTimestamp"]; !created.isNull())
        written.ensure({"metadata", "creationTimestamp"}) = created;
    if (!object["status"].members().empty())
        written.set("status", object["status"]);
    object = std::move(written);
}

/// eksctl holds an add-on's settings as JSON or YAML within a string. Null when none of them is read.
Value plannedSettingsOf(const Value& addOn) {
    const Path delegation{"env", "ENABLE_PREFIX_DELEGATION"};
    Value kept;
    try {
        for (const Value& settings : parse({{}, addOn["configurationValues"].text()}).documents)
            if (settings.at(delegation).isScalar())
                kept.ensure(delegation) = settings.at(delegation);
    } catch (const InputError&) {
        return {};
    }
    return kept.isNull() ? Value() : Value(writeJson(kept, 0));
}

/// A container's status matters only while a resize leaves it other than its spec.
void dropSettledStatuses(Value& pod) {
    for (const auto& [statuses, containers] :
         {std::pair("containerStatuses", "containers"), std::pair("initContainerStatuses", "initContainers")}) {
        const std::vector<Value>& specs = pod["spec"][containers].items();
        std::vector<Value> kept = pod["status"][statuses].items();
        std::erase_if(kept, [&](const Value& status) {
            return std::ranges::none_of(specs, [&](const Value& spec) { return isBeingResized(spec, status); });
        });
        if (kept.empty())
            pod.remove({"status", statuses});
        else
            pod.ensure({"status", statuses}) = Value::list(std::move(kept));
    }
}

void redactOther(Value& object) {
    std::vector<Value> settings;
    if (object["kind"].text() == "ClusterConfig")
        std::ranges::transform(object["addons"].items(), std::back_inserter(settings), plannedSettingsOf);
    // A budget's status of zeros, which no controller has worked out.
    if (object["status"]["expectedPods"] == 0 && object["status"]["observedGeneration"].isNull())
        object.remove({"status"});
    if (object["kind"].text() == "Pod")
        dropSettledStatuses(object);
    keepListed(object, Shape::of(object));
    for (std::size_t index = 0; index < std::min(settings.size(), object["addons"].items().size()); ++index)
        if (!settings[index].isNull())
            object.ensure({"addons", static_cast<int>(index), "configurationValues"}) = settings[index];
    if (object["status"].members().empty())
        object.remove({"status"});
    putInUsualOrder(object);
}

} // namespace

void redact(Value& object) {
    const bool live = isLiveObject(object);
    isKarpenterObject(object) ? redactPool(object) : redactOther(object);
    // Otherwise each setting that its manifest has, and that it has lost, would look like a change to roll out.
    if (live && object["spec"]["template"]["spec"].find("containers")) {
        object.ensure({"metadata", "annotations", "cutlist/redacted"}) = "true";
        putInUsualOrder(object);
    }
    // A cluster's object yields to a manifest of its name, so it must still be known for one.
    if (live && object.find("metadata") && !isLiveObject(object))
        object.ensure({"metadata", "creationTimestamp"}) = "1970-01-01T00:00:00Z";
}

bool mayHoldSecret(const Value& object) {
    return hasUnlisted(object, Shape::of(object));
}

void hideUnlisted(Value& before, Value& after) {
    const Shape& shape = Shape::of(after.isNull() ? before : after);
    hide(after, &shape, before);
    hide(before, &shape, {});
}

std::vector<Span> listedSpans(const Value& object) {
    std::vector<Span> spans;
    addSpans(object, Shape::of(object), spans);
    return spans;
}

} // namespace cutlist
