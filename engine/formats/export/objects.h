#pragma once

#include "core/among.h"
#include "core/value.h"
#include "model/origin.h"

// Small questions about Kubernetes objects, and small edits to them.
namespace cutlist {

using Names = std::initializer_list<std::string_view>;

/// Of any version, Provisioners and AWSNodeTemplates included.
bool isPoolOrNodeClass(std::string_view apiVersion, std::string_view kind);
/// Those and NodeOverlays: what is exported whole, and applied.
bool isKarpenterObject(std::string_view apiVersion, std::string_view kind);
bool isKarpenterObject(const Value& object);
/// "NodePool general", "Deployment shop/web"
std::string sayObject(const ObjectId& id);

/// Null when there is nothing at `path`. Unlike Value::ensure(), it makes nothing.
Value* existing(Value& root, const Path& path);
void keepOnly(Value& map, Names keys);
/// Sixteen hex digits that stand for the text in a file name. Not for security.
std::string shortDigest(std::string_view text);

} // namespace cutlist
