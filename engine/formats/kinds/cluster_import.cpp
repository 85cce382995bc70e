#include "formats/kinds/table.h"

#include <fmt/core.h>

namespace cutlist {

void readClusterImport(const Object& object, Reading&) {
    requireOwnVersion(object);
    const Field spec = object["spec"];
    for (const Field& gap : spec["gaps"].items())
        gap.warn("import-gap",
                 fmt::format("the import of {} lacks its {} objects: {}", spec["context"].text("the cluster"),
                             gap["kind"].text(), gap["reason"].text()),
                 "import again with the right to list them, or add them from files");
}

} // namespace cutlist
