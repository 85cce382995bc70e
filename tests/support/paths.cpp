#include "support/paths.h"

namespace cutlist::test {

std::string sourcePath(const std::string& relative) {
    return CUTLIST_SOURCE_DIR "/" + relative;
}

std::string buildPath(const std::string& relative) {
    return CUTLIST_BINARY_DIR "/" + relative;
}

} // namespace cutlist::test
