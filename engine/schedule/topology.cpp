#include "schedule/topology.h"

#include <algorithm>

namespace cutlist::schedule {

int Topology::Host::count(Id group) const {
    for (const auto& [counted, count] : counts)
        if (counted == group)
            return count;
    return 0;
}

Id Topology::addHost(std::string name) {
    m_hosts.push_back({std::move(name), {}});
    return nextId(m_hosts) - 1;
}

void Topology::announce(const Shape& shape) {
    for (const Id group : shape.inverseGroups)
        m_groups[group].binding = true;
}

void Topology::countNode(const Site& site, int change) {
    for (Scope& scope : m_scopes) {
        const RuleId rule = scope.domains ? m_words.rules.find(site.labels, scope.domains->key()) : noId;
        if (rule != noId && passes(scope.filter, site))
            for (const Id domain : scope.domains->listedBy(rule))
                scope.providers.add(domain, change);
    }
}

void Topology::countPod(const Shape& shape, const Site& site, int change) {
    for (const Id id : shape.countedIn) {
        Group& group = m_groups[id];
        const Scope& scope = m_scopes[group.scope];
        if (!passes(scope.filter, site))
            continue;
        if (!scope.domains) {
            auto& counts = m_hosts[site.host].counts;
            const auto entry = std::ranges::find(counts, id, &std::pair<Id, int>::first);
            if (entry == counts.end())
                counts.emplace_back(id, change);
            else if ((entry->second += change) == 0)
                counts.erase(entry);
            group.onHosts += change;
        } else if (const RuleId rule = m_words.rules.find(site.labels, group.key); rule != noId) {
            // A pod to stay away from blocks every domain that it may end up in; others count once theirs is settled.
            const std::vector<Id>& domains = scope.domains->listedBy(rule);
            if (domains.size() == 1 || group.kind == GroupKind::AntiAffinity || group.kind == GroupKind::Inverse)
                for (const Id domain : domains)
                    group.counts.add(domain, change);
        }
    }
}

bool Topology::passes(const NodeFilter& filter, const Site& site) {
    if (filter.tolerations && firstUntolerated(*filter.tolerations, m_words.taints(site.taints)))
        return false;
    // Karpenter does not count on the instance type to supply a missing label here, even for a claim.
    return std::ranges::any_of(filter.terms, [&](SetId term) {
        return m_words.rules.incompatibility(site.labels, term, Stage::Node) == noId;
    });
}

} // namespace cutlist::schedule
