#pragma once

#include "core/finding.h"
#include "model/instance_type.h"

// What an account pays beside list prices. None of it changes what Karpenter decides. Amounts are dollars.
namespace cutlist {

struct Discount {
    double percent = 0;
    std::string family; ///< A glob; empty for all.
    std::optional<CapacityType> capacityType;
    Location location;
};

struct SavingsPlan {
    std::string name;
    double commitmentPerHour = 0;
    double percent = 0; ///< Its rates are this far below on-demand prices.
    std::string family; ///< A glob for an EC2 Instance plan; empty for a Compute plan.
    Location location;
};

struct ReservedInstances {
    std::string instanceType;
    std::string zone; ///< Empty for regional ones, which cover other sizes of the family too.
    std::int64_t count = 0;
    double pricePerHour = 0; ///< Of one, with any upfront payment spread over the term.
    Location location;
};

struct NodeFee {
    std::string name;
    double perHour = 0;
    double percentOfOnDemand = 0;
    std::string nodePool; ///< A glob; empty for every node.
    Location location;
};

struct WorkloadHours {
    std::string workload; ///< A glob over "namespace/name".
    double hoursPerMonth = 0;
    Location location;
};

struct BillingTerms {
    std::vector<Discount> discounts; ///< The first that matches applies, to what no commitment covers.
    std::vector<SavingsPlan> savingsPlans;
    std::vector<ReservedInstances> reservedInstances;
    std::vector<NodeFee> nodeFees;
    std::vector<WorkloadHours> hours; ///< The first that matches applies.
    std::optional<double> volumePerGibMonth;
    std::optional<double> windowsPerVcpuHour;
    std::optional<double> clusterPerHour;
};

} // namespace cutlist
