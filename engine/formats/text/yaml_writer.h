#pragma once

#include "core/value.h"

// Values as text that Kubernetes reads back as the same values. How a value was first written plays no part.
namespace cutlist {

/// One document in block style, ending in a line break. Short lists of scalars stay on one line.
std::string writeYaml(const Value& value);
/// Documents with `---` between them.
std::string writeYamlDocuments(const std::vector<Value>& documents);
/// One line in flow style, with no line break. It may stand anywhere, inside a flow collection too.
std::string writeFlowYaml(const Value& value);
/// JSON with no final line break; on one line when `indent` is 0.
std::string writeJson(const Value& value, int indent = 2);

} // namespace cutlist
