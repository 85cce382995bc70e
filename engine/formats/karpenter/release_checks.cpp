#include "formats/karpenter/release_checks.h"

#include "core/among.h"
#include "core/text.h"
#include "formats/reading/pod_specs.h"
#include "model/karpenter_version.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

namespace cutlist {
namespace {

struct LaterField {
    std::string_view key;
    int since;
};

constexpr LaterField laterClassFields[] = {{"capacityReservationSelectorTerms", 3},
                                           {"ipPrefixCount", 8},
                                           {"placementGroupSelector", 11},
                                           {"networkInterfaces", 11},
                                           {"cpuOptions", 13},
                                           {"connectionTracking", 13}};

class ReleaseChecker {
public:
    explicit ReleaseChecker(Reading& reading)
        : m_project(reading.project), m_specs(reading.state<PodSpecs>()), m_install(*m_project.scenario.install) {}

    void run() {
        for (const NodePool& pool : m_project.pools)
            checkPool(pool);
        if (m_install.version.minor < defaultKarpenter.minor)
            checkOthers();
        const KarpenterFact* fact = m_install.versionFact();
        if (m_install.version < oldestSupportedKarpenter)
            noteOutOfSupport(fact->location);
        else if (m_install.version > newestStudiedKarpenter)
            m_project.findings.push_back(
                {Severity::Info, "karpenter-newer-than-rules",
                 fmt::format("Karpenter {} is planned with the rules of {}, and what is published of {}",
                             m_install.version.text(), newestStudiedKarpenter.text(), newestKarpenter.text()),
                 "read its release notes for changes to packing and consolidation", fact->location});
    }

private:
    void require(int since, const std::string& what, const Location& location) {
        if (m_install.version.minor < since)
            m_project.findings.push_back(
                {Severity::Warning, "newer-than-karpenter",
                 fmt::format("{} needs Karpenter 1.{}, and this is {}; it is planned as if that had it", what, since,
                             m_install.version.text()),
                 "upgrade Karpenter first, or remove it", location});
    }

    void checkPool(const NodePool& pool) {
        if (pool.balanced && !m_project.scenario.karpenter.rules.balancedPolicy)
            m_project.findings.push_back(
                {Severity::Warning, "balanced-policy",
                 fmt::format("Karpenter {} refuses the policy Balanced of NodePool {}; it is planned as "
                             "WhenEmptyOrUnderutilized",
                             m_install.version.text(), pool.name),
                 "upgrade to 1.14 first, or choose another policy", pool.origin.locate({"consolidationPolicy"})});
        if (!pool.origin.written || pool.origin.id.kind != "NodePool")
            return;
        if (pool.replicas)
            require(8, "replicas in NodePool " + pool.name, pool.origin.locate({"spec", "replicas"}));
        else if (pool.nodeLimit)
            require(11, "limits.nodes in NodePool " + pool.name, pool.origin.locate({"limits", "nodes"}));
        for (const NodeBudget& budget : pool.budgets)
            if (std::ranges::count(budget.reasons, "Unhealthy") > 0)
                require(15, "the reason Unhealthy in NodePool " + pool.name,
                        pool.origin.locate({"budgets", "Unhealthy"}));
        for (const Value& rule : pool.origin.written->at({"spec", "template", "spec", "requirements"}).items())
            if (const std::string& op = rule["operator"].text(); isAmong(op, {"Gte", "Lte"}))
                require(9, fmt::format("{} in NodePool {}", op, pool.name), pool.origin.locate({"requirements", op}));
    }

    void checkOthers() {
        for (const NodeOverlay& overlay : m_project.overlays)
            require(7, "NodeOverlay " + overlay.name, overlay.origin.location);
        for (const NodeClass& nodeClass : m_project.nodeClasses)
            for (const auto& [key, since] : laterClassFields)
                if (nodeClass.origin.written && !nodeClass.autoMode && (*nodeClass.origin.written)["spec"].find(key))
                    require(since, fmt::format("{} in EC2NodeClass {}", key, nodeClass.name),
                            nodeClass.origin.locate({"spec", std::string(key)}));
        for (const auto& [key, since] : {LaterField{"preferencePolicy", 4}, LaterField{"minValuesPolicy", 6}})
            if (const KarpenterFact* fact = m_install.find(key); fact && !fact->usual)
                require(since, "the setting " + fact->name, fact->location);
        for (const Workload& workload : m_project.workloads) {
            const PodSpecPtr& spec = workload.sets.front().spec;
            if (spec->protectedSeconds > 0)
                require(12, "a duration in do-not-disrupt", workload.origin.locate({"karpenter.sh/do-not-disrupt"}));
            if (const PodTemplate* pod = m_specs.templateOf(spec); pod && !pod->podLevel.requests.empty())
                require(8, "a pod's own resources", workload.origin.location);
        }
    }

    /// Names the later changes that this input is open to.
    void noteOutOfSupport(const Location& location) {
        const auto anyPod = [&](auto test) {
            return std::ranges::any_of(m_project.workloads,
                                       [&](const Workload& each) { return test(*each.sets.front().spec); });
        };
        const auto anyDaemon = [&](auto test) {
            return std::ranges::any_of(m_project.daemonSets, [&](const DaemonSet& each) { return test(*each.spec); });
        };
        const auto relaxes = [](const PodSpec& pod) {
            return pod.requiredTerms.size() > 1 || !pod.preferredTerms.empty();
        };
        const auto hasPorts = [](const PodSpec& pod) { return !pod.hostPorts.empty(); };
        const std::tuple<int, bool, std::string_view> changes[] = {
            {2, anyDaemon(relaxes), "DaemonSets' later terms"},
            {3, anyPod([](const PodSpec& pod) { return !pod.spreads.empty(); }), "the policies of spreads"},
            {4, anyPod(relaxes), "the order in which preferences are dropped"},
            {4, anyDaemon(hasPorts) && anyPod(hasPorts), "DaemonSets' host ports"},
            {6, !m_project.scenario.reservations.empty(), "how reservations are held"},
            {7, m_project.disruptionBudgets.size() > 1, "pods under two PodDisruptionBudgets"},
            {7, true, "600 types for a node, up from 60"}};
        std::vector<std::string> touched;
        for (const auto& [since, applies, what] : changes)
            if (applies && m_install.version.minor < since)
                touched.push_back(fmt::format("{} (1.{})", what, since));
        m_project.findings.push_back(
            {Severity::Warning, "karpenter-out-of-support",
             fmt::format("Karpenter {} is out of support, and is planned with later rules for {}",
                         m_install.version.text(), join(touched, "; ")),
             "see what an upgrade changes with `cutlist compare --upgrade`", location});
    }

    Project& m_project;
    const PodSpecs& m_specs;
    const KarpenterInstall& m_install;
};

} // namespace

void checkRelease(Reading& reading) {
    ReleaseChecker(reading).run();
}

} // namespace cutlist
