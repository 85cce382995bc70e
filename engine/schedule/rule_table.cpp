#include "schedule/rule_table.h"

#include <algorithm>
#include <tuple>

namespace cutlist::schedule {

bool RuleTable::Rule::operator<(const Rule& other) const {
    const auto fields = [](const Rule& rule) {
        const AllowedValues& own = rule.allowed;
        return std::tie(rule.key, own.complement, own.atLeast, own.atMost, own.minValues, own.values);
    };
    return fields(*this) < fields(other);
}

RuleTable::RuleTable() {
    internSet({});
}

SetId RuleTable::set(const Term& term) {
    if (term.empty())
        return noRules;
    std::vector<RuleId> rules;
    for (const auto& [name, allowed] : RequirementSet(term))
        rules.push_back(m_rules.intern(Rule{key(name), allowed}));
    return internSet(std::move(rules));
}

RuleId RuleTable::find(SetId set, KeyId key) const {
    for (const RuleId rule : rules(set))
        if (keyOf(rule) == key)
            return rule;
    return noId;
}

Term RuleTable::toTerm(SetId set) const {
    Term term;
    for (const RuleId rule : rules(set))
        for (Requirement& requirement : allowed(rule).toTerm(keyName(keyOf(rule))))
            term.push_back(std::move(requirement));
    return term;
}

// Requirements.Add: rules on one key intersect.
SetId RuleTable::merge(SetId left, SetId right) {
    if (right == noRules || left == right)
        return left;
    return remembered(m_merged, left, right, [&] {
        std::vector<RuleId> merged = rules(left);
        for (const RuleId rule : rules(right)) {
            const KeyId key = keyOf(rule);
            if (const RuleId own = find(left, key); own == noId)
                merged.push_back(rule);
            else if (own != rule)
                std::ranges::replace(merged, own, m_rules.intern(Rule{key, allowed(own).intersection(allowed(rule))}));
        }
        return internSet(std::move(merged));
    });
}

SetId RuleTable::withMinValues(SetId set, KeyId key, int minValues) {
    const RuleId own = find(set, key);
    Rule lowered = m_rules[own];
    lowered.allowed.minValues = minValues;
    std::vector<RuleId> changed = rules(set);
    std::ranges::replace(changed, own, m_rules.intern(lowered));
    return internSet(std::move(changed));
}

// Requirements.Compatible. A label that the node lacks refuses the pod, unless a launch may yet supply it
// (AllowUndefinedWellKnownLabels).
KeyId RuleTable::incompatibility(SetId node, SetId pod, Stage stage) {
    if (pod == noRules || pod == node)
        return noId;
    return remembered(stage == Stage::Claim ? m_claimVerdicts : m_nodeVerdicts, node, pod, [&] {
        for (const RuleId rule : rules(pod)) {
            const KeyId key = keyOf(rule);
            if (find(node, key) == noId && !allowed(rule).toleratesAbsence() &&
                (stage == Stage::Node || !isWellKnown(keyName(key))))
                return key;
        }
        return clash(node, pod);
    });
}

// Requirements.Intersects: only keys that both sides state can clash.
KeyId RuleTable::clash(SetId left, SetId right) {
    return remembered(m_clashes, left, right, [&] {
        for (const RuleId rule : rules(right))
            if (const RuleId own = find(left, keyOf(rule)); own != noId && !allowed(own).overlaps(allowed(rule)))
                return keyOf(rule);
        return noId;
    });
}

SetId RuleTable::internSet(std::vector<RuleId> rules) {
    std::ranges::sort(rules, {}, [this](RuleId rule) { return keyOf(rule); });
    return m_sets.intern(rules);
}

} // namespace cutlist::schedule
