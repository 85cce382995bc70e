#include "core/text.h"
#include "formats/kinds/table.h"
#include "formats/reading/device_objects.h"
#include "formats/reading/selectors.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {
namespace {

/// Kubernetes' own limit.
constexpr std::size_t longestClaimList = 32;

std::vector<Field> itemsUpTo(const Field& list, std::size_t most) {
    std::vector<Field> items = list.items();
    if (items.size() > most)
        list.fail(fmt::format("{} has {} entries, and Kubernetes allows {}", list.name(), items.size(), most),
                  "remove some");
    return items;
}

/// On one line, and cut short between two characters.
std::string quotedExpression(const std::string& text) {
    constexpr std::size_t longest = 160;
    std::string line;
    for (const char c : trim(text)) {
        const bool blank = static_cast<unsigned char>(c) <= ' ';
        if (line.size() >= longest && (c & 0xC0) != 0x80)
            return "`" + line + "…`";
        if (!blank || !line.ends_with(' '))
            line += blank ? ' ' : c;
    }
    return "`" + line + "`";
}

std::vector<DeviceSelector> readDeviceSelectors(const Field& list, Findings& findings) {
    std::vector<DeviceSelector> selectors;
    for (const Field& item : itemsUpTo(list, longestClaimList)) {
        item.expectKeys({"cel"});
        item["cel"].required().expectKeys({"expression"});
        const Field expression = item["cel"]["expression"];
        if (expression.required().text().size() > longestDeviceSelector)
            expression.fail("this expression is longer than the 10 KiB that Kubernetes allows", "shorten it");
        const DeviceSelector& selector = selectors.emplace_back(expression.text());
        if (!selector.problem().empty())
            findings.push_back({Severity::Warning, "device-selector-unread",
                                fmt::format("the selector {} is taken as true for every device, since {}",
                                            quotedExpression(selector.text()), selector.problem()),
                                "write it with the forms that the manual's page on device claims lists",
                                expression.location()});
    }
    return selectors;
}

DeviceChoice readDeviceChoice(const Field& field, std::string name, Findings& findings) {
    field.expectKeys(
        {"name", "deviceClassName", "selectors", "allocationMode", "count", "adminAccess", "tolerations", "capacity"});
    DeviceChoice choice{.name = std::move(name),
                        .deviceClass = field["deviceClassName"].required().text(),
                        .selectors = readDeviceSelectors(field["selectors"], findings),
                        .all = field["allocationMode"].oneOf({"ExactCount", "All"}) == "All",
                        .adminAccess = field["adminAccess"].flag(),
                        .tolerations = readTolerations(field["tolerations"]),
                        .location = field.location()};
    choice.ownSelectors = choice.selectors.size();
    if (!choice.all)
        choice.count = field["count"].integer({1}).value_or(1);
    field["capacity"].expectKeys({"requests"});
    for (const Field& amount : field["capacity"]["requests"].members())
        choice.capacity.emplace(amount.name(), amount.required().quantity(resource::memory).value_or(0));
    return choice;
}

DeviceRequest readDeviceRequest(const Field& field, Findings& findings) {
    DeviceRequest request{.name = field["name"].required().text()};
    for (const Field& entry : itemsUpTo(field["firstAvailable"], longestFirstAvailable))
        request.choices.push_back(readDeviceChoice(entry, entry["name"].required().text(), findings));
    request.firstAvailable = !request.choices.empty();
    if (request.firstAvailable && field["exactly"])
        field.fail(fmt::format("request {} has both exactly and firstAvailable", request.name), "keep one of them");
    if (field["exactly"])
        field.expectKeys({"name", "exactly", "firstAvailable"});
    // In v1beta1 the fields of `exactly` are on the request itself.
    if (!request.firstAvailable)
        request.choices.push_back(readDeviceChoice(field["exactly"] ? field["exactly"] : field, {}, findings));
    return request;
}

DeviceConstraint readDeviceConstraint(const Field& field, const DeviceClaim& claim) {
    field.expectKeys({"requests", "matchAttribute", "distinctAttribute"});
    const bool distinct = static_cast<bool>(field["distinctAttribute"]);
    const Field attribute = field[distinct ? "distinctAttribute" : "matchAttribute"];
    if (attribute.required().text().find('/') == std::string::npos)
        attribute.failAs("a name with its domain", "write it as resource.kubernetes.io/pcieRoot");
    for (const Field& name : field["requests"].items())
        if (std::ranges::count(claim.requests, split(name.required().text(), '/').front(), &DeviceRequest::name) == 0)
            name.fail(fmt::format("this claim has no request {}", name.text()), "name one of those under requests");
    return {field["requests"].strings(), attribute.text(), distinct};
}

DeviceClaim readDeviceClaim(const Object& object, const Field& spec, Findings& findings) {
    DeviceClaim claim{.origin = object.origin};
    spec.expectKeys({"devices"});
    const Field devices = spec["devices"];
    devices.expectKeys({"requests", "constraints", "config"});
    for (const Field& item : itemsUpTo(devices["requests"], longestClaimList)) {
        DeviceRequest request = readDeviceRequest(item, findings);
        if (std::ranges::count(claim.requests, request.name, &DeviceRequest::name) > 0)
            item.fail(fmt::format("two requests are called {}", request.name), "rename one");
        claim.requests.push_back(std::move(request));
    }
    for (const Field& item : itemsUpTo(devices["constraints"], longestClaimList))
        claim.constraints.push_back(readDeviceConstraint(item, claim));
    return claim;
}

/// Before v1alpha3, a claim named a class and left all else to its driver.
bool isOfFirstDesign(const Object& object) {
    const bool old = object.version() == "v1alpha1" || object.version() == "v1alpha2";
    if (old)
        object["apiVersion"].warn("not-modelled",
                                  fmt::format("{} {} is of {}, which Kubernetes no longer serves, so it is skipped",
                                              object.origin.id.kind, object.name(), object.version()),
                                  "rewrite it as resource.k8s.io/v1");
    return old;
}

} // namespace

void readDeviceClass(const Object& object, Reading& reading) {
    object["spec"].suspectKeys({"selectors", "config", "extendedResourceName"});
    DeviceObjects::Class read;
    read.selectors = readDeviceSelectors(object["spec"]["selectors"], read.findings);
    reading.state<DeviceObjects>().classes[object.name()] = std::move(read);
}

void readResourceClaimTemplate(const Object& object, Reading& reading) {
    if (isOfFirstDesign(object))
        return;
    object["spec"].expectKeys({"metadata", "spec"});
    reading.state<DeviceObjects>().templates[object.name()] = {
        readDeviceClaim(object, object["spec"]["spec"], reading.project.findings), {}};
}

void readResourceClaim(const Object& object, Reading& reading) {
    if (isOfFirstDesign(object))
        return;
    const bool ofOnePod = std::ranges::any_of(object["metadata"]["ownerReferences"].items(),
                                              [](const Field& owner) { return owner["kind"].text() == "Pod"; });
    // The template that it was made from gets any finding once.
    Findings dropped;
    DeviceObjects::Written read{readDeviceClaim(object, object["spec"], ofOnePod ? dropped : reading.project.findings),
                                {}};
    read.claim.shared = !ofOnePod;
    for (const Field& result : object["status"]["allocation"]["devices"]["results"].items())
        read.allocated.push_back(
            {result["request"].text(),
             join({result["driver"].text(), result["pool"].text(), result["device"].text()}, "/")});
    DeviceObjects::Written& kept = reading.state<DeviceObjects>().claims[object.name()];
    // A manifest that is laid over a dump has no status.
    if (read.allocated.empty() && read.claim.asksAs(kept.claim))
        read.allocated = std::move(kept.allocated);
    kept = std::move(read);
}

} // namespace cutlist
