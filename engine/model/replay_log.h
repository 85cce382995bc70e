#pragma once

#include "model/hold.h"
#include "model/plan.h"
#include "model/timeline.h"

#include <limits>

// What happened in a replay, and why. Rows are only ever added, in order of time, and an index names one for good.
namespace cutlist {

/// The time of what had not happened when the replay ended. It is later than any other.
inline constexpr Millis never = std::numeric_limits<Millis>::max();
/// An index that names no row.
inline constexpr int noRow = -1;

/// Pods of one workload that are alike.
struct PodKind {
    int workload = 0; ///< Into ReplayLog::workloads.
    int set = 0;
    PodSpecPtr spec;
};

struct PodCount {
    int podTemplate = 0;
    int count = 0;

    bool operator==(const PodCount&) const = default;
};

/// Why Karpenter, or a node group, asked for a node.
struct LaunchCause {
    enum class Kind : std::uint8_t {
        Initial,     ///< The cluster started with it.
        Pods,        ///< They were pending, or on a node that was marked for deletion.
        Replacement, ///< Of the nodes of `command`.
        StaticPool,
        NodeGroup,
    };

    Kind kind = Kind::Initial;
    int command = noRow;
    std::vector<PodCount> pods; ///< Those that it was chosen for. kube-scheduler may bind others.

    bool operator==(const LaunchCause&) const = default;
};

struct NodeLife {
    enum class Ending : std::uint8_t { None, Empty, Underutilized, Drifted, Expired, Interrupted, Lost, ScaledDown };

    PlannedNode node; ///< Without pods. `daemonRequests` has all its daemons.
    int stage = 0;    ///< In force when it was launched.
    LaunchCause cause;
    Millis claimedAt = 0;
    Millis launchedAt = 0; ///< Billing starts. All four are 0 for a node that the cluster started with.
    Millis readyAt = never;
    Millis initializedAt = never;
    Millis driftedAt = never;
    Millis markedAt = never; ///< Tainted, for the last time.
    Millis drainedFrom = never;
    Millis terminatedAt = never;   ///< Billing ends.
    Ending endedBy = Ending::None; ///< Set with `drainedFrom`, so also for a node whose drain never ends.
    int command = noRow;           ///< That ended it.
    int event = noRow;             ///< Of the Timeline, that ended it.
    int driftEvent = noRow;        ///< That drifted it; none when the input had drifted already.
    std::string drift;             ///< Why it drifted: "the pool's labels changed".
    bool reclaimed = false;        ///< EC2 took it before its drain was over.
};

struct PodLife {
    enum class Start : std::uint8_t { Initial, ScaleUp, Successor, Rollout, Job, Arrival };
    enum class Ending : std::uint8_t {
        None,
        Evicted,   ///< By the drain of its node, whose `endedBy` says why.
        Forced,    ///< By that drain, at the end of terminationGracePeriod, despite what guarded it.
        Lost,      ///< Its node went from under it.
        Preempted, ///< For the pod `preemptedBy`.
        ScaledDown,
        RolledOut,
        Finished,
        JobEnded, ///< Its Job failed, passed its deadline or was replaced.
    };

    Millis createdAt = 0;
    Millis ungatedAt = 0; ///< Until then, a queue or its gang's leader kept it from kube-scheduler and Karpenter.
    Millis boundAt = never;
    Millis readyAt = never;
    Millis endingAt = never; ///< It is no longer Ready, or no longer waits. It holds its room until `goneAt`.
    Millis goneAt = never;
    int podTemplate = 0;
    int node = noRow;
    int preemptedBy = noRow;
    int verdict = noRow; ///< Of the last round that found it a place.
    Start start = Start::Initial;
    Ending endedBy = Ending::None;

    bool wasEvicted() const {
        return endedBy == Ending::Evicted || endedBy == Ending::Forced || endedBy == Ending::Lost;
    }
    bool operator==(const PodLife&) const = default;
};

/// What a round made of some pods. A row is added when it differs from the last for that template.
struct RoundVerdict {
    Millis at = 0;
    int podTemplate = 0;
    bool placed = false;
    Relaxation relaxed;
    std::shared_ptr<const Refusals> refusals; ///< May be null. Pools are those of the stage in force.
};

/// Why pods are gated. A row is added when it differs from the last for that template.
struct GateVerdict {
    Millis at = 0;
    int podTemplate = 0;
    Hold hold;

    bool operator==(const GateVerdict&) const = default;
};

/// A voluntary disruption.
struct DisruptionCommand {
    enum class Method : std::uint8_t { Empty, StaticDrift, Drift, SeveralNodes, OneNode };
    enum class Outcome : std::uint8_t {
        Waiting, ///< For its replacements.
        Done,    ///< The drains began.
        LaunchFailed,
        TimedOut,
    };

    Millis at = 0; ///< When its nodes were tainted.
    Millis settledAt = never;
    Method method = Method::Empty;
    Outcome outcome = Outcome::Waiting;
    std::vector<int> nodes;
    std::vector<int> replacements;
    int podsToMove = 0;
    double savingPerHour = 0;

    bool operator==(const DisruptionCommand&) const = default;
};

struct FailedLaunch {
    Millis at = 0; ///< When the call returned.
    std::string nodePool;
    LaunchCause cause;
    Refusal refusal;
    std::string instanceType; ///< The one that it would have got; empty unless that was sold out.
    CapacityType capacityType = CapacityType::OnDemand;
};

/// A stretch in which a drifted node could not be replaced, or a drain could not go on.
struct Holdup {
    int node = 0;
    Millis from = 0;
    Millis until = never;
    bool draining = false;
    Blocker blocker; ///< For PoolBudget, `subject` is the pool.
};

struct ReplicaChange {
    enum class By : std::uint8_t { Start, Series, Event, Autoscaler, Keda, Apply };

    Millis at = 0;
    int workload = 0;
    std::int64_t replicas = 0;
    By by = By::Start;

    bool operator==(const ReplicaChange&) const = default;
};

struct ReplayLog {
    Millis span = 0;
    std::uint64_t seed = 0;
    std::vector<std::string> workloads; ///< Those of the first stage in its order, then each new name of later ones.
    std::vector<std::pair<Millis, std::size_t>> stages; ///< When each came into force. The first is {0, 0}.
    std::vector<PodKind> templates;
    std::vector<NodeLife> nodes;
    std::vector<PodLife> pods; ///< DaemonSets' are left out.
    std::vector<ReplicaChange> replicas;
    std::vector<Millis> rounds; ///< Those that found a place for a pod.
    std::vector<RoundVerdict> verdicts;
    std::vector<GateVerdict> gates;
    std::vector<DisruptionCommand> commands;
    std::vector<FailedLaunch> failedLaunches;
    std::vector<Holdup> holdups;
    Findings findings; ///< Such as churn that does not end.
};

} // namespace cutlist
