#include "cloud/aws/node_groups.h"

#include "cloud/aws/group_nodes.h"
#include "core/text.h"
#include "core/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist::aws {
namespace {

std::string_view groupOf(const RunningNode& node) {
    const std::vector<std::string>& names = node.machine->nodeGroups;
    return names.empty() ? std::string_view() : names.front();
}

const Workload* findClusterAutoscaler(const Project& project) {
    const auto found = std::ranges::find_if(project.workloads, [](const Workload& workload) {
        const Labels& labels = workload.sets.front().spec->labels;
        const auto names = {valueOf(labels, "app"), valueOf(labels, "app.kubernetes.io/name"),
                            std::string_view(workload.origin.id.name)};
        return workload.replicas > 0 &&
               std::ranges::any_of(names, [](std::string_view name) { return name.ends_with("cluster-autoscaler"); });
    });
    return found == project.workloads.end() ? nullptr : &*found;
}

/// One like a running node of the group, for each zone that it has a node in.
std::vector<RunningNode> blanksLike(const std::vector<RunningNode>& nodes, const GroupSpec& group) {
    std::map<std::string_view, const RunningNode*> byZone;
    for (const RunningNode& node : nodes)
        if (groupOf(node) == group.name)
            if (const RunningNode*& first = byZone[valueOf(node.machine->labels, label::zone)];
                !first || node.name < first->name)
                first = &node;
    std::vector<RunningNode> blanks;
    for (const auto& [zone, node] : byZone) {
        RunningNode& blank = blanks.emplace_back();
        blank.origin = group.origin;
        blank.machine = node->machine;
        blank.taints = group.taints;
        blank.assumed = true;
        blank.publicAddress = node->publicAddress;
        blank.volumes = group.volumes;
    }
    return blanks;
}

class Groups {
public:
    Groups(Project& project, const Catalog* catalog)
        : m_project(project), m_catalog(catalog), m_autoscaler(findClusterAutoscaler(project)) {
        const EksSettings::NodeGroups setting = project.scenario.eks.nodeGroups;
        m_ranged =
            setting == EksSettings::NodeGroups::Ranged || (setting == EksSettings::NodeGroups::AsInput && m_autoscaler);
        for (const RunningNode& node : project.nodes)
            if (const std::string_view group = groupOf(node); !group.empty())
                ++m_dumped[std::string(group)];
    }

    void add(const GroupSpec& spec) {
        RangedGroup group{.name = spec.name, .origin = spec.origin, .most = spec.most};
        if (const auto dumped = m_dumped.extract(spec.name)) {
            group.size = dumped.mapped();
            group.blanks = blanksLike(m_project.nodes, spec);
            for (RunningNode& node : m_project.nodes)
                if (groupOf(node) == spec.name)
                    node.volumes = spec.volumes;
        } else if (!start(group, spec)) {
            return;
        }
        const bool grows = m_ranged && group.size < group.most;
        m_said.push_back(grows ? fmt::format("{} from {} to {}", group.name, group.size, sayCount(group.most, "node"))
                               : fmt::format("{} fixed at {}", group.name, sayCount(group.size, "node")));
        if (grows)
            m_project.rangedGroups.push_back(std::move(group));
    }

    void report(const Location& location) {
        for (const auto& [name, size] : m_dumped)
            m_said.push_back(fmt::format("{} fixed at {}", name, sayCount(size, "node")));
        if (m_said.empty())
            return;
        m_project.findings.push_back(
            {Severity::Info, "node-groups-assumed", "node groups are planned so: " + join(m_said, "; "),
             m_ranged && !m_dumped.empty() ? "add the ClusterConfig, which has the maxSize that a group may grow to"
                                           : "set spec.eks.nodeGroups to Fixed, Ranged or Ignore in a Scenario",
             location});
        if (m_ranged && m_autoscaler && !m_project.pools.empty())
            m_project.findings.push_back(
                {Severity::Info, "autoscalers-race",
                 "Cluster Autoscaler and Karpenter race for pending pods; the plan lets Karpenter win",
                 "keep each pod to one of them, with a selector or a taint", m_autoscaler->origin.location});
    }

private:
    /// Gives the group its first nodes, round its zones. False when its type cannot be told.
    bool start(RangedGroup& group, const GroupSpec& spec) {
        if (spec.instanceTypes.empty())
            return leaveUnread(spec, "a launch template or an instanceSelector hides the node group's type",
                               "state instanceType or instanceTypes");
        RangedGroup onDemand = group;
        RangedGroup spot = group;
        if (m_catalog) {
            onDemand.blanks = blankNodesOf(spec, CapacityType::OnDemand, *m_catalog, m_project.scenario);
            spot.blanks = blankNodesOf(spec, CapacityType::Spot, *m_catalog, m_project.scenario);
        }
        const auto onDemandAmong = [&](std::int64_t nodes) {
            const std::int64_t base = std::min(nodes, spec.onDemandBase);
            return base + ((nodes - base) * spec.onDemandPercent + 99) / 100;
        };
        const auto bought = [&](std::int64_t number) -> const RangedGroup& {
            const bool isSpot = onDemandAmong(number) == onDemandAmong(number - 1);
            return isSpot && !spot.blanks.empty() ? spot : onDemand;
        };
        if (onDemand.blanks.empty())
            return leaveUnread(spec,
                               fmt::format("the node group's zones of {} offer no {}", m_project.scenario.region,
                                           join(spec.instanceTypes, " or ")),
                               "correct the type; `cutlist types` shows them");
        group.size = m_ranged ? spec.least : spec.desired;
        for (std::int64_t number = 1; number <= group.size; ++number) {
            const RangedGroup& from = bought(number);
            m_project.nodes.push_back(from.node(number, static_cast<std::size_t>(number - 1) % from.blanks.size()));
        }
        group.blanks = bought(std::max<std::int64_t>(spec.most, 1)).blanks;
        return true;
    }

    bool leaveUnread(const GroupSpec& spec, std::string reason, std::string remedy) {
        m_project.unread.push_back({.kind = "NodeGroup",
                                    .name = spec.name,
                                    .location = spec.origin.location,
                                    .reason = std::move(reason),
                                    .remedy = std::move(remedy)});
        return false;
    }

    Project& m_project;
    const Catalog* m_catalog;
    const Workload* m_autoscaler;
    bool m_ranged = false;
    std::map<std::string, std::int64_t> m_dumped; ///< The sizes of the dump's groups that no spec has yet matched.
    std::vector<std::string> m_said;
};

} // namespace

void addNodeGroups(Project& project, const ClusterConfig& config, const Catalog* catalog) {
    Groups groups(project, catalog);
    for (const GroupSpec& spec : config.groups)
        groups.add(spec);
    groups.report(config.origin.location);
}

} // namespace cutlist::aws
