#include "literal/literal_topology.h"

#include <algorithm>

namespace cutlist::literal {

std::vector<RequirementSet> termsOf(const PodSpec& pod) {
    std::vector<RequirementSet> terms(std::max<std::size_t>(pod.requiredTerms.size(), 1),
                                      RequirementSet(pod.nodeSelector));
    for (std::size_t term = 0; term < pod.requiredTerms.size(); ++term)
        terms[term].add(pod.requiredTerms[term]);
    return terms;
}

void Topology::addGroups(const PodSpec& pod) {
    for (const SpreadConstraint& spread : pod.spreads)
        m_groups.push_back({Kind::Spread, &pod, {spread.key, spread.selector, {pod.ns}}, spread});
    for (const PodAffinityTerm& term : pod.affinity)
        m_groups.push_back({Kind::Affinity, &pod, term});
    for (const PodAffinityTerm& term : pod.antiAffinity) {
        m_groups.push_back({Kind::AntiAffinity, &pod, term});
        if (term.weight == 0)
            m_groups.push_back({Kind::Inverse, &pod, term});
    }
}

void Topology::addPoolDomains(const RequirementSet& allowed, const std::vector<Taint>& taints) {
    for (Group& group : m_groups)
        if (const AllowedValues* values = allowed.find(group.term.key); values && !values->complement)
            if (!group.spread.honorTaints || !firstUntolerated(group.owner->tolerations, taints))
                for (const std::string& value : values->values)
                    group.counts.try_emplace(value);
}

void Topology::addNodeDomains(const RequirementSet& labels, const std::vector<Taint>& taints) {
    for (Group& group : m_groups)
        if (labels.find(group.term.key) && group.looksAt(labels, taints))
            group.counts.try_emplace(*labels.find(group.term.key)->values.begin());
}

void Topology::count(const PodSpec& pod, const RequirementSet& node, const std::vector<Taint>& taints) {
    for (Group& group : m_groups) {
        if (group.kind == Kind::Inverse ? group.owner != &pod : !group.selects(pod) || !group.looksAt(node, taints))
            continue;
        const AllowedValues domains = node.get(group.term.key);
        const bool everyValue = group.kind == Kind::AntiAffinity || group.kind == Kind::Inverse;
        if (!domains.complement && (everyValue || domains.values.size() == 1))
            for (const std::string& domain : domains.values)
                ++group.counts[domain];
    }
}

std::optional<RequirementSet> Topology::narrow(const PodSpec& pod, const PodSpec& relaxed,
                                               const RequirementSet& node) const {
    RequirementSet merged = node;
    const RequirementSet strict = termsOf(relaxed).front();
    for (const Group& group : m_groups) {
        if (!group.binds(pod, relaxed))
            continue;
        const std::string& key = group.term.key;
        const std::vector<std::string> domains = group.yield(pod, strict.get(key), node.get(key));
        if (domains.empty())
            return std::nullopt;
        merged.add({{key, Operator::In, domains}});
    }
    return merged;
}

bool Topology::Group::selects(const PodSpec& pod) const {
    return (term.allNamespaces || std::ranges::count(term.namespaces, pod.ns) > 0) && term.selector.matches(pod.labels);
}

bool Topology::Group::looksAt(const RequirementSet& node, const std::vector<Taint>& taints) const {
    if (kind != Kind::Spread)
        return true;
    if (spread.honorTaints && firstUntolerated(owner->tolerations, taints))
        return false;
    return !spread.honorNodeAffinity ||
           std::ranges::any_of(termsOf(*owner), [&](const RequirementSet& wanted) { return node.accepts(wanted); });
}

bool Topology::Group::binds(const PodSpec& pod, const PodSpec& relaxed) const {
    if (kind == Kind::Inverse)
        return selects(pod);
    if (owner != &pod)
        return false;
    if (kind == Kind::Spread)
        return std::ranges::count(relaxed.spreads, spread) > 0;
    return std::ranges::count(kind == Kind::Affinity ? relaxed.affinity : relaxed.antiAffinity, term) > 0;
}

std::vector<std::string> Topology::Group::yield(const PodSpec& pod, const AllowedValues& podAllows,
                                                const AllowedValues& nodeAllows) const {
    const bool byHost = term.key == label::hostname;
    std::map<std::string, int> forNode;
    std::map<std::string, int> forPod;
    for (const auto& [domain, count] : counts) {
        if (nodeAllows.has(domain))
            forNode[domain] = count;
        if (podAllows.has(domain))
            forPod[domain] = count;
    }
    if (byHost)
        forNode.try_emplace(*nodeAllows.values.begin());
    const auto countOf = [](const auto& entry) { return entry.second; };

    if (kind == Kind::Spread) {
        int floor = std::numeric_limits<int>::max();
        for (const auto& [domain, count] : forPod)
            floor = std::min(floor, count);
        if (byHost || std::ssize(forPod) < spread.minDomains)
            floor = 0;
        std::erase_if(
            forNode, [&](const auto& entry) { return entry.second + (selects(pod) ? 1 : 0) - floor > spread.maxSkew; });
        if (forNode.empty())
            return {};
        return {std::ranges::min_element(forNode, {}, countOf)->first};
    }

    std::erase_if(forNode, [&](const auto& entry) { return !podAllows.has(entry.first); });
    std::vector<std::string> domains;
    for (const auto& [domain, count] : forNode)
        if ((count > 0) == (kind == Kind::Affinity))
            domains.push_back(domain);
    if (kind == Kind::Affinity && selects(pod) && std::ranges::none_of(forPod, countOf)) {
        if (!forNode.empty())
            domains.push_back(forNode.begin()->first);
        if (!forPod.empty() && !byHost)
            domains.push_back(forPod.begin()->first);
    }
    return domains;
}

} // namespace cutlist::literal
