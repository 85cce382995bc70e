#pragma once

#include "core/finding.h"
#include "model/capacity_buffer.h"
#include "model/instance_type.h"
#include "model/pod_spec.h"
#include "model/refusal.h"
#include "model/settling.h"

// What planning returns. Indexes point into the Project that was planned.
namespace cutlist {

struct PlanOptions {
    bool consolidate = false;
    bool oneByOne = false; ///< Each pod gets its own round, in the project's order.
    bool peak = false;     ///< Every autoscaler is at its maximum.

    bool operator==(const PlanOptions&) const = default;
};

/// What a pod gave up before it was placed.
struct Relaxation {
    int term = 0; ///< The required node affinity term that it was placed under.
    int preferredAffinities = 0;
    int preferredAntiAffinities = 0;
    int preferredNodeTerms = 0;
    int softSpreads = 0;
    bool toleratesSoftTaints = false;

    bool operator==(const Relaxation&) const = default;
};

/// Alike pods on one node.
struct Placement {
    int workload = 0;
    PodSpecPtr spec;
    int count = 0;
    bool running = false; ///< They were on this node in the input.
    Relaxation relaxed;
    /// The pools that refused them first, under earlier terms too. Null when none did.
    std::shared_ptr<const Refusals> passedOver;
};

/// The daemon overhead of each type of a pool, beyond what all its types have.
struct TypeOverheads {
    std::vector<Resources> distinct;
    std::map<std::string, std::size_t, std::less<>> ofType; ///< Into `distinct`; a type that has none is left out.
};

/// What Karpenter asked for when it launched a node.
struct Launch {
    int round = 0;
    std::shared_ptr<const Term> requirements; ///< The pool's, tightened by the pods and topology.
    Resources requests;                       ///< The pods', and the daemon overhead of the launched type.
    Resources headroom;                       ///< Left under each of the pool's limits when it was opened.
    int candidates = 0;                       ///< Types sent to EC2, at most 60.
    double dearestPrice = 0;  ///< Of those, as the capacity type launched. For spot, EC2 may pick any of them.
    bool replacement = false; ///< Launched by consolidation.
    double expectedPrice = 0; ///< For spot, the list price that EC2 is likely to charge; otherwise 0.
    std::shared_ptr<const TypeOverheads> overheads; ///< Null when every type has the same.

    /// What `requests` would have been on the type `other`, where they are those of `launched`.
    Resources requestsOn(std::string_view other, std::string_view launched) const;
};

/// Why consolidation leaves a node.
struct Blocker {
    enum class Reason : std::uint8_t {
        None,             ///< Consolidation was not asked for.
        NotOwned,         ///< Not a node of one of the project's pools.
        StaticPool,       ///< Its pool has fixed replicas.
        Never,            ///< consolidateAfter: Never
        NodeAnnotation,   ///< karpenter.sh/do-not-disrupt on the node.
        PodAnnotation,    ///< The same on a pod of workload `subject`.
        DisruptionBudget, ///< The PodDisruptionBudget `subject` allows no eviction.
        PoolBudget,       ///< The pool's budget is 0, or nodes that are not Ready use it up: `subject` is one.
        NotEmpty,         ///< The policy is WhenEmpty.
        NoPlace,          ///< A pod of workload `subject` has nowhere to go.
        SeveralNodes,     ///< Its pods would need more than one new node.
        NothingCheaper,   ///< No replacement costs less.
        SpotToSpot,       ///< spotToSpotConsolidation is off.
        FewSpotTypes,     ///< Fewer than 15 cheaper spot types.
        MinValues,        ///< The cheaper types break minValues.
        PoolOverLimit,    ///< The next action needs a node from pool `subject`, which is past a limit.
        NotInitialized,   ///< It has registered, and Karpenter has not yet marked it initialized.
        HoldsBuffer,      ///< It is empty but for the room that the CapacityBuffer `subject` keeps.
        Unbalanced,       ///< The saving is too small for Balanced; `subject` is the score.
        Endless,          ///< Karpenter would remove it and launch its like, again and again.
    };

    Reason reason = Reason::None;
    std::string subject;
};

struct PlannedDevices;

struct PlannedNode {
    std::string name;
    bool existing = false;
    std::string nodePool; ///< Empty when it has no such label.
    InstanceTypePtr type; ///< Never null. It has overlays' capacity.
    std::string zone;
    CapacityType capacityType = CapacityType::OnDemand;
    std::string reservationId;
    double pricePerHour = 0; ///< What Karpenter decides by: with overlays, and nearly 0 when reserved.
    double listPrice = 0;    ///< The catalog's; the on-demand price when reserved. 0 when the catalog lacks the type.
    std::vector<Placement> pods; ///< In order of arrival, DaemonSets left out.
    Resources podRequests;
    Resources daemonRequests;
    std::optional<Launch> launch; ///< Empty for a running node.
    Blocker blocker;
    std::optional<double> hours; ///< That it runs in a month, when schedules make that less than all.
    std::shared_ptr<const PlannedDevices> devices = {}; ///< Null unless device claims hold some.

    int podCount() const;
};

struct Hold;

/// Alike pods that found no place.
struct PendingPods {
    int workload = 0;
    PodSpecPtr spec;
    std::int64_t count = 0;
    /// Of the last attempt: for each required term, each pool in the order tried, with preferences dropped as far as
    /// they were. Empty when there is no pool, or `spec->ignoredBecause` says why.
    Refusals refusals;
    std::shared_ptr<const Hold> hold = {}; ///< Set when a queue or a gang keeps them back, and no pool.
};

struct ConsolidationStep {
    enum class Method : std::uint8_t { Empty, SeveralNodes, OneNode };

    Method method = Method::Empty;
    std::vector<std::string> removed;
    std::string replacement; ///< Its name; empty when the nodes were only deleted.
    std::string replacementType;
    int podsMoved = 0;
    double savingPerHour = 0;
    // What Planner::planAfterLoss needs to take the step again.
    std::vector<std::uint32_t> nodeIds;
    int pass = 0; ///< The other controllers act between passes.
};

struct Plan {
    PlanOptions options;
    std::vector<PlannedNode> nodes; ///< Running ones by name, then launched ones in order.
    std::vector<PendingPods> pending;
    std::vector<ConsolidationStep> steps;
    int rounds = 0;
    Findings findings; ///< From planning; those from reading are in the Project.
    /// The input's nodes before any controller acts, without their pods. Empty for a design, and for a bare plan.
    std::vector<PlannedNode> running;
    std::vector<Rollout> rollouts;
    std::vector<DriftedNode> drift;
    std::vector<Preemption> preemptions;
    std::vector<std::string> emptied; ///< Running nodes that lose their pods, and that Karpenter then removes.
    std::vector<PendingDaemon> pendingDaemons;
    std::vector<BufferRoom> buffers;

    double pricePerHour() const;
    std::int64_t pendingCount() const;
    std::int64_t placedCount() const;
};

} // namespace cutlist
