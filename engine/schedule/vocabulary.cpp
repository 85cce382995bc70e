#include "schedule/vocabulary.h"

#include <algorithm>

namespace cutlist::schedule {

Vocabulary::Vocabulary(const std::vector<PodSpecPtr>& specs) {
    for (const std::string_view name : {resource::cpu, resource::memory, resource::pods})
        m_resources.intern(name);

    const auto noteTerm = [this](const Term& term) {
        for (const Requirement& requirement : term)
            m_askedAbout.insert(requirement.key);
    };
    // Hostname topology is counted by node, not by label.
    const auto noteTopology = [this](const auto& constraints) {
        for (const auto& constraint : constraints)
            if (constraint.key != label::hostname)
                m_askedAbout.insert(constraint.key);
    };
    for (const PodSpecPtr& spec : specs) {
        for (const auto& [name, amount] : spec->requests)
            m_resources.intern(name);
        noteTerm(spec->nodeSelector);
        std::ranges::for_each(spec->requiredTerms, noteTerm);
        std::ranges::for_each(spec->preferredTerms, noteTerm, &PreferredTerm::term);
        for (const auto& alternatives : spec->volumeTerms)
            std::ranges::for_each(alternatives, noteTerm);
        noteTopology(spec->spreads);
        noteTopology(spec->affinity);
        noteTopology(spec->antiAffinity);
    }
}

Amounts Vocabulary::amounts(const Resources& resources) const {
    Amounts amounts(m_resources.size());
    for (Id slot = 0; slot < m_resources.size(); ++slot)
        amounts[slot] = resources[m_resources[slot]];
    return amounts;
}

Resources Vocabulary::named(const Amounts& amounts) const {
    Resources resources;
    for (const auto& [name, slot] : m_resources.sorted())
        if (amounts[slot] != 0)
            resources.set(name, amounts[slot]);
    return resources;
}

SetId Vocabulary::labelSet(const Labels& labels) {
    Term term;
    for (const std::string& key : m_askedAbout)
        if (const auto label = labels.find(key); label != labels.end())
            term.push_back({key, Operator::In, {label->second}});
    return rules.set(term);
}

Id Vocabulary::taintsId(const std::vector<Taint>& taints) {
    if (const auto known = std::ranges::find(m_taints, taints); known != m_taints.end())
        return static_cast<Id>(known - m_taints.begin());
    m_taints.push_back(taints);
    return nextId(m_taints) - 1;
}

} // namespace cutlist::schedule
