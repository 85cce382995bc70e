#pragma once

#include "simulate/action_search.h"
#include "simulate/candidates.h"
#include "simulate/timeline/budget_windows.h"
#include "simulate/timeline/commands.h"

#include <span>

namespace cutlist::simulate {

/// Knows of trials that must fail. It may only ever save time, and this one knows of none.
class TrialFilter {
public:
    virtual ~TrialFilter() = default;

    /// The fleet is a new one.
    virtual void restage() {}
    /// Call before the first trial, whenever the fleet may have changed.
    virtual void update() {}
    virtual bool mustFail(std::span<const Id>) { return false; }
    virtual void noteFailure(const Trial&) {}
};

/// Karpenter's disruption methods against the clock, for one stage: what each would do now, and whether that still
/// holds later.
class DisruptionMethods {
public:
    using Method = DisruptionCommand::Method;

    DisruptionMethods(LiveCluster& cluster, Launcher& launcher, TrialFilter& filter);

    /// Reads the clock and the cluster. Call before the others, whenever either has moved.
    void observe();
    /// Until when the answers since then would be the same, if the cluster's revision stays.
    Millis steadyUntil() const { return m_steadyUntil; }

    std::optional<Proposal> propose(Method method);
    /// After consolidation's wait. It may drop some of the nodes of an Empty proposal.
    bool validate(Proposal& proposal);
    /// Provisioner.Create: the old nodes still count against the limits when their replacement is created.
    bool isRefused(const Proposal& proposal) const;

private:
    void noteChangeAt(Millis time);
    Millis consolidatableAt(int node) const;
    bool isResting(Method method);
    const std::vector<Id>& candidatesOf(Method method);
    std::optional<Proposal> consolidate(Method method);
    std::optional<Trial> attempt(std::span<const Id> nodes);
    void setTrying(std::span<const Id> nodes, bool trying);
    Blocker blockerOf(const schedule::RoundResult& round) const;
    Proposal proposalOf(Method method, std::span<const Id> nodes, schedule::RoundResult round) const;

    // drift_methods.cpp
    std::optional<Proposal> replaceDrifted(Method method);
    std::optional<Proposal> tryDrifted(Id node, Blocker& blocker);
    std::optional<Proposal> tryStaticDrifted(Id node, Blocker& blocker);

    LiveCluster& m_cluster;
    Fleet& m_fleet;
    Launcher& m_launcher;
    TrialFilter& m_filter;
    Candidates m_candidates;
    BudgetWindows m_windows;
    std::vector<Millis> m_consolidateAfter; ///< By pool.
    Millis m_ageStep = never;
    Millis m_steadyUntil = never;
    bool m_listed = false;
    std::vector<Id> m_empty;
    std::vector<Id> m_underused;
    std::map<Method, std::uint64_t> m_restsAt; ///< LiveCluster::unsettlings when it last found nothing.
};

} // namespace cutlist::simulate
