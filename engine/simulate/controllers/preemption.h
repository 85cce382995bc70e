#pragma once

#include "simulate/fleet.h"
#include "simulate/pod_budgets.h"

#include <functional>
#include <set>

namespace cutlist::simulate {

/// kube-scheduler's preemption (plugins/defaultpreemption), which acts before Karpenter sees a pod.
class Preemptor {
public:
    using Victims = std::vector<Id>;

    Preemptor(Fleet& fleet, const Control& control);

    /// Binds each waiting pod that outranks a bound one, on a node with room or in place of victims, who then wait.
    /// Returns whether any pod was bound. A shape that found no place is passed over until `forgetFailures`.
    bool run();
    void forgetFailures() { m_failed.clear(); }
    /// Evicts pods of lower priority from one node until `fits` holds. Evicts none if it never would.
    bool makeRoom(Id node, const PodSpec& spec, const std::string& name, const std::function<bool()>& fits);

    /// Where the pod would do least harm, of the nodes that are `open`, searching from `from`. It changes nothing.
    std::optional<std::pair<Id, Victims>> choose(Id pod, Id from, const std::function<bool(Id node)>& open);

    std::vector<Preemption> record() const;

private:
    std::int64_t priorityOf(Id pod) const { return m_fleet.pods[pod].shape->spec->priority; }
    std::int64_t lowestBoundPriority() const;
    Id attemptOn(Id node, const schedule::Shape& shape);
    Id nodeWithRoom(const schedule::Shape& shape, Id from);
    std::optional<std::pair<Id, Victims>> leastHarm(Id pod, const std::function<bool(Id node)>& open);
    Id evictFor(Id pod);
    std::optional<Victims> victimsOn(Id node, std::int64_t priority, const std::function<bool()>& fits);
    void evict(Id node, const Victims& victims, const std::string& by);

    Fleet& m_fleet;
    const Control& m_control;
    PodBudgets m_podBudgets;
    std::int64_t m_lowestPriority = 0;
    std::set<const schedule::Shape*> m_failed;
    Id m_nextNode = 0;
    std::map<std::pair<std::string, int>, std::int64_t> m_evicted;
};

} // namespace cutlist::simulate
