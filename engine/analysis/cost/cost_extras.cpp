#include "analysis/cost/cost_extras.h"

#include "catalog/type_list.h"
#include "cloud/aws/keys.h"
#include "cloud/aws/list_prices.h"
#include "cloud/aws/volumes.h"
#include "cloud/cloud.h"
#include "core/among.h"
#include "core/text.h"
#include "core/wording.h"

#include <algorithm>

namespace cutlist {
namespace {

bool appliesTo(const NodeFee& fee, const PlannedNode& node) {
    return fee.nodePool.empty() || globMatches(fee.nodePool, node.nodePool);
}

bool standsForAutoMode(const NodeFee& fee) {
    return globMatches("*auto*mode*", lowerCase(fee.name)) || fee.percentOfOnDemand == aws::usualAutoModeFeePercent;
}

} // namespace

Extras::Extras(const Project& project, const Catalog& catalog, const BillingTerms& terms)
    : m_project(project), m_catalog(catalog), m_terms(terms),
      m_defaults(cloudOf(catalog).rules().eksCharges && !project.scenario.bare ? project.scenario.eks
                                                                               : EksSettings::none()) {
    for (const NodePool& pool : project.pools)
        m_classes.emplace(pool.name, nodeClassOf(project, pool));
    for (const RunningNode& node : project.nodes)
        if (node.publicAddress || !node.volumes.empty())
            m_sources.emplace(node.name, &node);
}

double Extras::volumes(const PlannedNode& node) const {
    if (!m_terms.volumePerGibMonth && !m_defaults.rootVolumes)
        return 0;
    double perMonth = 0;
    for (const BlockDevice& volume : volumesOf(node))
        perMonth += m_terms.volumePerGibMonth ? aws::billedGibibytes(volume) * *m_terms.volumePerGibMonth
                                              : aws::volumePerMonth(volume, m_catalog.region);
    return perMonth / hoursPerMonth;
}

double Extras::windowsLicence(const PlannedNode& node) const {
    if (valueOf(node.type->labels, label::os) != "windows")
        return 0;
    const CatalogType* type = m_catalog.findType(node.type->name);
    const double vcpus = static_cast<double>((type ? type->resources : node.type->capacity)[resource::cpu]) / 1000;
    return vcpus * m_terms.windowsPerVcpuHour.value_or(
                       m_defaults.windowsLicences ? aws::windowsPerVcpuHour(node.type->name) : 0);
}

double Extras::autoModeFee(const PlannedNode& node) const {
    return m_defaults.autoModeFee && owesAutoModeFee(node)
               ? onDemandPrice(node) * aws::autoModeFeePercent(node.type->name) / 100
               : 0;
}

double Extras::publicAddress(const PlannedNode& node) const {
    const NodeClass* nodeClass = classOf(node);
    const RunningNode* source = sourceOf(node);
    const bool hasOne = (nodeClass && nodeClass->publicAddress) || (source && source->publicAddress);
    return hasOne && m_defaults.publicAddresses ? aws::publicAddressPerHour : 0;
}

double Extras::nodeFee(const NodeFee& fee, const PlannedNode& node) const {
    return appliesTo(fee, node) ? fee.perHour + onDemandPrice(node) * fee.percentOfOnDemand / 100 : 0;
}

double Extras::clusterFee() const {
    if (m_terms.clusterPerHour)
        return *m_terms.clusterPerHour;
    if (!m_defaults.clusterFee.value_or(m_project.scenario.cluster.whole))
        return 0;
    return aws::isInExtendedSupport(m_project.scenario.cluster.version, today()) ? aws::extendedClusterPerHour
                                                                                 : aws::standardClusterPerHour;
}

bool Extras::paysExtendedSupport() const {
    return !m_terms.clusterPerHour && clusterFee() > aws::standardClusterPerHour;
}

bool Extras::owesAutoModeFee(const PlannedNode& node) const {
    const NodeClass* nodeClass = classOf(node);
    if (nodeClass ? !nodeClass->autoMode : valueOf(node.type->labels, aws::computeTypeKey) != "auto")
        return false;
    return std::ranges::none_of(m_terms.nodeFees,
                                [&](const NodeFee& fee) { return standsForAutoMode(fee) && appliesTo(fee, node); });
}

const NodeClass* Extras::classOf(const PlannedNode& node) const {
    const auto found = m_classes.find(node.nodePool);
    return found == m_classes.end() ? nullptr : &found->second;
}

const RunningNode* Extras::sourceOf(const PlannedNode& node) const {
    if (const auto found = m_sources.find(node.name); found != m_sources.end())
        return found->second;
    // A node that its group adds is like the group's blank.
    for (const RangedGroup& group : m_project.rangedGroups)
        if (isAmong(group.name, node.type->nodeGroups))
            return &group.blanks.front();
    return nullptr;
}

std::vector<BlockDevice> Extras::volumesOf(const PlannedNode& node) const {
    if (isAmong(valueOf(node.type->labels, aws::computeTypeKey), {"fargate", "hybrid"}))
        return {};
    if (const RunningNode* source = sourceOf(node); source && !source->volumes.empty())
        return source->volumes;
    const CatalogType* type = m_catalog.findType(node.type->name);
    const NodeClass* nodeClass = classOf(node);
    // A running node says more of its disk than a class that was only assumed.
    const bool knowsBetter = nodeClass && nodeClass->origin.id.kind.empty() && !nodeClass->autoMode && node.existing;
    return nodeClass && !knowsBetter ? aws::volumesOf(*nodeClass, type) : aws::volumesOf(*node.type, type);
}

double Extras::onDemandPrice(const PlannedNode& node) const {
    return listPriceOf(m_catalog, node.type->name, node.zone, CapacityType::OnDemand).value_or(0);
}

} // namespace cutlist
