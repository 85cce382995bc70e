#pragma once

#include "catalog/catalog.h"
#include "catalog/type_list.h"

// Where a node class launches, and which types.
namespace cutlist::aws {

inline constexpr const char* partitionKey = "karpenter.k8s.aws/placement-group-partition";
inline constexpr const char* placementGroupKey = "karpenter.k8s.aws/placement-group-id";
/// No object states a placement group's partitions, so it is taken to have the most that EC2 allows.
inline constexpr int assumedPartitions = 7;

/// A zone as the user's account names it.
struct LaunchZone {
    std::string name;
    std::string id;
    int inCatalog = 0; ///< The catalog's zone of that id, whose name may differ.
};

/// The Scenario's zones, or else those of the class's subnets, or else the plan's usual ones. By name.
std::vector<LaunchZone> launchZonesOf(const Catalog& catalog, const Scenario& scenario, const NodeClass& nodeClass);
/// `offered` has the type's labels under the class.
ClassRule ruleAgainst(const NodeClass& nodeClass, const EksSettings& settings, const CatalogType& type,
                      const OfferedType& offered);
/// Whether Auto Mode's list of families is known to lack this one.
bool autoModeLacks(std::string_view family);
/// The labels of a node in a placement group. `id` may be empty.
Term placementLabelsOf(const std::string& id);

} // namespace cutlist::aws
