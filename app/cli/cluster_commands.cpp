#include "invocation.h"

namespace cutlist::cli {

Commands clusterCommands() {
    return {{.name = "cluster", .summary = "Import from, compare with and apply to a live cluster"}};
}

} // namespace cutlist::cli
