#pragma once

#include "catalog/catalog.h"
#include "core/value.h"

#include <span>

namespace cutlist {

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

/// What Karpenter takes a reserved instance to cost: nearly nothing, yet in the order of on-demand prices.
inline double reservedPriceOf(double onDemandPrice) {
    return onDemandPrice / 1e7;
}

/// Every label that Karpenter's AWS provider derives from a type's facts.
std::vector<std::string> ec2LabelKeys();

/// One of EC2's limits on running vCPUs.
struct QuotaClass {
    std::string_view id;       ///< As in InstanceType::quotaClass, and in a Scenario.
    std::string_view families; ///< As the Service Quotas console words them: "G and VT".
    std::string_view onDemandCode;
    std::string_view spotCode; ///< Empty when the class is not sold as spot.
};

std::span<const QuotaClass> quotaClasses();

} // namespace cutlist
