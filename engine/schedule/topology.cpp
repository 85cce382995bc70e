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

// updateInverseAntiAffinity. Anti-affinity binds both ways: pods with no term of their own must keep away too.
void Topology::announce(const Shape& shape) {
    for (const Id group : shape.inverseGroups)
        m_groups[group].binding = true;
}

void Topology::open(const Attempt& attempt) {
    for (const auto* uses : {&attempt.hostGroups, &attempt.labelGroups}) {
        for (const GroupUse& use : *uses) {
            const Group& group = m_groups[use.group];
            if (group.kind == GroupKind::Spread && m_groups[group.family].standing == noId)
                m_groups[m_openFamilies.emplace_back(group.family)].standing = use.group;
        }
    }
}

void Topology::endRound() {
    m_inRound = false;
    for (const Counted& counted : m_countedInRound)
        count({counted.group, counted.place, -counted.change});
    m_countedInRound.clear();
    for (const Id family : m_openFamilies)
        m_groups[family].standing = noId;
    m_openFamilies.clear();
}

// Topology.countDomains: a running node makes its domain exist, even if no pool could launch there.
void Topology::countNode(const Site& site, int change) {
    for (Scope& scope : m_scopes) {
        const RuleId rule = scope.domains ? m_words.rules.find(site.labels, scope.domains->key()) : noId;
        if (rule != noId && passes(scope.filter, site))
            for (const Id domain : scope.domains->namedBy(rule))
                scope.providers.add(domain, change);
    }
}

// Topology.Record. A spread group that the round has not opened is not in Karpenter's map, so it misses the pod.
void Topology::countPod(const Shape& shape, const Site& site, int change) {
    for (const Id id : shape.countedIn) {
        const Group& group = m_groups[id];
        const Scope& scope = m_scopes[group.scope];
        const bool closed = m_inRound && group.kind == GroupKind::Spread && m_groups[group.family].standing != id;
        if (closed || !passes(scope.filter, site))
            continue;
        if (!scope.domains) {
            count({id, site.host, change});
        } else if (const RuleId rule = m_words.rules.find(site.labels, group.key); rule != noId) {
            // A pod to stay away from blocks every domain that its claim names, even to exclude it (Topology.Record).
            // Others count once theirs is settled.
            const std::vector<Id>& domains = scope.domains->namedBy(rule);
            const bool settled = domains.size() == 1 && !m_words.rules.allowed(rule).complement;
            if (settled || group.kind == GroupKind::AntiAffinity || group.kind == GroupKind::Inverse)
                for (const Id domain : domains)
                    count({id, domain, change});
        }
    }
}

void Topology::count(const Counted& counted) {
    if (m_inRound)
        m_countedInRound.push_back(counted);
    Group& group = m_groups[counted.group];
    if (m_scopes[group.scope].domains)
        return group.counts.add(counted.place, counted.change);
    auto& counts = m_hosts[counted.place].counts;
    const auto entry = std::ranges::find(counts, counted.group, &std::pair<Id, int>::first);
    if (entry == counts.end())
        counts.emplace_back(counted.group, counted.change);
    else if ((entry->second += counted.change) == 0)
        counts.erase(entry);
    group.onHosts += counted.change;
}

// TopologyNodeFilter.Matches: a spread leaves out the nodes that its nodeAffinityPolicy and nodeTaintsPolicy rule out.
bool Topology::passes(const NodeFilter& filter, const Site& site) {
    if (filter.tolerations && firstUntolerated(*filter.tolerations, m_words.taints(site.taints)))
        return false;
    // Karpenter does not count on the instance type to supply a missing label here, even for a claim.
    return std::ranges::any_of(filter.terms, [&](SetId term) {
        return m_words.rules.incompatibility(site.labels, term, Stage::Node) == noId;
    });
}

} // namespace cutlist::schedule
