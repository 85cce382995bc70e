#include "invocation.h"

namespace cutlist::cli {

Command exportCommand() {
    return {.name = "export", .summary = "Write NodePools and node classes as YAML"};
}

} // namespace cutlist::cli
