#include "cloud/aws/zone_clues.h"

#include "cloud/aws/keys.h"

#include <set>

namespace cutlist::aws {
namespace {

struct NamedZones {
    void add(const Term& term) {
        for (const Requirement& rule : term)
            if (rule.op == Operator::In && (rule.key == label::zone || rule.key == keys.zoneId))
                (rule.key == label::zone ? names : ids).insert(rule.values.begin(), rule.values.end());
    }

    void addVolumes(const PodSpec& spec) {
        for (const std::vector<Term>& volume : spec.volumeTerms)
            for (const Term& term : volume)
                add(term);
    }

    void addWishes(const PodSpec& spec) {
        add(spec.nodeSelector);
        for (const Term& term : spec.requiredTerms)
            add(term);
        for (const PreferredTerm& preferred : spec.preferredTerms)
            add(preferred.term);
    }

    std::set<std::string> names;
    std::set<std::string> ids;
};

} // namespace

ZoneClues zoneCluesOf(const Project& project, const ClusterConfig& config) {
    NamedZones named;
    std::map<std::string, std::string> idsByName;
    for (const RunningNode& node : project.nodes) {
        const std::string zone(valueOf(node.machine->labels, label::zone));
        if (zone.empty())
            continue;
        named.names.insert(zone);
        if (const std::string_view id = valueOf(node.machine->labels, keys.zoneId); !id.empty())
            idsByName.emplace(zone, id);
    }
    // EKS needs two zones, so nodes in one say little.
    const auto source = !config.zones.empty()    ? ZoneClues::Source::ClusterConfig
                        : named.names.size() > 1 ? ZoneClues::Source::Nodes
                                                 : ZoneClues::Source::Default;
    named.names.insert(config.zones.begin(), config.zones.end());
    for (const GroupSpec& group : config.groups)
        named.names.insert(group.zones.begin(), group.zones.end());
    for (const Reservation& reservation : project.scenario.reservations)
        named.names.insert(reservation.zone);
    for (const NodePool& pool : project.pools)
        named.add(pool.allRequirements());
    // A pod may ask for a zone that the cluster lacks, so that counts only when nothing else is known.
    const auto addPod = [&](const PodSpec& spec) {
        named.addVolumes(spec);
        if (source == ZoneClues::Source::Default)
            named.addWishes(spec);
    };
    for (const Workload& workload : project.workloads) {
        for (const PodSet& set : workload.sets)
            addPod(*set.spec);
        for (const Pod& pod : workload.pods)
            if (pod.nodeName.empty())
                addPod(*pod.spec);
    }
    for (const auto& [name, id] : idsByName)
        named.ids.erase(id);
    return {source, {named.names.begin(), named.names.end()}, {named.ids.begin(), named.ids.end()}, idsByName};
}

} // namespace cutlist::aws
