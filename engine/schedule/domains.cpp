#include "schedule/domains.h"

#include <algorithm>

namespace cutlist::schedule {

Id Domains::intern(std::string_view name) {
    const Id domain = m_names.intern(name);
    if (domain == m_only.size()) {
        const auto nameOf = [this](Id id) { return std::string_view(m_names[id]); };
        m_byName.insert(std::ranges::lower_bound(m_byName, name, {}, nameOf), domain);
        m_only.push_back(m_rules.set({{m_rules.keyName(m_key), Operator::In, {std::string(name)}}}));
    }
    return domain;
}

const std::vector<Id>& Domains::namedBy(RuleId rule) {
    auto& listed = factsOf(rule).listed;
    if (!listed) {
        listed.emplace();
        for (const std::string& value : m_rules.allowed(rule).values)
            listed->push_back(intern(value));
    }
    return *listed;
}

SetId Domains::only(const std::vector<Id>& domains) {
    if (domains.size() == 1)
        return only(domains.front());
    const auto [entry, isNew] = m_several.try_emplace(domains);
    if (isNew) {
        Requirement requirement{m_rules.keyName(m_key), Operator::In, {}};
        for (const Id domain : domains)
            requirement.values.push_back(m_names[domain]);
        entry->second = m_rules.set({requirement});
    }
    return entry->second;
}

bool Domains::learn(RuleId rule, Id domain) {
    std::vector<bool>& known = factsOf(rule).allows;
    while (known.size() < size())
        known.push_back(m_rules.allowed(rule).has(m_names[nextId(known)]));
    return known[domain];
}

} // namespace cutlist::schedule
