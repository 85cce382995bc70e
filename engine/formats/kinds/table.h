#pragma once

#include "formats/reading/reading.h"

namespace cutlist {

enum class Scope : std::uint8_t { Namespaced, Cluster };

struct Kind {
    std::string_view group; ///< Empty for Kubernetes' core group.
    std::string_view name;
    Scope scope;
    void (*read)(const Object& object, Reading& reading);
};

#define KIND(group, name, scope, reader) void reader(const Object& object, Reading& reading);
#include "formats/kinds/table.inc"
#undef KIND

/// Null for a kind that has no reader. Without an `apiVersion`, the first of that name.
const Kind* findKind(std::string_view apiVersion, std::string_view name);
std::vector<std::string> kindNames();
/// Whether the kind is known to run no pods and to change none, as Services and ConfigMaps are.
bool isIrrelevantKind(std::string_view apiVersion, std::string_view name);

/// Refuses one of our own kinds that a newer version wrote.
void requireOwnVersion(const Object& object);

/// What an object is called everywhere. A dstack file has the kind "DstackRun", and its `name` or else its file's.
ObjectId identify(const Value& object, std::string_view path);

} // namespace cutlist
