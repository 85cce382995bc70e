#include "core/among.h"
#include "core/text.h"
#include "formats/kinds/table.h"
#include "formats/reading/pod_roles.h"
#include "formats/reading/workloads.h"

#include <algorithm>

namespace cutlist {
namespace {

std::string replicaSpecsKeyOf(const std::string& kind) {
    return (kind == "XGBoostJob" ? "xgb" : lowerCase(kind.substr(0, kind.rfind("Job")))) + "ReplicaSpecs";
}

} // namespace

// The jobs of Kubeflow's training and MPI operators. The workers are the workload's replicas.
void readTrainingJob(const Object& object, Reading& reading) {
    const ObjectId& id = object.origin.id;
    const std::string key = replicaSpecsKeyOf(id.kind);
    const Field spec = object["spec"];
    const Field status = object["status"];
    const Field policy = spec["runPolicy"];
    spec.suspectKeys({key, "runPolicy", "elasticPolicy"});
    bool ganged = static_cast<bool>(policy["schedulingPolicy"]);
    std::vector<PodRole> roles;
    for (const Field& replicas : spec[key].members()) {
        replicas.suspectKeys({"replicas", "template"});
        const std::string type(replicas.name());
        const std::string name = lowerCase(type);
        const Path path{"spec", key, type};
        const Labels labels{{"training.kubeflow.org/job-name", id.name}, {"training.kubeflow.org/replica-type", name}};
        PodRole& role = roles.emplace_back(PodRole{podSetAt(object, path / "template", reading, labels)});
        role.set.role = name;
        role.scales = name == "worker";
        role.countPath = path / "replicas";
        const std::int64_t stated = replicas["replicas"].count().value_or(id.kind == "MPIJob" && role.scales ? 0 : 1);
        role.count =
            std::max<std::int64_t>(stated - status["replicaStatuses"][type]["succeeded"].count().value_or(0), 0);
        if (role.scales)
            role.most = spec["elasticPolicy"]["maxReplicas"].count();
        ganged = ganged || isAmong(replicas["template"]["spec"]["schedulerName"].text(),
                                   {"volcano", "scheduler-plugins-scheduler"});
    }
    if (roles.empty())
        throw OnlyAPatch();
    Workload& workload = addRoles(object, std::move(roles), reading);
    if (ganged)
        makeGang(workload, policy["schedulingPolicy"]["minAvailable"].count().value_or(0));
    if (hasCondition(status, "Succeeded") || hasCondition(status, "Failed") ||
        isSuspended(object, policy["suspend"], static_cast<bool>(status["conditions"])))
        leaveWithoutPods(workload);
}

} // namespace cutlist
