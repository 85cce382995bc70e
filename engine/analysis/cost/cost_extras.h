#pragma once

#include "catalog/catalog.h"
#include "model/billing.h"
#include "model/plan.h"
#include "model/project.h"

namespace cutlist {

/// What is charged beside instances, in dollars per hour: at the price in the Scenario's billing terms, or else at
/// AWS's, unless the Scenario turns that off.
class Extras {
public:
    Extras(const Project& project, const Catalog& catalog, const BillingTerms& terms);

    double volumes(const PlannedNode& node) const;
    double windowsLicence(const PlannedNode& node) const;
    double autoModeFee(const PlannedNode& node) const;
    double publicAddress(const PlannedNode& node) const;
    double nodeFee(const NodeFee& fee, const PlannedNode& node) const;
    double clusterFee() const;
    /// Whether the cluster fee is AWS's for a version past its standard support.
    bool paysExtendedSupport() const;

    /// Whether the node is one of Auto Mode's, and no node fee of the Scenario stands for its fee.
    bool owesAutoModeFee(const PlannedNode& node) const;

private:
    const NodeClass* classOf(const PlannedNode& node) const;
    const RunningNode* sourceOf(const PlannedNode& node) const;
    std::vector<BlockDevice> volumesOf(const PlannedNode& node) const;
    double onDemandPrice(const PlannedNode& node) const;

    const Project& m_project;
    const Catalog& m_catalog;
    const BillingTerms& m_terms;
    EksSettings m_defaults;
    std::map<std::string_view, NodeClass> m_classes;          ///< By pool.
    std::map<std::string_view, const RunningNode*> m_sources; ///< By name: those with volumes or a public address.
};

} // namespace cutlist
