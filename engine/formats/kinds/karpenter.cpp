#include "formats/kinds/karpenter.h"

#include "cloud/aws/auto_mode.h"
#include "formats/kinds/table.h"
#include "formats/migration/karpenter_versions.h"
#include "formats/reading/steps.h"
#include "formats/reading/workloads.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {
namespace {

struct Waiting {
    std::vector<Object> objects;
};

void readV1(const Object& object, Reading& reading) {
    const std::string kind = object["kind"].text();
    if (kind == "NodePool")
        reading.project.pools.push_back(readNodePool(object));
    else
        reading.project.nodeClasses.push_back(&cloudOfKind(kind) == &aws::autoMode() ? readAutoModeClass(object)
                                                                                     : readNodeClass(object));
}

} // namespace

void readKarpenterObject(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    if (object.origin.id.kind == "NodePool" && !spec["template"]) {
        spec.expectKeys({"template", "limits", "disruption", "weight", "replicas"});
        throw OnlyAPatch();
    }
    if (!isOldKarpenterObject(object.root.value()) && object.version() != "v1" && !object.apiVersion.empty())
        object["apiVersion"].fail(fmt::format("{} of {} is not known", object.origin.id.kind, object.apiVersion),
                                  "give it as v1");
    // These move to the node class, and an error should point here.
    readKubelet(spec["kubeletConfiguration"]);
    readKubelet(spec["template"]["spec"]["kubelet"]);

    reading.state<Waiting>().objects.push_back(reading.keep(object));
}

void readKarpenterObjects(Reading& reading) {
    const std::vector<Object>& waiting = reading.state<Waiting>().objects;
    std::vector<PlacedObject> objects;
    for (const Object& object : waiting)
        objects.push_back({object.root.value(), object.origin.location});
    convertToV1(objects, reading.project.findings);
    for (std::size_t index = 0; index < objects.size(); ++index) {
        const Object& source =
            index < waiting.size() ? waiting[index] : *std::ranges::find_if(waiting, [&](const Object& object) {
                return object.origin.location == objects[index].location;
            });
        readV1({reading.adopt(std::move(objects[index].value), source.root), source.origin, source.apiVersion,
                source.order},
               reading);
    }
}

} // namespace cutlist
