#include "formats/export/crd_form.h"

#include "core/text.h"
#include "formats/export/objects.h"

namespace cutlist {
namespace {

void quote(Value& value) {
    if (value.isScalar() && value.type() != Value::Type::String)
        value = value.text();
    for (Value& item : value.items())
        quote(item);
    for (Value::Member& member : value.members())
        quote(member.value);
}

void respell(Value& value) {
    std::erase_if(value.members(), [](const Value::Member& member) { return member.value.isNull(); });
    for (Value& item : value.items())
        respell(item);
    for (Value::Member& member : value.members()) {
        if (member.key == "limits") {
            for (Value::Member& limit : member.value.members())
                if (!parseInteger(limit.value.text()))
                    quote(limit.value);
        } else if (isAmong(member.key, {"labels", "annotations", "tags", "values", "value", "nodes", "name", "owner",
                                        "ownerID", "kubeReserved", "systemReserved", "evictionHard", "evictionSoft"})) {
            quote(member.value);
        }
        respell(member.value);
    }
}

void fillIn(Value& object, const Path& path, Value value) {
    if (object.at(path).isNull())
        object.ensure(path) = std::move(value);
}

void completePool(Value& pool) {
    fillIn(pool, {"spec", "template", "spec", "requirements"}, Value::list());
    if (!pool["spec"]["disruption"].isNull())
        fillIn(pool, {"spec", "disruption", "consolidateAfter"}, "0s");
    if (Value* reference = existing(pool, {"spec", "template", "spec", "nodeClassRef"})) {
        fillIn(*reference, {"kind"},
               (*reference)["group"].text() == "eks.amazonaws.com" ? "NodeClass" : "EC2NodeClass");
        fillIn(*reference, {"group"},
               (*reference)["kind"].text() == "NodeClass" ? "eks.amazonaws.com" : "karpenter.k8s.aws");
        reference->remove({"apiVersion"});
    }
}

} // namespace

void conformToCrd(Value& object) {
    respell(object);
    const std::string kind = object["kind"].text();
    fillIn(object, {"apiVersion"},
           kind == "NodePool"    ? "karpenter.sh/v1"
           : kind == "NodeClass" ? "eks.amazonaws.com/v1"
                                 : "karpenter.k8s.aws/v1");
    if (kind == "NodePool")
        completePool(object);
}

bool isCrdDefault(const Path& path, const Value& value) {
    static const Value defaults = [] {
        Value object;
        object.ensure({"spec", "template", "spec", "expireAfter"}) = "720h";
        object.ensure({"spec", "disruption"}) =
            Value::map({{"consolidateAfter", "0s"},
                        {"consolidationPolicy", "WhenEmptyOrUnderutilized"},
                        {"budgets", Value::list({Value::map({{"nodes", "10%"}})})}});
        object.ensure({"spec", "metadataOptions"}) = Value::map({{"httpEndpoint", "enabled"},
                                                                 {"httpProtocolIPv6", "disabled"},
                                                                 {"httpPutResponseHopLimit", 1},
                                                                 {"httpTokens", "required"}});
        return object;
    }();
    return defaults.at(path) == value;
}

} // namespace cutlist
