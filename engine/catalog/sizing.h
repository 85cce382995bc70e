#pragma once

#include "catalog/catalog.h"
#include "model/node_class.h"
#include "model/scenario.h"

// How large a node is, once a node class and the kubelet have had their say.
namespace cutlist {

bool isWindows(AmiFamily family);

/// `aws` is Catalog::aws.
Resources capacityOf(const CatalogType& type, bool aws, const NodeClass& nodeClass, const KarpenterSettings& settings);
Resources allocatableOf(const CatalogType& type, bool aws, const NodeClass& nodeClass, const Resources& capacity);

/// The size of all the EBS volumes that a node of the class is launched with.
std::int64_t volumeBytesOf(const NodeClass& nodeClass);

} // namespace cutlist
