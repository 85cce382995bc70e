#include "formats/kinds/table.h"
#include "formats/reading/pod_specs.h"
#include "formats/reading/workloads.h"

namespace cutlist {

void readDaemonSet(const Object& object, Reading& reading) {
    object["spec"].expectKeys(
        {"selector", "template", "updateStrategy", "minReadySeconds", "revisionHistoryLimit", "templateGeneration"});
    PodTemplate pod =
        readPodTemplate(wholeTemplate(object, {"spec", "template"}), object.origin.id.ns, PodSource::DaemonTemplate);
    reading.project.daemonSets.push_back(
        {object.name(), object.origin, reading.state<PodSpecs>().add(std::move(pod), object.origin.location)});
}

} // namespace cutlist
