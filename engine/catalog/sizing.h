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

/// The size of the data volume of a class that states none.
std::int64_t defaultDiskOf(const NodeClass& nodeClass);
/// The addresses that the VPC CNI has for pods, without prefixes, when it cannot use some of the interfaces.
std::int64_t podAddressesOf(const CatalogType& type, const NodeClass& nodeClass, int reservedInterfaces);

} // namespace cutlist
