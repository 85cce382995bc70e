#include "formats/kinds/table.h"
#include "formats/reading/pod_specs.h"
#include "formats/reading/rollouts.h"
#include "formats/reading/workloads.h"

namespace cutlist {

void readDaemonSet(const Object& object, Reading& reading) {
    object["spec"].expectKeys(
        {"selector", "template", "updateStrategy", "minReadySeconds", "revisionHistoryLimit", "templateGeneration"});
    PodTemplate pod =
        readPodTemplate(wholeTemplate(object, {"spec", "template"}), object.origin.id.ns, PodSource::DaemonTemplate);
    reading.project.daemonSets.push_back({.name = object.name(),
                                          .origin = object.origin,
                                          .spec = reading.state<PodSpecs>().add(pod, object.origin.location),
                                          .hostNetworkPorts = pod.hostNetworkPorts});
    noteTemplate(object, reading.project.daemonSets.back().spec, reading);
}

} // namespace cutlist
