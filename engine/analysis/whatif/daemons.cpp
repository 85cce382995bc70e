#include "analysis/whatif/daemons.h"

#include "analysis/reasons/reasons.h"

#include <algorithm>
#include <functional>

namespace cutlist::whatif {

Labels labelsOf(const Project& project, const PlannedNode& node, const InstanceType& type) {
    Labels labels = type.labels;
    if (!node.launch)
        return labels;
    labels.insert({{label::zone, node.zone},
                   {label::capacityType, std::string(toString(node.capacityType))},
                   {label::nodePool, node.nodePool}});
    if (const NodePool* pool = project.findPool(node.nodePool))
        labels.insert(pool->labels.begin(), pool->labels.end());
    if (node.launch->requirements)
        for (const Requirement& requirement : *node.launch->requirements)
            if (requirement.op == Operator::In && !requirement.values.empty())
                labels.emplace(requirement.key, requirement.values.front());
    return labels;
}

bool suits(const PodSpec& pod, const Labels& labels, const std::vector<Taint>& taints) {
    const auto holds = [&](const Term& term) {
        return std::ranges::all_of(term, [&](const Requirement& each) { return satisfies(labels, each); });
    };
    return holds(pod.nodeSelector) && (pod.requiredTerms.empty() || std::ranges::any_of(pod.requiredTerms, holds)) &&
           !firstUntolerated(pod.tolerations, taints, false);
}

Daemons daemonsOn(const Project& project, const Labels& labels, const std::vector<Taint>& taints) {
    Daemons daemons;
    for (const DaemonSet& daemon : project.daemonSets)
        if (suits(*daemon.spec, labels, taints))
            daemons.push_back(&daemon);
    return daemons;
}

Resources requestsOf(const Daemons& daemons) {
    Resources requests;
    for (const DaemonSet* daemon : daemons)
        requests.add(daemon->spec->requests);
    return requests;
}

std::string sayDaemons(Daemons daemons, std::string_view resource) {
    const auto requestOf = [&](const DaemonSet* daemon) { return daemon->spec->requests[resource]; };
    std::ranges::stable_sort(daemons, std::greater(), requestOf);
    std::vector<std::string> names;
    for (const DaemonSet* daemon : daemons)
        if (requestOf(daemon) > 0)
            names.push_back(daemon->name + (daemon->origin.id.kind.empty() ? " (assumed)" : ""));
    return sayValues(names);
}

} // namespace cutlist::whatif
