#include "formats/editing/to_value.h"

#include "core/quantity.h"
#include "model/scenario.h"

namespace cutlist {
namespace {

Value withoutBlanks(Value map) {
    std::erase_if(map.members(), [](const Value::Member& member) { return member.value.text().empty(); });
    return map;
}

} // namespace

Value toValue(const Labels& labels) {
    Value map = Value::map();
    for (const auto& [key, value] : labels)
        map.set(key, value);
    return map;
}

Value toValue(const Resources& resources) {
    Value map = Value::map();
    for (const auto& [name, amount] : resources)
        map.set(name, writeQuantity(name, amount));
    return map;
}

Value toValue(const Requirement& requirement) {
    Value map = Value::map({{"key", requirement.key}, {"operator", std::string(toString(requirement.op))}});
    if (!requirement.values.empty())
        map.set("values", Value::strings(requirement.values));
    return map;
}

Value toValue(const Term& term) {
    Value list = Value::list();
    for (const Requirement& requirement : term)
        list.append(toValue(requirement));
    return list;
}

Value toValue(const Taint& taint) {
    return withoutBlanks(Value::map({{"key", taint.key}, {"value", taint.value}, {"effect", taint.effect}}));
}

Value toValue(const Toleration& toleration) {
    return withoutBlanks(Value::map({{"key", toleration.key},
                                     {"operator", toleration.exists ? "Exists" : "Equal"},
                                     {"value", toleration.value},
                                     {"effect", toleration.effect}}));
}

Value toValue(const Unavailable& entry) {
    return withoutBlanks(Value::map({{"gpu", entry.gpu},
                                     {"instanceType", entry.instanceType},
                                     {"zone", entry.zone},
                                     {"capacityType", entry.capacityType},
                                     {"reservation", entry.reservation}}));
}

} // namespace cutlist
