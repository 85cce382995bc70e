#include "analysis/explain/funnel.h"

#include "analysis/cost/fill.h"
#include "analysis/explain/root_causes.h"
#include "analysis/reasons/reasons.h"
#include "analysis/whatif/device_types.h"
#include "analysis/whatif/draft.h"
#include "analysis/whatif/offers.h"
#include "analysis/whatif/replay.h"
#include "cloud/cloud.h"
#include "core/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist::explain {
namespace {

using Reason = Refusal::Reason;

/// The scheduler's refusal decides how the funnel ends. The steps before it show how the choice had narrowed.
class FunnelTracer {
public:
    FunnelTracer(const Planner& planner, const Project& project, const PendingPods& pending, const Refusal& refusal)
        : m_project(project), m_pool(project.pools.at(refusal.pool)),
          m_workload(project.workloads.at(pending.workload)), m_pod(*pending.spec), m_refusal(refusal),
          m_offers(planner, project, m_pool), m_required(whatif::requiredBy(m_pod, refusal.term)),
          m_total(m_offers.daemonOverhead()), m_obstacle(classObstacleFor(planner, project, m_pod, refusal)) {
        m_total.add(m_pod.requests);
        for (const OfferedType& type : m_offers.types())
            m_types.push_back(&type);
    }

    std::vector<FunnelStep> trace() {
        m_steps.push_back({static_cast<int>(m_types.size()), "types in " + m_project.scenario.region});
        if (m_refusal.reason != Reason::EmptyPool)
            keepPool();
        if (!refusedAtOnce()) {
            keepLabels();
            if (deviceHandlingOf(m_pod, m_project.scenario) == DeviceHandling::Allocated)
                keepWithDevices();
            if (m_refusal.reason != Reason::NoType)
                keepRoomy();
            if (m_refusal.reason == Reason::Limit || m_refusal.reason == Reason::MinValues)
                keepOffered();
        }
        m_steps.push_back(lastStep());
        return std::move(m_steps);
    }

private:
    using Test = std::function<bool(const OfferedType&)>;

    bool refusedAtOnce() const {
        constexpr Reason early[] = {Reason::StaticPool, Reason::EmptyPool,   Reason::NodeLimit, Reason::Taint,
                                    Reason::HostPort,   Reason::Requirement, Reason::Volume};
        return std::ranges::count(early, m_refusal.reason) > 0;
    }

    /// A step that would leave nothing is not the one that the scheduler stopped at, and is left out.
    void narrow(std::string label, FieldRef field, const Test& passes, bool evenIfIdle = false) {
        std::vector<const OfferedType*> kept = m_types;
        std::erase_if(kept, [&](const OfferedType* type) { return !passes(*type); });
        if (kept.empty() || (kept.size() == m_types.size() && !evenIfIdle))
            return;
        m_types = std::move(kept);
        m_steps.push_back({static_cast<int>(m_types.size()), std::move(label), std::move(field)});
    }

    void keepPool() {
        const RequirementSet own(m_pool.allRequirements());
        const Test inPool = [&](const OfferedType& type) { return !whatif::mismatch(type, own); };
        for (const auto& [resource, amount] : m_pod.requests) {
            const Test has = [name = resource](const OfferedType& type) { return type.type->allocatable[name] > 0; };
            if (amount > 0 && isAccelerator(resource) &&
                std::ranges::any_of(m_types, [&](const OfferedType* type) { return has(*type) && inPool(*type); }))
                narrow("with " + sayAmount(resource, 2).substr(2), requestsField(), has);
        }
        narrow("in this pool", poolField(whatif::requirementsPath()), inPool, true);
    }

    void keepLabels() {
        for (const auto& entry : RequirementSet(m_required))
            narrow("with " + sayRequirements(m_required, entry.first), labelField(entry.first),
                   [&](const OfferedType& type) { return whatif::matches(type, entry.first, entry.second); });
    }

    void keepWithDevices() {
        const BitSet suitable = whatif::typesWithDevices(m_project, m_pool, m_offers.types(), *m_pod.devices);
        narrow("with the devices that it claims", podField({"resourceClaims"}), [&](const OfferedType& type) {
            return suitable.has(static_cast<std::size_t>(&type - m_offers.types().data()));
        });
    }

    /// In the scheduler's order, up to the resource that it stopped at.
    void keepRoomy() {
        const std::vector<std::string> last{resource::cpu, resource::memory, resource::pods};
        std::vector<std::string> names;
        for (const auto& [name, amount] : m_total)
            if (std::ranges::count(last, name) == 0)
                names.push_back(name);
        names.insert(names.end(), last.begin(), last.end());
        for (const std::string& name : names) {
            if (m_refusal.reason == Reason::NoRoom && name == m_refusal.key)
                return;
            narrow(sayRoom(name, m_total[name]), requestsField(), [&](const OfferedType& type) {
                return type.type->allocatable[name] >= m_pod.requests[name] + m_offers.daemonOverheadOf(type)[name];
            });
        }
    }

    static std::string sayRoom(const std::string& name, std::int64_t amount) {
        return (isAccelerator(name) || name == resource::pods ? "with " : "with room for ") + sayAmountOf(name, amount);
    }

    void keepOffered() {
        RequirementSet both(m_pool.allRequirements());
        both.add(m_required);
        const whatif::Offers::Markets markets = m_offers.marketsFor(both);
        narrow("on offer", scenarioField("unavailable"),
               [&](const OfferedType& type) { return m_offers.preferred(type, markets) != nullptr; });
    }

    FunnelStep lastStep() const {
        if (m_obstacle)
            return {0,
                    "that its node class can launch for the pod",
                    {nodeClassOf(m_project, m_pool).origin, m_obstacle->field}};
        const std::string& key = m_refusal.key;
        switch (m_refusal.reason) {
        case Reason::StaticPool:
            return {0, "that a static pool adds", poolField({"spec", "replicas"})};
        case Reason::EmptyPool:
            return {0, "in this pool", poolField(whatif::requirementsPath())};
        case Reason::NodeLimit:
            return {0, "within the node limit", poolField({"spec", "limits", "nodes"})};
        case Reason::Limit:
            return {0, fmt::format("within the {} limit", sayResource(key)), poolField({"spec", "limits", key})};
        case Reason::Taint:
            return {0, "without the taint " + key, poolField({"spec", "template", "spec", "taints"})};
        case Reason::HostPort:
            return {0, fmt::format("with host port {} free", m_refusal.wanted), podField({"containers"})};
        case Reason::Requirement:
        case Reason::NoType: {
            const std::string wanted = sayRequirements(m_required, key);
            return {0, "with " + (wanted.empty() ? "the right " + sayLabel(key) : wanted), labelField(key)};
        }
        case Reason::Volume:
            return {0, "where its volumes are", podField({"volumes"})};
        case Reason::Spread:
            return {0, "that keep the spread even", podField({"topologySpreadConstraints"})};
        case Reason::Affinity:
            return {0, "beside the pods that it needs", podField({"affinity", "podAffinity"})};
        case Reason::AntiAffinity:
            return {0, "away from the pods that it avoids", podField({"affinity", "podAntiAffinity"})};
        case Reason::NoRoom:
            return {0, sayRoom(key, m_refusal.wanted), key == resource::pods ? slotsField() : requestsField()};
        case Reason::SoldOut:
            return {0, m_refusal.domain.empty() ? "on offer" : "on offer in " + m_refusal.domain,
                    scenarioField("unavailable")};
        case Reason::MinValues:
            return {0, fmt::format("once minValues asks for {} of {}", m_refusal.wanted, sayLabel(key)),
                    poolField(whatif::requirementsPath())};
        case Reason::Reservation:
            return {0, "with a reserved instance free", scenarioField("reservations")};
        case Reason::OverlookedDaemon:
            return {0, "that Karpenter picks and that have room beside every DaemonSet", requestsField()};
        case Reason::AttachLimit:
            return {0, fmt::format("that Karpenter picks and that attach {} volumes", m_refusal.wanted),
                    podField({"volumes"})};
        case Reason::Devices:
            return {0, "with the devices that it claims", podField({"resourceClaims"})};
        case Reason::UnforeseenDevices:
            return {0, "whose devices Karpenter knows before a launch", scenarioField("karpenter")};
        case Reason::SharedDevices:
            return {0, "that hold its shared ResourceClaim", podField({"resourceClaims"})};
        case Reason::Quota:
            break;
        }
        return {0, "within the vCPU quota", scenarioField("quotas")};
    }

    FieldRef poolField(Path path) const {
        return {m_pool.origin, whatif::Draft::canEdit(m_pool) ? std::move(path) : Path()};
    }

    FieldRef scenarioField(const char* name) const { return {m_project.scenario.origin, {"spec", name}}; }
    FieldRef slotsField() const { return {nodeClassOf(m_project, m_pool).origin, {"spec", "kubelet", "maxPods"}}; }

    FieldRef requestsField() const {
        const Path& apart = setOfPod().resourcesPath;
        return apart.empty() ? podField({"containers", 0, "resources"}) : FieldRef{m_workload.origin, apart};
    }

    FieldRef labelField(const std::string& key) const {
        if (std::ranges::count(m_pod.nodeSelector, key, &Requirement::key) > 0)
            return podField({"nodeSelector", key});
        return podField({"affinity", "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution",
                         "nodeSelectorTerms", m_refusal.term});
    }

    const PodSet& setOfPod() const {
        const auto set = std::ranges::find_if(m_workload.sets, [&](const PodSet& each) { return *each.spec == m_pod; });
        return set == m_workload.sets.end() ? m_workload.sets.front() : *set;
    }

    FieldRef podField(const Path& within) const {
        Path path = setOfPod().specPath;
        if (!path.empty())
            path.insert(path.end(), within.begin(), within.end());
        return {m_workload.origin, std::move(path)};
    }

    const Project& m_project;
    const NodePool& m_pool;
    const Workload& m_workload;
    const PodSpec& m_pod;
    const Refusal& m_refusal;
    whatif::Offers m_offers;
    Term m_required;
    Resources m_total;
    std::optional<ClassObstacle> m_obstacle;
    std::vector<const OfferedType*> m_types;
    std::vector<FunnelStep> m_steps;
};

} // namespace

Funnel traceFunnel(const Planner& planner, const Project& project, const PendingPods& pending, const Refusal& refusal) {
    return {project.pools.at(refusal.pool).name, refusal, FunnelTracer(planner, project, pending, refusal).trace(),
            describe(refusal, project, *pending.spec)};
}

Refusals byNearness(Refusals refusals) {
    Refusals ordered;
    while (const Refusal* nearest = nearestRefusal(refusals)) {
        ordered.push_back(*nearest);
        refusals.erase(refusals.begin() + (nearest - refusals.data()));
    }
    return ordered;
}

} // namespace cutlist::explain
