#pragma once

#include "model/node_class.h"

// What AWS charges beside instances, in dollars. docs/bill.md has the sources.
namespace cutlist::aws {

inline constexpr const char* volumePricesDate = "2022-02-10";
inline constexpr double publicAddressPerHour = 0.005;
inline constexpr double usualAutoModeFeePercent = 12;
inline constexpr double standardClusterPerHour = 0.10;
inline constexpr double extendedClusterPerHour = 0.60;

/// The region whose volume prices stand for those of `region`: itself, unless it is newer than the price list.
std::string_view volumePriceRegion(std::string_view region);
/// With its provisioned IOPS and throughput. An unstated type is gp3.
double volumePerMonth(const BlockDevice& volume, std::string_view region);
double windowsPerVcpuHour(std::string_view instanceType);
/// Of the type's on-demand price, however it is bought.
double autoModeFeePercent(std::string_view instanceType);
/// Whether EKS's standard support for a Kubernetes version, such as "1.31", is over on `date`. Not for an unknown one.
bool isInExtendedSupport(std::string_view version, std::string_view date);

} // namespace cutlist::aws
