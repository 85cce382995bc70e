#pragma once

#include <string>

namespace cutlist::test {

/// A file of the checkout, such as "resources/examples/web-on-spot.yaml".
std::string sourcePath(const std::string& relative);
/// A file of the build tree, such as "bin/cutlist".
std::string buildPath(const std::string& relative);

} // namespace cutlist::test
