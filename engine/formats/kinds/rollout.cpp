#include "formats/kinds/table.h"
#include "formats/reading/rollouts.h"
#include "formats/reading/scaling.h"
#include "formats/reading/steps.h"
#include "formats/reading/workloads.h"

#include <fmt/core.h>

namespace cutlist {
namespace {

void addRollout(const Object& rollout, PodSet set, Reading& reading) {
    Workload& workload =
        reading.addWorkload(rollout, readReplicas(rollout, reading), {"spec", "replicas"}, {std::move(set)});
    const Field strategy = rollout["spec"]["strategy"];
    if (!rollout["spec"]["paused"].flag())
        workload.update = strategy["blueGreen"] ? UpdateStrategy{"100%", "0"} : readSurge(strategy["canary"]);
}

/// A Rollout with `workloadRef` borrows the template of a Deployment, and may scale that down.
void borrowTemplate(const Object& rollout, Reading& reading) {
    const Field reference = rollout["spec"]["workloadRef"];
    const ObjectId id{reference["kind"].text("Deployment"), rollout.origin.id.ns, reference["name"].required().text()};
    const Object* lender = reading.find(id);
    if (!lender)
        return reference.warn("template-missing",
                              fmt::format("Rollout {} takes its pods from {} {}, which is not in the input",
                                          rollout.name(), id.kind, id.name),
                              "add it; until then the Rollout is left out");
    if (reference["scaleDown"].oneOf({"never", "onsuccess", "progressively"}, "never") != "never")
        for (Workload& workload : reading.project.workloads)
            if (workload.origin.id == id)
                workload.replicas = 0;
    addRollout(rollout, {.spec = reading.podSpec((*lender)["spec"]["template"], rollout)}, reading);
}

} // namespace

void readRollout(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.suspectKeys({"replicas", "selector", "template", "workloadRef", "strategy"});
    if (spec["workloadRef"]) {
        reading.state<Postponed>().tasks.emplace_back(
            [kept = reading.keep(object), &reading] { borrowTemplate(kept, reading); });
        return;
    }
    addRollout(object, podSetAt(object, {"spec", "template"}, reading), reading);
}

} // namespace cutlist
