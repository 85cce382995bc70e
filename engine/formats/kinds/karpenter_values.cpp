#include "formats/karpenter/controller.h"
#include "formats/kinds/table.h"

namespace cutlist {

// They matter only when all objects are read, since a Deployment is better evidence.
void readKarpenterValues(const Object& object, Reading& reading) {
    reading.state<ChartClues>().valuesFiles.push_back(object.origin);
}

} // namespace cutlist
