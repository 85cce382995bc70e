#include "formats/kinds/table.h"
#include "formats/reading/admission.h"
#include "formats/reading/selectors.h"

namespace cutlist {

void readSecurityGroupPolicy(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.expectKeys({"podSelector", "serviceAccountSelector", "securityGroups"});
    const SecurityGroupPolicy policy{readLabelSelector(spec["podSelector"]),
                                     readLabelSelector(spec["serviceAccountSelector"])};
    auto& policies = reading.state<Surroundings>().webhooks.policies[object.origin.id.ns];
    policies.erase(object.origin.id.name);
    if ((!policy.pods.absent || !policy.serviceAccounts.absent) && !spec["securityGroups"]["groupIds"].items().empty())
        policies.emplace(object.origin.id.name, policy);
}

void readServiceAccount(const Object& object, Reading& reading) {
    Labels labels;
    for (const Value::Member& label : object.root.value()["metadata"]["labels"].members())
        labels.emplace(label.key, label.value.text());
    reading.state<Surroundings>().webhooks.serviceAccounts[object.name()] = std::move(labels);
}

} // namespace cutlist
