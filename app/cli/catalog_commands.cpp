#include "invocation.h"

namespace cutlist::cli {

Commands catalogCommands() {
    return {{.name = "catalog", .summary = "List, import and refresh instance types and prices"}};
}

} // namespace cutlist::cli
