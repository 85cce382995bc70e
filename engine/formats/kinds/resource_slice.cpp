#include "cloud/devices.h"
#include "formats/kinds/table.h"
#include "formats/reading/device_objects.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {
namespace {

/// Empty for a form that selectors cannot use, such as a list.
std::optional<DeviceAttribute> readDeviceAttribute(const Field& field) {
    using Limits = std::numeric_limits<std::int64_t>;
    if (const Field text = field["string"])
        return text.text();
    if (const Field flag = field["bool"])
        return flag.flag();
    if (const auto number = field["int"].integer({Limits::min(), Limits::max()}))
        return *number;
    if (const auto version = parseDeviceVersion(field["version"].text()))
        return *version;
    return std::nullopt;
}

std::optional<std::int64_t> deviceAmount(const Field& field) {
    return field.quantity(resource::memory);
}

DeviceCapacity readDeviceCapacity(const Field& field) {
    if (field.value().isScalar())
        return {.amount = deviceAmount(field).value_or(0)};
    const Field policy = field["requestPolicy"];
    const Field range = policy["validRange"];
    DeviceCapacity capacity{.amount = deviceAmount(field["value"]).value_or(0),
                            .byDefault = deviceAmount(policy["default"]),
                            .least = deviceAmount(range["min"]).value_or(0),
                            .step = deviceAmount(range["step"]).value_or(0),
                            .most = deviceAmount(range["max"])};
    for (const Field& value : policy["validValues"].items())
        capacity.allowed.push_back(deviceAmount(value).value_or(0));
    std::ranges::sort(capacity.allowed);
    return capacity;
}

void addCounters(DeviceAmounts& counters, const std::string& pool, const Field& setName, const Field& amounts) {
    for (const Field& counter : amounts.members())
        counters[fmt::format("{}/{}/{}", pool, setName.text(), counter.name())] =
            deviceAmount(counter["value"]).value_or(0);
}

Device readPublishedDevice(const Field& field, const std::string& driver, const std::string& pool) {
    Device device{.driver = driver, .shareable = field["allowMultipleAllocations"].flag()};
    for (const Field& attribute : field["attributes"].members())
        if (auto value = readDeviceAttribute(attribute))
            device.attributes.emplace(qualifiedName(driver, attribute.name()), std::move(*value));
    for (const Field& capacity : field["capacity"].members())
        device.capacity.emplace(qualifiedName(driver, capacity.name()), readDeviceCapacity(capacity));
    for (const Field& drawn : field["consumesCounters"].items())
        addCounters(device.counters, pool, drawn["counterSet"], drawn["counters"]);
    for (const Field& taint : field["taints"].items())
        if (const std::string effect = taint["effect"].text(); effect == "NoSchedule" || effect == "NoExecute")
            device.taints.push_back({taint["key"].text(), taint["value"].text(), effect});
    device.resource = resourceOfPublished(device);
    return device;
}

} // namespace

void readResourceSlice(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.suspectKeys({"driver", "pool", "nodeName", "devices", "sharedCounters"});
    const std::string driver = spec["driver"].required().text();
    DeviceObjects::Slice slice{
        .pool = driver + "/" + spec["pool"]["name"].text(spec["nodeName"].text()),
        .generation = spec["pool"]["generation"].integer({0, std::numeric_limits<std::int64_t>::max()}).value_or(0)};
    for (const Field& set : spec["sharedCounters"].items())
        addCounters(slice.counters, slice.pool, set["name"], set["counters"]);
    bool unplaced = false;
    for (const Field& item : spec["devices"].items()) {
        // v1beta1 has all but the name one level down.
        const Field details = item["basic"] ? item["basic"] : item;
        const std::string node = details["nodeName"].text(spec["nodeName"].text());
        unplaced = unplaced || node.empty();
        if (!node.empty())
            slice.devices.push_back(
                {node, item["name"].required().text(), readPublishedDevice(details, driver, slice.pool)});
    }
    if (unplaced)
        spec.report(Severity::Info, "not-modelled",
                    fmt::format("devices of {} that belong to no single node are left out", driver),
                    "pods that claim them are planned as pending; remove those claims to plan the pods");
    reading.state<DeviceObjects>().slices[object.name()] = std::move(slice);
}

} // namespace cutlist
