#include "schedule/topology.h"

#include "schedule/pool.h"

#include <algorithm>
#include <iterator>

namespace cutlist::schedule {
namespace {

bool demandsValue(const Requirement& requirement) {
    return requirement.op == Operator::In && !requirement.values.empty();
}

/// A pod's marks are its labels ("key=value"), its namespace ("=name") and "". Each pod that the term selects has
/// exactly one mark of each of these sets.
std::vector<KeySet> demandedMarks(const PodAffinityTerm& term) {
    std::vector<KeySet> demands;
    const auto demand = [&](const std::string& key, const std::vector<std::string>& values) {
        KeySet& marks = demands.emplace_back();
        for (const std::string& value : values)
            marks.insert(key + "=" + value);
    };
    for (const Requirement& requirement : term.selector.requirements)
        if (demandsValue(requirement))
            demand(requirement.key, requirement.values);
    if (!term.allNamespaces && !term.namespaces.empty())
        demand("", term.namespaces);
    if (demands.empty())
        demands.push_back({""});
    return demands;
}

std::string_view firstDemandedKey(const LabelSelector& selector) {
    const auto first = std::ranges::find_if(selector.requirements, demandsValue);
    return first == selector.requirements.end() ? std::string_view() : first->key;
}

bool selects(const PodAffinityTerm& term, const PodSpec& pod) {
    return (term.allNamespaces || std::ranges::find(term.namespaces, pod.ns) != term.namespaces.end()) &&
           term.selector.matches(pod.labels);
}

/// Karpenter hashes a list by exclusive or, so two equal items cancel each other.
template <typename T>
void toggle(std::set<T>& items, T item) {
    if (items.erase(item) == 0)
        items.insert(std::move(item));
}

} // namespace

// newForAffinities. A weight only orders relaxation, so terms that differ in it share their counts.
Id Topology::group(GroupKind kind, const PodAffinityTerm& term) {
    PodAffinityTerm unweighted = term;
    unweighted.weight = 0;
    return addGroup({.kind = kind, .selects = std::move(unweighted), .binding = kind != GroupKind::Inverse}, {});
}

// MakeTopologyNodeFilter and TopologyGroup.Hash. Both see the pod as relaxation has left it.
Id Topology::group(const SpreadConstraint& spread, const Shape& owner, const Relaxation& relaxed) {
    std::vector<SetId> terms(owner.terms.begin() + relaxed.term, owner.terms.end());
    std::vector<Toleration> tolerations = owner.spec->tolerations;
    const Toleration soft{.exists = true, .effect = "PreferNoSchedule"};
    if (relaxed.toleratesSoftTaints && std::ranges::count(tolerations, soft) == 0)
        tolerations.push_back(soft);

    FilterHash hash{spread.honorNodeAffinity, spread.honorTaints, {}, {}};
    for (const Toleration& each : tolerations)
        toggle(std::get<2>(hash), {each.key, each.exists, each.value, each.effect});
    for (const SetId term : terms) {
        std::vector<KeyId> keys;
        for (const RuleId rule : m_words.rules.rules(term))
            keys.push_back(m_words.rules.keyOf(rule));
        toggle(std::get<3>(hash), std::move(keys));
    }

    NodeFilter filter;
    if (spread.honorNodeAffinity)
        filter.terms = std::move(terms);
    if (spread.honorTaints)
        filter.tolerations = std::move(tolerations);
    return addGroup({.kind = GroupKind::Spread,
                     .selects = {spread.key, spread.selector, {owner.spec->ns}},
                     .maxSkew = spread.maxSkew,
                     .minDomains = spread.minDomains,
                     .filterHash = m_filterHashes.intern(hash)},
                    filter);
}

Id Topology::addGroup(Group group, const NodeFilter& filter) {
    const Id id = nextId(m_groups);
    group.key = m_words.rules.key(group.selects.key);
    group.scope = scopeFor(group.key, filter);
    group.family = id;
    const std::vector<KeySet> demands = demandedMarks(group.selects);
    for (const KeySet& marks : demands) {
        for (const Id known : m_groupsByMark[*marks.begin()]) {
            const Group& other = m_groups[known];
            if (other.kind != group.kind || other.maxSkew != group.maxSkew || other.filterHash != group.filterHash ||
                other.selects != group.selects)
                continue;
            if (other.scope == group.scope && other.minDomains == group.minDomains)
                return known;
            group.family = other.family;
        }
    }
    // Under the least crowded, so that a label which a chart gives to every workload does not gather them all.
    const auto crowd = [this](const KeySet& marks) {
        std::size_t groups = 0;
        for (const std::string& mark : marks)
            groups += m_groupsByMark[mark].size();
        return groups;
    };
    for (const std::string& mark : *std::ranges::min_element(demands, {}, crowd))
        m_groupsByMark[mark].push_back(id);
    m_groups.push_back(std::move(group));
    return id;
}

Id Topology::scopeFor(KeyId key, const NodeFilter& filter) {
    Domains* domains = nullptr;
    if (m_words.rules.keyName(key) != label::hostname) {
        const auto known = std::ranges::find(m_domains, key, &Domains::key);
        domains = known != m_domains.end() ? &*known : &m_domains.emplace_back(m_words.rules, key);
    }
    for (Id scope = 0; scope < m_scopes.size(); ++scope)
        if (m_scopes[scope].domains == domains && m_scopes[scope].filter == filter)
            return scope;
    m_scopes.push_back({filter, domains, {}});
    return nextId(m_scopes) - 1;
}

void Topology::bind(Attempt& attempt, GroupUse use) const {
    const Group& group = m_groups[use.group];
    use.podAllows = m_words.rules.find(attempt.strict, group.key);
    (m_scopes[group.scope].domains ? attempt.labelGroups : attempt.hostGroups).push_back(use);
}

// TopologyGroup.selects and getMatchingTopologies, once for each shape rather than at each placement.
void Topology::connect(Shape& shape) const {
    if (m_groups.empty())
        return;
    std::vector<Id> selecting;
    const auto consider = [&](const std::string& mark) {
        if (const auto filed = m_groupsByMark.find(mark); filed != m_groupsByMark.end())
            std::ranges::copy_if(filed->second, std::back_inserter(selecting),
                                 [&](Id id) { return selects(m_groups[id].selects, *shape.spec); });
    };
    consider("");
    consider("=" + shape.spec->ns);
    for (const auto& [key, value] : shape.spec->labels)
        consider(key + "=" + value);
    // The first group to refuse a pod is the one that is reported, so the order must not follow the filing.
    std::ranges::sort(selecting, {},
                      [this](Id id) { return std::pair(firstDemandedKey(m_groups[id].selects.selector), id); });
    // A label with an empty key would pass for the namespace.
    selecting.erase(std::ranges::unique(selecting).begin(), selecting.end());
    for (const Id id : selecting) {
        if (m_groups[id].kind != GroupKind::Inverse)
            shape.countedIn.push_back(id);
        else
            for (Attempt& attempt : shape.attempts)
                bind(attempt, {id});
    }

    for (Attempt& attempt : shape.attempts)
        for (auto* uses : {&attempt.hostGroups, &attempt.labelGroups})
            for (GroupUse& use : *uses)
                use.selectsSelf = std::ranges::find(shape.countedIn, use.group) != shape.countedIn.end();
    shape.countedIn.insert(shape.countedIn.end(), shape.inverseGroups.begin(), shape.inverseGroups.end());
}

// buildDomainGroups. It reads requirements, not offerings, so a domain exists whether or not anything is on sale in it.
void Topology::addDomainsOf(const Pool& pool) {
    const RuleTable& rules = m_words.rules;
    for (Scope& scope : m_scopes) {
        const auto& tolerations = scope.filter.tolerations;
        if (!scope.domains || (tolerations && firstUntolerated(*tolerations, pool.spec().taints)))
            continue;
        Domains& domains = *scope.domains;
        const RuleId rule = rules.find(pool.rules(), domains.key());
        const std::string& key = rules.keyName(domains.key());
        // Where a type is silent on the key, even the values that the pool excludes count (buildDomainGroups).
        if (rule != noId && !(rules.allowed(rule).complement && pool.types().allState(key)))
            for (const Id domain : domains.namedBy(rule))
                scope.providers.add(domain, 1);
        if (const auto* column = pool.types().label(key))
            for (const auto& [value, types] : column->typesByValue)
                if (rule == noId || rules.allowed(rule).has(value))
                    scope.providers.add(domains.intern(value), 1);
    }
}

} // namespace cutlist::schedule
