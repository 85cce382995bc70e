#pragma once

#include "core/resources.h"
#include "model/requirement.h"
#include "model/taint.h"

#include <memory>

namespace cutlist {

struct HostPort {
    int port = 0;
    std::string protocol = "TCP";
    std::string address; ///< Empty for every address, as are 0.0.0.0 and :: once read.

    bool clashesWith(const HostPort& other) const {
        return port == other.port && protocol == other.protocol &&
               (address.empty() || other.address.empty() || address == other.address);
    }
    bool operator==(const HostPort&) const = default;
};

struct PreferredTerm {
    int weight = 1;
    Term term;

    bool operator==(const PreferredTerm&) const = default;
};

/// `matchLabelKeys` are already folded into the selector.
struct SpreadConstraint {
    std::string key;
    LabelSelector selector;
    int maxSkew = 1;
    int minDomains = 0;
    bool required = true; ///< DoNotSchedule, or else ScheduleAnyway.
    bool honorNodeAffinity = true;
    bool honorTaints = false;

    bool operator==(const SpreadConstraint&) const = default;
};

struct PodAffinityTerm {
    std::string key;
    LabelSelector selector;
    std::vector<std::string> namespaces; ///< Resolved and sorted: the pod's own when unstated.
    bool allNamespaces = false;
    int weight = 0; ///< 0 for a required term.

    bool operator==(const PodAffinityTerm&) const = default;
};

/// A volume that counts against a node's attach limit.
struct AttachedVolume {
    std::string driver;
    std::string claim; ///< "namespace/name", shared by the pods that name it; empty when each pod has its own.

    bool operator==(const AttachedVolume&) const = default;
};

struct PodDevices;

/// All that planning needs of a pod. Pods that are alike share one.
struct PodSpec {
    std::string ns = "default";
    Labels labels;
    Resources requests; ///< The pod's effective total, with its one `pods`.
    Term nodeSelector;
    std::vector<Term> requiredTerms; ///< Alternatives, most wanted first.
    std::vector<PreferredTerm> preferredTerms;
    std::vector<std::vector<Term>> volumeTerms; ///< For each volume that is tied to a place, its alternatives.
    std::vector<Toleration> tolerations;
    /// With hostNetwork this has the container ports too, except in a DaemonSet's template.
    std::vector<HostPort> hostPorts;
    std::vector<SpreadConstraint> spreads;
    std::vector<PodAffinityTerm> affinity;
    std::vector<PodAffinityTerm> antiAffinity;
    std::int64_t priority = 0;
    std::int64_t deletionCost = 0;
    std::string llmazFlavors; ///< Those of its model that it claims, with commas between them.
    bool doNotDisrupt = false;
    /// When not empty, Karpenter ignores the pod, and this says why: "claim data is not bound".
    std::string ignoredBecause;
    std::vector<AttachedVolume> attached;
    bool hostNetwork = false;
    bool preempts = true;                           ///< False under preemptionPolicy: Never.
    bool claimsDevices = false;                     ///< A container has `resources.claims`.
    std::shared_ptr<const PodDevices> devices = {}; ///< Null without device claims.
    std::int64_t graceSeconds = 30;
    std::int64_t protectedSeconds = 0;          ///< How long `doNotDisrupt` lasts from the pod's start; 0 for good.
    std::optional<std::int64_t> disruptionCost; ///< karpenter.sh/disruption-cost

    bool operator==(const PodSpec&) const = default;
};

using PodSpecPtr = std::shared_ptr<const PodSpec>;

} // namespace cutlist
