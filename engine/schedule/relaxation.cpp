#include "schedule/relaxation.h"

#include "schedule/topology.h"

#include <algorithm>

namespace cutlist::schedule {
namespace {

/// A constraint that the pod still has. A weight of 0 means that it is never dropped.
template <typename T>
struct Held {
    T constraint;
    int weight = 0;
};

/// Drops the heaviest, or the first of equally heavy ones.
template <typename T>
bool dropHeaviest(std::vector<Held<T>>& held, int& dropped) {
    const auto heaviest = std::ranges::max_element(held, {}, &Held<T>::weight);
    if (heaviest == held.end() || heaviest->weight == 0)
        return false;
    held.erase(heaviest);
    ++dropped;
    return true;
}

/// What a pod asks for, as Karpenter takes it away step by step.
struct Preferences {
    std::size_t termCount = 1;
    std::vector<Held<GroupUse>> affinity;
    std::vector<Held<GroupUse>> antiAffinity;
    std::vector<Held<SetId>> preferredTerms;
    std::vector<Held<const SpreadConstraint*>> spreads;
    bool anySoftTaint = false;
    Relaxation relaxed;

    // Preferences.Relax. Required terms are alternatives, and go first: the last is tried before any preference is
    // dropped.
    bool relax() {
        return dropRequiredTerm() || dropHeaviest(affinity, relaxed.preferredAffinities) ||
               dropHeaviest(antiAffinity, relaxed.preferredAntiAffinities) ||
               dropHeaviest(preferredTerms, relaxed.preferredNodeTerms) || dropSoftSpread() || tolerateSoftTaints();
    }

    bool dropRequiredTerm() {
        const bool another = static_cast<std::size_t>(relaxed.term) + 1 < termCount;
        relaxed.term += another ? 1 : 0;
        return another;
    }

    // removeTopologySpreadScheduleAnyway. It moves the last constraint into the gap, which decides the next to go.
    bool dropSoftSpread() {
        const auto soft = std::ranges::find(spreads, 1, &Held<const SpreadConstraint*>::weight);
        if (soft == spreads.end())
            return false;
        *soft = spreads.back();
        spreads.pop_back();
        ++relaxed.softSpreads;
        return true;
    }

    // toleratePreferNoScheduleTaints. Until this last step, such a taint is as hard as any other.
    bool tolerateSoftTaints() { return anySoftTaint && !std::exchange(relaxed.toleratesSoftTaints, true); }
};

/// One alternative of each volume, in every combination that agrees.
std::vector<SetId> volumeAlternatives(const PodSpec& spec, RuleTable& rules) {
    std::vector<SetId> combined{noRules};
    for (const std::vector<Term>& volume : spec.volumeTerms) {
        if (volume.empty())
            continue;
        std::vector<SetId> next;
        for (const SetId sofar : combined) {
            for (const Term& term : volume) {
                const SetId added = rules.set(term);
                const SetId both = rules.merge(sofar, added);
                if (rules.overlap(sofar, added) && std::ranges::find(next, both) == next.end())
                    next.push_back(both);
            }
        }
        if (next.empty())
            next.push_back(rules.merge(combined.front(), rules.set(volume.front())));
        combined = std::move(next);
    }
    return combined;
}

Preferences preferencesOf(const Shape& shape, RuleTable& rules, Topology& topology, RelaxationPolicy policy) {
    const PodSpec& spec = *shape.spec;
    const bool soft = !policy.ignorePreferences;
    Preferences preferences{.termCount = shape.terms.size(), .anySoftTaint = policy.anySoftTaint};
    for (const PodAffinityTerm& term : spec.affinity)
        if (soft || term.weight == 0)
            preferences.affinity.push_back({{topology.group(GroupKind::Affinity, term)}, term.weight});
    for (const PodAffinityTerm& term : spec.antiAffinity)
        if (soft || term.weight == 0)
            preferences.antiAffinity.push_back({{topology.group(GroupKind::AntiAffinity, term)}, term.weight});
    for (const PreferredTerm& preferred : spec.preferredTerms)
        if (soft)
            preferences.preferredTerms.push_back({rules.set(preferred.term), std::max(preferred.weight, 1)});
    for (const SpreadConstraint& spread : spec.spreads)
        if (soft || spread.required)
            preferences.spreads.push_back({&spread, spread.required ? 0 : 1});
    return preferences;
}

// updateCachedPodData and Topology.Update. The heaviest preferred term counts as required, but topology sees only
// `strict`, so that a preference does not shrink the domains that a spread compares.
Attempt attemptFor(const Preferences& preferences, const Shape& shape, RuleTable& rules, Topology& topology) {
    Attempt attempt{.relaxed = preferences.relaxed,
                    .strict = shape.terms[static_cast<std::size_t>(preferences.relaxed.term)]};
    const auto heaviest = std::ranges::max_element(preferences.preferredTerms, {}, &Held<SetId>::weight);
    attempt.full =
        rules.merge(attempt.strict, heaviest == preferences.preferredTerms.end() ? noRules : heaviest->constraint);
    for (const auto& spread : preferences.spreads)
        topology.bind(attempt, {topology.group(*spread.constraint, shape, preferences.relaxed)});
    for (const auto* uses : {&preferences.affinity, &preferences.antiAffinity})
        for (const Held<GroupUse>& use : *uses)
            topology.bind(attempt, use.constraint);
    return attempt;
}

} // namespace

Shape buildShape(PodSpecPtr spec, Vocabulary& words, Topology& topology, RelaxationPolicy policy) {
    RuleTable& rules = words.rules;
    Shape shape;
    shape.spec = std::move(spec);
    shape.requests = words.amounts(shape.spec->requests);
    shape.volumes = volumeAlternatives(*shape.spec, rules);
    const SetId selector = rules.set(shape.spec->nodeSelector);
    for (const Term& term : shape.spec->requiredTerms)
        shape.terms.push_back(rules.merge(selector, rules.set(term)));
    if (shape.terms.empty())
        shape.terms.push_back(selector);

    for (const PodAffinityTerm& term : shape.spec->antiAffinity) {
        const Id inverse = term.weight == 0 ? topology.group(GroupKind::Inverse, term) : noId;
        if (inverse != noId && std::ranges::find(shape.inverseGroups, inverse) == shape.inverseGroups.end())
            shape.inverseGroups.push_back(inverse);
    }

    Preferences preferences = preferencesOf(shape, rules, topology, policy);
    do
        shape.attempts.push_back(attemptFor(preferences, shape, rules, topology));
    while (preferences.relax());
    return shape;
}

} // namespace cutlist::schedule
