#include "schedule/topology.h"

#include "schedule/pool.h"

#include <algorithm>

namespace cutlist::schedule {
namespace {

std::vector<std::string> demandedLabels(const LabelSelector& selector) {
    for (const Requirement& requirement : selector.requirements) {
        if (requirement.op != Operator::In || requirement.values.empty())
            continue;
        std::vector<std::string> labels;
        for (const std::string& value : KeySet(requirement.values.begin(), requirement.values.end()))
            labels.push_back(requirement.key + "=" + value);
        return labels;
    }
    return {""};
}

bool selects(const PodAffinityTerm& term, const PodSpec& pod) {
    return (term.allNamespaces || std::ranges::find(term.namespaces, pod.ns) != term.namespaces.end()) &&
           term.selector.matches(pod.labels);
}

} // namespace

Id Topology::group(GroupKind kind, const PodAffinityTerm& term) {
    PodAffinityTerm unweighted = term;
    unweighted.weight = 0;
    return addGroup(kind, unweighted, {});
}

Id Topology::group(const SpreadConstraint& spread, const Shape& owner) {
    NodeFilter filter;
    if (spread.honorNodeAffinity)
        filter.terms = owner.terms;
    if (spread.honorTaints)
        filter.tolerations = owner.spec->tolerations;
    return addGroup(GroupKind::Spread, {spread.key, spread.selector, {owner.spec->ns}}, filter);
}

Id Topology::addGroup(GroupKind kind, const PodAffinityTerm& term, const NodeFilter& filter) {
    const KeyId key = m_words.rules.key(term.key);
    const Id scope = scopeFor(key, filter);
    const std::vector<std::string> labels = demandedLabels(term.selector);
    for (const Id known : m_groupsByLabel[labels.front()])
        if (const Group& group = m_groups[known]; group.kind == kind && group.scope == scope && group.selects == term)
            return known;
    for (const std::string& label : labels)
        m_groupsByLabel[label].push_back(nextId(m_groups));
    m_groups.push_back(
        {.kind = kind, .key = key, .scope = scope, .selects = term, .binding = kind != GroupKind::Inverse});
    return nextId(m_groups) - 1;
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

void Topology::connect(Shape& shape) const {
    const auto consider = [&](std::string_view label) {
        const auto candidates = m_groupsByLabel.find(label);
        if (candidates == m_groupsByLabel.end())
            return;
        for (const Id id : candidates->second) {
            if (!selects(m_groups[id].selects, *shape.spec))
                continue;
            if (m_groups[id].kind != GroupKind::Inverse)
                shape.countedIn.push_back(id);
            else
                for (Attempt& attempt : shape.attempts)
                    bind(attempt, {id});
        }
    };
    if (m_groups.empty())
        return;
    consider("");
    for (const auto& [key, value] : shape.spec->labels)
        consider(key + "=" + value);

    for (Attempt& attempt : shape.attempts)
        for (auto* uses : {&attempt.hostGroups, &attempt.labelGroups})
            for (GroupUse& use : *uses)
                use.selectsSelf = std::ranges::find(shape.countedIn, use.group) != shape.countedIn.end();
    shape.countedIn.insert(shape.countedIn.end(), shape.inverseGroups.begin(), shape.inverseGroups.end());
}

void Topology::addDomainsOf(const Pool& pool) {
    const RuleTable& rules = m_words.rules;
    for (Scope& scope : m_scopes) {
        const auto& tolerations = scope.filter.tolerations;
        if (!scope.domains || (tolerations && firstUntolerated(*tolerations, pool.spec().taints)))
            continue;
        Domains& domains = *scope.domains;
        const RuleId rule = rules.find(pool.rules(), domains.key());
        if (rule != noId)
            for (const Id domain : domains.listedBy(rule))
                scope.providers.add(domain, 1);
        if (const auto* column = pool.types().label(rules.keyName(domains.key())))
            for (const auto& [value, types] : column->typesByValue)
                if (rule == noId || rules.allowed(rule).has(value))
                    scope.providers.add(domains.intern(value), 1);
    }
}

} // namespace cutlist::schedule
