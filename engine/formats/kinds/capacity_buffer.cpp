#include "formats/kinds/table.h"

namespace cutlist {

void readCapacityBuffer(const Object& object, Reading& reading) {
    const Value& spec = object["spec"].value();
    const auto isNone = [&](const char* key) { return spec[key].isNull() || spec[key].text() == "0"; };
    // With neither count stated, it is as large as its limits allow.
    if (isNone("replicas") && isNone("percentage") && (spec.find("replicas") || spec.find("percentage")))
        return;
    reading.leaveUnread(object, "the spare nodes that a capacity buffer holds are not planned",
                        "add a Deployment of its size to the plan");
}

} // namespace cutlist
