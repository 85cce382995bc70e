#pragma once

#include "catalog/catalog.h"
#include "core/value.h"

namespace cutlist::aws {

/// A type from its entry in EC2's DescribeInstanceTypes, with keys as the AWS CLI prints them. It has no zones yet.
/// Empty when the entry lacks its name, vCPUs or memory.
std::optional<CatalogType> typeFromEc2(const Value& entry);

/// EC2 reports neither figure; Karpenter has them in tables.
void setNetworkFacts(CatalogType& type, std::optional<std::int64_t> bandwidthMbps, std::int64_t podEnis);
void copyNetworkFacts(const CatalogType& from, CatalogType& to);

/// "m5" of "m5.large"; the whole name when it has no dot.
inline std::string_view familyOf(std::string_view instanceType) {
    return instanceType.substr(0, instanceType.find('.'));
}

/// "nitro" or "xen"; empty for bare metal.
std::string_view hypervisorOf(const CatalogType& type);

/// Every label that Karpenter's AWS provider derives from a type's facts.
std::vector<std::string> ec2LabelKeys();

} // namespace cutlist::aws
