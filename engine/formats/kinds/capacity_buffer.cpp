#include "formats/karpenter/buffers.h"
#include "formats/kinds/table.h"

namespace cutlist {

void readCapacityBuffer(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.expectKeys({"podTemplateRef", "scalableRef", "replicas", "percentage", "limits", "provisioningStrategy"});
    const Field podTemplate = spec["podTemplateRef"];
    const Field scalable = spec["scalableRef"];
    if (podTemplate && scalable)
        scalable.fail("a CapacityBuffer cannot have both podTemplateRef and scalableRef", "remove one");
    if (podTemplate)
        podTemplate["name"].required().text();
    if (scalable) {
        scalable["name"].required().text();
        scalable["kind"].required().text();
    }
    if (podTemplate && !spec["replicas"] && !spec["limits"])
        podTemplate.fail("with podTemplateRef, a CapacityBuffer needs replicas or limits",
                         "add one, or name a workload under scalableRef to use percentage");
    spec["replicas"].count();
    spec["percentage"].integer();
    spec["limits"].resources();
    reading.state<BufferObjects>().buffers.insert_or_assign(object.name(), reading.keep(object));
}

// It runs nothing itself, so it is read only when a buffer names it.
void readPodTemplateObject(const Object& object, Reading& reading) {
    reading.state<BufferObjects>().podTemplates.insert_or_assign(object.name(), reading.keep(object));
}

} // namespace cutlist
