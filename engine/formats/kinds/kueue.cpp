#include "formats/kinds/kueue.h"

#include "formats/kinds/table.h"
#include "formats/reading/content.h"
#include "formats/reading/unread.h"

#include <set>

namespace cutlist {
namespace {

struct QueuesSeen {
    bool any = false;
};

bool waitsForKueue(const Workload& workload) {
    const Value* object = workload.origin.written.get();
    if (!object || !workload.pods.empty() || workload.podCount() == 0)
        return false;
    const bool admitted = isFromCluster(*object) && !(*object)["spec"]["suspend"].isTrue();
    return !admitted && !(*object)["metadata"]["labels"]["kueue.x-k8s.io/queue-name"].isNull();
}

} // namespace

void readClusterQueue(const Object&, Reading& reading) {
    reading.state<QueuesSeen>().any = true;
}

void leaveQueuedUnread(Project& project, Reading& reading, const Overrides& overrides) {
    if (overrides.bare || !reading.state<QueuesSeen>().any)
        return;
    std::set<std::string> queued;
    for (Workload& workload : project.workloads) {
        if (!waitsForKueue(workload) || overrides.replicas.contains(workload.name))
            continue;
        workload.replicas = 0;
        workload.peakReplicas.reset();
        for (PodSet& set : workload.sets)
            set.fixed = set.extraAtPeak = 0;
        const Origin& origin = workload.origin;
        queued.insert(workload.name);
        addUnread(
            project, "not-modelled",
            {origin.id.kind, origin.id.name, origin.location,
             "Kueue's quotas and flavours are not applied, so what waits in its queues is not planned",
             "leave the ClusterQueues out of the input to plan all of it as admitted, or give some its --replicas",
             origin.id.ns, contentOf(*origin.written)});
    }
    // Their readers said that they are planned as if they ran.
    std::erase_if(project.findings, [&](const Finding& finding) {
        return finding.code == "suspended" && queued.contains(finding.message.substr(0, finding.message.find(' ')));
    });
}

} // namespace cutlist
