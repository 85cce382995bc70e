#pragma once

#include "catalog/type_list.h"

#include <span>

namespace cutlist {

struct CatalogType;
struct DeviceSet;
struct NodePool;
struct Project;

/// The object that a pool's `nodeClassRef` names.
struct NodeClassKind {
    const char* group;
    const char* kind;
    const char* version;
    const char* defaults; ///< Whose are assumed for a missing one, in a sentence: "AL2023's".

    std::string apiVersion() const { return std::string(group) + "/" + version; }
};

/// One of a cloud's limits on running vCPUs.
struct QuotaClass {
    std::string_view id;       ///< As in InstanceType::quotaClass, and in a Scenario.
    std::string_view families; ///< As the cloud's console words them: "G and VT".
    std::string_view onDemandCode;
    std::string_view spotCode; ///< Empty when the class is not sold as spot.
};

/// Where clouds differ by a yes or a word. Code tests one of these, and never which cloud it has.
struct CloudRules {
    bool spotByCapacity = false;  ///< A spot launch weighs price against spare capacity, so its price is an estimate.
    bool someZones = false;       ///< A cluster seldom spans all the zones of its region.
    bool interfaceLimits = false; ///< A type's network interfaces limit its pods' addresses and its volumes.
    bool classRulesOutTypes = false;
    bool eksCharges = false;
    std::string_view burstableCategory;
    std::string_view attachedOnRequest; ///< A resource that a node has only if it was launched for it.
};

/// What a provider of Karpenter adds to its core. A cloud is a folder here, and a line in `cloud.cpp`.
class Cloud {
public:
    virtual ~Cloud() = default;

    virtual CloudRules rules() const = 0;

    /// As the model has them, which is not always as a manifest does.
    virtual const LabelKeys& keys() const = 0;
    /// The model's key as this cloud's manifests have it.
    virtual std::string spellKey(std::string_view key) const { return std::string(key); }
    Requirement spell(Requirement requirement) const;
    Term spell(Term term) const;
    /// The labels that it gives all its nodes, and refuses in a pool's template.
    virtual Labels ownLabels() const { return {}; }
    /// Sets the typed facts of a machine from its labels.
    virtual void readFacts(InstanceType& machine) const = 0;
    /// Of a running node, which Karpenter may not have launched.
    virtual CapacityType capacityTypeOf(const Labels& node) const = 0;

    virtual const NodeClassKind& nodeClassKind() const = 0;
    /// What is assumed of a class that the input lacks.
    virtual NodeClass defaultNodeClass(const std::string& name) const = 0;
    /// The field of `spec` whose change from `before` to `after` drifts the class's nodes; empty for none.
    virtual std::string driftedField(const NodeClass& before, const NodeClass& after) const = 0;
    /// The field that no longer selects what the class's own status has, as after an edit to a dump; empty for none.
    virtual std::string fieldAheadOfStatus(const NodeClass& nodeClass, const Scenario& scenario) const = 0;

    /// Reads only the scenario's zones, reservations, cluster facts, and settings for Karpenter and the platform.
    virtual TypeList listTypes(const Catalog& catalog, const Scenario& scenario, const NodeClass& nodeClass) const = 0;
    /// Gives a machine its capacity and allocatable, and what follows from them.
    virtual void equip(InstanceType& machine, const CatalogType& type, const NodeClass& nodeClass,
                       const Scenario& scenario) const = 0;
    /// What DRA drivers publish on a node of this type.
    virtual DeviceSet devicesOf(const InstanceType& machine, const NodeClass& nodeClass,
                                const Scenario& scenario) const;
    /// Empty for a cloud without quotas.
    virtual std::span<const QuotaClass> quotaClasses() const = 0;
    /// Empty for a type that draws on none.
    virtual std::string quotaClassOf(std::string_view instanceType) const = 0;

    /// The zones of a plan, by name: the Scenario's, or else those that the cluster is likely to have.
    virtual std::vector<std::string> usedZones(const Catalog& catalog, const Scenario& scenario) const = 0;
    /// Of a zone, or of a region itself. Empty for a name that is not of this cloud's form.
    virtual std::string regionOf(std::string_view place) const = 0;
};

/// For what is made, read or shown before anything names a cloud.
const Cloud& defaultCloud();
/// Null unless `kind` is that of a cloud's node class.
const Cloud* findCloudOfKind(std::string_view kind);
/// Null unless `group` is the API group of a cloud's node class.
const Cloud* findCloudOfGroup(std::string_view group);
const Cloud& cloudOfKind(std::string_view nodeClassKind);
const Cloud& cloudOf(const NodePool& pool);
const Cloud& cloudOf(const NodeClass& nodeClass);
/// That of its first pool.
const Cloud& cloudOf(const Project& project);
/// The one that sells its machines.
const Cloud& cloudOf(const Catalog& catalog);
/// The one that runs a node with these labels.
const Cloud& cloudOfNode(const Labels& labels);

/// The pool's node class, or its cloud's defaults when the input lacks it.
NodeClass nodeClassOf(const Project& project, const NodePool& pool);

inline TypeList listTypes(const Catalog& catalog, const Scenario& scenario, const NodeClass& nodeClass) {
    return cloudOf(catalog).listTypes(catalog, scenario, nodeClass);
}

} // namespace cutlist
