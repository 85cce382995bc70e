#pragma once

#include "catalog/catalog.h"
#include "model/node_class.h"
#include "model/scenario.h"

// How large a node is, once a node class and the kubelet have had their say.
namespace cutlist::aws {

/// The type as sold, with its pods and its disk. `usualPods` counts when neither it nor the class states a number.
Resources capacityOf(const CatalogType& type, const NodeClass& nodeClass, std::int64_t usualPods);
/// The same, less what EC2 keeps, and with what its network gives.
Resources ec2CapacityOf(const CatalogType& type, const NodeClass& nodeClass, const KarpenterSettings& settings);
Resources ec2KubeReserved(const CatalogType& type, const NodeClass& nodeClass, const Resources& capacity);
/// `reserve` counts for the resources that the kubelet's `kubeReserved` leaves out.
Resources allocatableOf(const Resources& capacity, Resources reserve, const KubeletSettings& kubelet);

/// The size of the data volume of a class that states none.
std::int64_t defaultDiskOf(const NodeClass& nodeClass);
/// The addresses that the VPC CNI has for pods, without prefixes, when it cannot use some of the interfaces.
std::int64_t podAddressesOf(const CatalogType& type, const NodeClass& nodeClass, int reservedInterfaces);

} // namespace cutlist::aws
