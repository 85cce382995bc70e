#pragma once

#include "model/replay_log.h"
#include "simulate/fleet.h"

#include <algorithm>
#include <array>

// What a replay knows of each thing while it lasts. Nodes are named by their rows in the log, and pods by their ids in
// the fleet, which are used again.
namespace cutlist::simulate {

/// Pods that are alike in all that scheduling sees: those of one template, and with volumes in one zone.
struct PodForm {
    /// Its pods on one node.
    struct Presence {
        int node = 0;
        int live = 0;
        int ending = 0;
    };

    int podTemplate = 0;
    int workload = 0;
    int set = 0;
    PodSpecPtr spec;
    std::vector<int> inZone; ///< By LiveNode::zone, the same with volumes there. Empty when it has none to be tied by.
    std::map<std::vector<std::string>, int> flavored; ///< The same as Kueue starts it, by flavours that change it.

    // These hold for one stage.
    const schedule::Shape* shape = nullptr;
    schedule::Shape roomOnly; ///< For a pod that holds room, and counts in none of Karpenter's topologies.
    Id rank = 0;
    std::vector<Id> budgets;
    bool staysInDrain = false; ///< It tolerates the taint of a disrupted node.
    bool wantsDevices = false;

    std::vector<Presence> bound; ///< By node.
    std::map<int, Id> pending;   ///< By row, without those that wait for a preemption's victims.
    std::uint64_t refusedAt = 0; ///< LiveCluster::revision when `pending` last found no node; else 0.
};

struct LivePod {
    int row = noRow; ///< noRow once it is gone.
    int form = 0;
    int node = noRow;
    int nominatedTo = noRow; ///< Where it holds room while its victims exit.
    int owner = noRow;       ///< Its workload's revision, or its Job. noRow for a pod of a log.
    int ordinal = 0;
    int copy = 0;          ///< Which of its set's gangs it is in; or which row of a log it is of.
    int batch = 0;         ///< Of those in which its controller made pods at one time.
    std::size_t place = 0; ///< In LiveWorkload::pods.
    Millis runsFor = never;
    Millis unschedulableAt = never;
    Millis evictionDelay = 0; ///< Until a refused eviction is next tried; 0 until one was refused.
    bool gated = false;       ///< It waits for quota.
    bool awaitsLeader = false;
    bool awaitsGang = false; ///< It is bound, and does no work yet.
    bool ready = false;
    bool healthy = false; ///< Its disruption budgets count it.
    bool available = false;
    bool ending = false;
    bool unnoticed = false;   ///< It went with its node, and its controller does not know yet.
    bool unprotected = false; ///< Its do-not-disrupt has run out.
    bool backingOff = false;  ///< It has just preempted.
};

struct LiveNode {
    std::vector<Id> pods; ///< Those that are ending too.
    Id likeness = 0;      ///< Nodes of one have the same labels, taints and zone.
    int zone = 0;
    schedule::Room allocatable;
    schedule::Room unstated{0, 0}; ///< What kube-scheduler's scoring assumes of the pods that request none.
    Millis bornAt = 0;             ///< Before the start for a running node.
    Millis expireAfter = never;
    Millis gracePeriod = never;
    Millis lastPodEventAt = never;
    Millis nominatedUntil = 0;
    Millis deadline = never;                           ///< Of its drain.
    std::array<Millis, 2> daemonsGoneAt{never, never}; ///< The ordinary and the critical, once evicted.
    Millis emptySince = 0;
    int replaces = noRow; ///< The command that waits for it.
    int holdup = noRow;
    bool joined = false;
    bool hasDevices = false;    ///< Its device plug-ins have started, or it needs none.
    bool awaitsDevices = false; ///< It is initialized only then.
    bool leaving = false;
    bool draining = false;
    bool gone = false;
};

struct LiveWorkload {
    /// A pod that began to end since its controller last looked.
    struct Ended {
        LivePod pod;
        PodLife::Ending how = PodLife::Ending::None;
    };

    /// One of its Jobs that has not ended.
    struct Job {
        Millis startedAt = never; ///< Not while it is suspended for a queue.
        std::int64_t wanted = 0;
    };

    /// Null for one that an edit has removed.
    const PodSet* setAt(int set) const { return set < std::ssize(spec->sets) ? &spec->sets[set] : nullptr; }
    int firstSetOf(const Gang& gang) const {
        const auto isMember = [&](const PodSet& set) { return set.gang.get() == &gang; };
        return static_cast<int>(std::ranges::find_if(spec->sets, isMember) - spec->sets.begin());
    }

    const Workload* spec = nullptr;
    const WorkloadTimeline* timeline = nullptr;
    int index = 0;          ///< In the project in force.
    std::vector<int> forms; ///< For the next pods of each set.
    bool stateful = false;
    int revision = 1; ///< Pods with a lower one are outdated.
    std::int64_t replicas = 0;
    Millis scaledAt = -1;
    std::vector<Id> pods;  ///< Those that are not gone, less those of logs.
    std::int64_t live = 0; ///< Those that are not ending.
    std::int64_t ready = 0;
    std::vector<Ended> ended;
    std::map<int, Job> jobs;
    std::vector<int> volumeZones; ///< By ordinal; noRow until a pod was bound.
};

/// What has changed since these were last taken, for those who sleep until something does.
struct Notices {
    std::vector<int> workloads;
    std::vector<int> drains;
    std::vector<int> openings; ///< Nodes that may take a pod which they refused.
};

} // namespace cutlist::simulate
