#pragma once

#include "simulate/pod_budgets.h"
#include "simulate/timeline/batcher.h"
#include "simulate/timeline/clock.h"
#include "simulate/timeline/live_budgets.h"
#include "simulate/timeline/live_gangs.h"
#include "simulate/timeline/live_queues.h"
#include "simulate/timeline/node_order.h"

#include <deque>
#include <set>

namespace cutlist {
class Planner;
}

namespace cutlist::simulate {

/// A cluster as its API server has it, and the log of how it came to be so. It decides nothing: the actors do, and
/// each change that they make here reaches the fleet, the log and the counts alike.
class LiveCluster {
public:
    /// As it is at the replay's start (staging.cpp).
    LiveCluster(const Planner& planner, const Timeline& timeline, std::uint64_t seed, const Control& control);
    LiveCluster(const LiveCluster&) = delete;
    LiveCluster& operator=(const LiveCluster&) = delete;

    /// Puts an edited input in force. The fleet is a new one afterwards.
    void enterStage(std::size_t stage, int event);
    /// A node as its Node object would describe it.
    RunningNode describe(int node) const;

    Millis now() const { return clock.now(); }
    Fleet& fleet() const { return *m_fleet; }
    const Project& project() const { return *m_project; }
    FleetNode& inFleet(int node) const { return m_fleet->nodes[order.idOf(node)]; }
    const schedule::Node& inRound(int node) const { return m_fleet->cluster.node(order.idOf(node)); }
    const PodForm& formOf(Id pod) const { return forms[pods[pod].form]; }

    // Pods (live_pods.cpp).
    /// Takes the form, owner, ordinal, copy and length of `made`.
    void createPod(const LivePod& made, PodLife::Start start);
    /// Its queue has quota for it, of these flavours.
    void admitPod(Id pod, const FlavorNames& flavors);
    /// Hands it to kube-scheduler, unless it still waits for quota or its leader.
    void ungate(Id pod);
    void noteHold(Id pod, const Hold& hold);
    void resumeJob(int workload, int job);
    void markUnschedulable(Id pod);
    /// Gives kube-scheduler back a pod that was out of its queue.
    void requeue(Id pod);
    /// Holds room on a node for a pod that has preempted there. noRow gives the room back.
    void nominate(Id pod, int node);
    void bind(Id pod, int node);
    /// A bound pod begins its work.
    void startPod(Id pod);
    void makeReady(Id pod);
    void makeHealthy(Id pod);
    void makeAvailable(Id pod);
    void unprotect(Id pod);
    /// It holds its room until it exits, which is within `grace` and its own grace period.
    void endPod(Id pod, PodLife::Ending how, Millis grace = never);
    /// It is gone at once, and its controller learns of that after a time.
    void losePod(Id pod, Millis noticedAfter);
    void removePod(Id pod);
    void scale(int workload, std::int64_t replicas, ReplicaChange::By by);
    void restart(int workload);
    /// Brings the fleet up to date for a round: its waiting pods, and the statuses of disruption budgets.
    void showToKarpenter();
    /// Only the statuses.
    void publishBudgets();
    /// The next round takes the pods that have been made so far in a random order, as later ones always are.
    void shuffleFirstPods();

    // Nodes (live_nodes.cpp).
    /// Gives a row to the first of the fleet's nodes that has none.
    int addNode(LaunchCause cause);
    void join(int node);
    void offerDevices(int node);
    void initialize(int node);
    void nominateNode(int node);
    void markDrifted(int node, std::string why, int event);
    void setLeaving(int node, bool leaving);
    /// The pods that are still on it are lost.
    void terminate(int node);
    /// Notes what holds up its replacement or its drain from now on. Reason::None ends that.
    void holdUp(int node, const Blocker& blocker);

    /// Something that Karpenter or kube-scheduler decides by has changed.
    void revise() { ++revision; }
    /// The same, for what also ends the rest of consolidation (Cluster.MarkUnconsolidated).
    void unsettle();

    const Planner& planner;
    const Timeline& timeline;
    const Control& control;
    ReplayLog log;
    Clock clock;
    Batcher batcher;
    NodeOrder order;
    std::deque<PodForm> forms;
    std::vector<LiveWorkload> workloads; ///< As in the log.
    LiveBudgets budgets;
    LiveQueues queues{*this};
    LiveGangs gangs{*this};
    std::vector<LivePod> pods;
    std::vector<LiveNode> nodes;

    std::vector<int> standing; ///< The nodes that are not gone, in order.
    std::vector<int> joined;   ///< Those of them that kube-scheduler sees.
    std::set<int> leavingNodes;
    std::set<int> driftedNodes;
    std::set<int> pendingForms;
    std::map<int, Id> nominees;   ///< By row.
    std::map<int, Id> endingPods; ///< Likewise.
    std::int64_t lowestPriority = 0;

    Notices notices;
    std::uint64_t edits = 1; ///< Changes with all that `revision` leaves out.
    std::uint64_t revision = 1;
    std::uint64_t unsettlings = 1;
    Millis unsettledAt = 0;

private:
    /// The pods that are made at one time.
    struct Burst {
        Millis at = 0;
        int workloads = 0;
        int workload = noRow; ///< The last of them, and its pods.
        unsigned pods = 0;
    };

    // staging.cpp
    void readWorkloads(const TimelineStage& stage);
    int addForm(int workload, int set, const PodSpecPtr& spec);
    int addVariant(int form, PodSpecPtr spec);
    void tieToZones(int form);
    void addFlavoredForms(int form, const Queues& kueue, int queue);
    void buildFleet(std::vector<PodRun> demand);
    void shapeForms();
    void adoptNodes(std::int64_t startSeconds);
    void adoptPods(const std::vector<PodRun>& demand, std::int64_t startSeconds);
    void moveIntoFleet(int node, const RunningNode& running, const FleetNode& old);

    // live_pods.cpp
    void enrol(Id pod, const LivePod& made, PodLife::Start start);
    FleetPod fleetPodOf(Id pod) const;
    void unlist(Id pod);
    void dequeue(Id pod);
    void backOffPending();
    void vacate(Id pod);
    void seat(Id pod, int node);
    void countOnNode(Id pod, int live, int ending);
    void notePodEvent(int node);
    void noteWorkload(int workload);

    // live_nodes.cpp
    void openRow(int row, LaunchCause cause, Millis launchedAt);
    void noteIfEmpty(int node);
    void classify(int node);
    void countDaemons(int node, int change);

    std::shared_ptr<const Project> m_project;
    std::unique_ptr<Fleet> m_fleet;
    std::unique_ptr<PodBudgets> m_coverage;
    Interner<std::string> m_zones; ///< Those of the catalog first.
    Interner<std::tuple<schedule::SetId, Id, int>> m_likenesses;
    Burst m_burst;
    std::vector<Id> m_freePods;
    std::map<int, Id> m_backingOff;         ///< By row: pending, and not in kube-scheduler's queue.
    std::map<int, std::size_t> m_lastGates; ///< Rows of the log's, by template.
    std::uint64_t m_shownAt = 0;
    bool m_inInputOrder = false;
};

/// How long Cluster Autoscaler leaves an empty node (--scale-down-unneeded-time).
inline constexpr Millis unneededTime = 600'000;

/// What kube-scheduler's scoring adds for a pod that requests no cpu or no memory.
schedule::Room unstatedOf(const schedule::Shape& shape);

} // namespace cutlist::simulate
