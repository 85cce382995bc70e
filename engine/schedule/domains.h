#pragma once

#include "schedule/rule_table.h"

namespace cutlist::schedule {

/// The values of one topology key, numbered.
class Domains {
public:
    Domains(RuleTable& rules, KeyId key) : m_rules(rules), m_key(key) {}

    KeyId key() const { return m_key; }
    Id size() const { return m_names.size(); }
    Id intern(std::string_view name);
    /// The order in which ties are settled.
    const std::vector<Id>& byName() const { return m_byName; }

    /// A `rule` of noId allows everything.
    bool allows(RuleId rule, Id domain) {
        if (rule == noId)
            return true;
        const std::vector<bool>& known = factsOf(rule).allows;
        return domain < known.size() ? known[domain] : learn(rule, domain);
    }
    /// Those that a finite rule allows, or that any other excludes (Requirement.Values).
    const std::vector<Id>& namedBy(RuleId rule);
    /// The rule that allows just these.
    SetId only(Id domain) const { return m_only[domain]; }
    SetId only(const std::vector<Id>& domains);

private:
    struct RuleFacts {
        std::vector<bool> allows;
        std::optional<std::vector<Id>> listed;
    };

    RuleFacts& factsOf(RuleId rule) {
        if (rule >= m_facts.size())
            m_facts.resize(rule + 1);
        return m_facts[rule];
    }
    bool learn(RuleId rule, Id domain);

    RuleTable& m_rules;
    KeyId m_key;
    Interner<std::string> m_names;
    std::vector<Id> m_byName;
    std::vector<SetId> m_only;
    std::map<std::vector<Id>, SetId> m_several;
    std::vector<RuleFacts> m_facts;
};

/// A count for each domain, however many domains turn up later.
class DomainCounts {
public:
    int operator[](Id domain) const { return domain < m_counts.size() ? m_counts[domain] : 0; }
    void add(Id domain, int change) {
        if (domain >= m_counts.size())
            m_counts.resize(domain + 1);
        m_counts[domain] += change;
    }

private:
    std::vector<int> m_counts;
};

} // namespace cutlist::schedule
