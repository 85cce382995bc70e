#include "core/text.h"
#include "formats/migration/conversion.h"

namespace cutlist {
namespace {

/// An old selector is one map of tags, in which some keys are special and commas separate alternatives.
Value convertSelector(const Field& selector) {
    Value terms = Value::list();
    std::vector<Value> alternatives{Value::map()};
    for (const Field& entry : selector.members()) {
        const std::string key(entry.name());
        const Path path = key == "aws-ids" || key == "aws::ids" ? Path{"id"}
                          : key == "aws::name"                  ? Path{"name"}
                          : key == "aws::owners"                ? Path{"owner"}
                                                                : Path{"tags", key};
        std::vector<Value> crossed;
        for (const std::string& value : split(entry.text(), ',')) {
            for (Value term : alternatives) {
                term.ensure(path) = std::string(trim(value));
                crossed.push_back(std::move(term));
            }
            if (crossed.size() > 1000)
                entry.fail("this selector has too many alternatives", "list fewer values");
        }
        alternatives = std::move(crossed);
    }
    for (Value& term : alternatives)
        terms.append(term.find("id") ? Value::map({{"id", term["id"]}}) : std::move(term));
    return terms;
}

/// What both old versions took for granted, and v1 wants said.
void spellOutDefaults(const Field& old, Value& spec) {
    const std::string family = old["amiFamily"].text("AL2");
    spec.set("amiFamily", family);
    if (family == "Ubuntu") {
        old.warn("not-converted", "Karpenter v1 has no Ubuntu family, so this becomes AL2, whose bootstrap it shares",
                 "select an Ubuntu image under amiSelectorTerms before you apply it");
        spec.set("amiFamily", "AL2");
        for (std::size_t index = 0; index < spec["blockDeviceMappings"].items().size(); ++index)
            if (spec["blockDeviceMappings"].items()[index]["deviceName"].text() == "/dev/sda1")
                spec.ensure({"blockDeviceMappings", static_cast<int>(index), "rootVolume"}) = true;
    } else if (spec["amiSelectorTerms"].items().empty() && family != "Custom") {
        spec.set("amiSelectorTerms", Value::list({Value::map({{"alias", lowerCase(family) + "@latest"}})}));
    }
    // v1 lowered this to 1, which cuts pods off from the node's role.
    if (!old["metadataOptions"]["httpPutResponseHopLimit"])
        spec.ensure({"metadataOptions", "httpPutResponseHopLimit"}) = 2;
}

} // namespace

Value convertTemplateSpec(const Field& old) {
    old.expectKeys({"amiFamily", "amiSelector", "subnetSelector", "securityGroupSelector", "instanceProfile",
                    "userData", "tags", "metadataOptions", "blockDeviceMappings", "detailedMonitoring", "context",
                    "launchTemplate", "apiVersion", "kind"});
    Value spec = Value::map();
    for (const std::string key : {"amiSelector", "subnetSelector", "securityGroupSelector"})
        if (const Field selector = old[key])
            spec.set(key + "Terms", convertSelector(selector));
    for (const char* key : {"instanceProfile", "blockDeviceMappings", "metadataOptions", "detailedMonitoring",
                            "context", "tags", "userData"})
        carry(old[key], spec, {key});
    if (old["launchTemplate"])
        old.warn("not-converted", "Karpenter v1 has no launchTemplate, so its image and disks are left out",
                 "state them in the node class");
    if (!old["instanceProfile"])
        old.report(Severity::Info, "not-converted",
                   "a v1 node class needs a role, which Karpenter's settings used to hold",
                   "add instanceProfile before you export it");
    spellOutDefaults(old, spec);
    return spec;
}

Value convertBetaClassSpec(const Field& old) {
    Value spec = old.value();
    spellOutDefaults(old, spec);
    return spec;
}

} // namespace cutlist
