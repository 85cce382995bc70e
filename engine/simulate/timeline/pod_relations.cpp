#include "simulate/timeline/pod_relations.h"

#include "core/among.h"

#include <algorithm>

namespace cutlist::simulate {
namespace {

class FormSelector {
public:
    FormSelector(const LiveCluster& cluster, Interner<std::string>& keys) : m_cluster(cluster), m_keys(keys) {
        for (int form = 0; form < std::ssize(cluster.forms); ++form) {
            m_all.push_back(form);
            for (const auto& [key, value] : cluster.forms[form].spec->labels)
                m_byLabel[{key, value}].push_back(form);
        }
    }

    Selection select(const PodAffinityTerm& term, int self) {
        const auto matches = [&](const PodSpec& spec) {
            return (term.allNamespaces || isAmong(spec.ns, term.namespaces)) && term.selector.matches(spec.labels);
        };
        const std::vector<int>* fewest = &m_all;
        for (const Requirement& rule : term.selector.requirements)
            if (rule.op == Operator::In && rule.values.size() == 1)
                if (const std::vector<int>& having = m_byLabel[{rule.key, rule.values.front()}];
                    having.size() < fewest->size())
                    fewest = &having;
        Selection selection{m_keys.intern(term.key), {}, {}, matches(*m_cluster.forms[self].spec)};
        std::ranges::copy_if(*fewest, std::back_inserter(selection.forms),
                             [&](int form) { return matches(*m_cluster.forms[form].spec); });
        for (const DaemonSet& daemonSet : m_cluster.project().daemonSets)
            if (matches(*daemonSet.spec))
                selection.daemons.push_back(&m_cluster.fleet().shapeOf(daemonSet.spec));
        return selection;
    }

private:
    const LiveCluster& m_cluster;
    Interner<std::string>& m_keys;
    std::vector<int> m_all;
    std::map<std::pair<std::string, std::string>, std::vector<int>> m_byLabel;
};

void addAvoided(Relations& relations, Id key, int form) {
    auto selection = std::ranges::find(relations.avoided, key, &Selection::key);
    if (selection == relations.avoided.end())
        selection = relations.avoided.insert(selection, {key, {}});
    selection->forms.push_back(form);
}

/// InterPodAffinity. Each term works both ways, but for required company, which only scores 1 in return.
void addAffinity(std::vector<Relations>& byForm, int form, Selection selection, int weight, bool away) {
    for (const int other : selection.forms) {
        if (away && weight == 0)
            addAvoided(byForm[other], selection.key, form);
        else
            byForm[other].preferred.emplace_back(Selection{selection.key, {form}},
                                                 away ? -weight : std::max(weight, 1));
    }
    if (weight != 0)
        byForm[form].preferred.emplace_back(std::move(selection), away ? -weight : weight);
    else
        (away ? byForm[form].avoided : byForm[form].company).push_back(std::move(selection));
}

/// PodTopologySpread's systemDefaultConstraints, for pods that a ReplicaSet or StatefulSet selects.
void addDefaultSpreads(Relations& relations, const std::vector<int>& siblings) {
    relations.spreadsByDefault = true;
    relations.softSpreads = {{{Selection::byHost, siblings}, {.maxSkew = 3, .required = false}},
                             {{Selection::byZone, siblings}, {.maxSkew = 5, .required = false}}};
}

} // namespace

PodRelations::PodRelations(const LiveCluster& cluster) : byForm(cluster.forms.size()) {
    keys.intern(label::hostname);
    keys.intern(label::zone);
    FormSelector selector(cluster, keys);
    std::map<std::pair<int, int>, std::vector<int>> siblings;
    const auto familyOf = [&](const PodForm& form) {
        return std::pair(form.workload, cluster.workloads[form.workload].stateful ? 0 : form.set);
    };
    for (int form = 0; form < std::ssize(byForm); ++form)
        siblings[familyOf(cluster.forms[form])].push_back(form);
    for (int form = 0; form < std::ssize(byForm); ++form) {
        const PodSpec& spec = *cluster.forms[form].spec;
        for (const PodAffinityTerm& term : spec.affinity)
            addAffinity(byForm, form, selector.select(term, form), term.weight, false);
        for (const PodAffinityTerm& term : spec.antiAffinity)
            addAffinity(byForm, form, selector.select(term, form), term.weight, true);
        for (const SpreadConstraint& spread : spec.spreads)
            (spread.required ? byForm[form].hardSpreads : byForm[form].softSpreads)
                .push_back({selector.select({spread.key, spread.selector, {spec.ns}}, form), spread});
        const LiveWorkload& workload = cluster.workloads[cluster.forms[form].workload];
        if (spec.spreads.empty() && workload.timeline->arrivals.empty() &&
            isAmong(workload.spec->origin.id.kind, {"Deployment", "ReplicaSet", "StatefulSet", "Rollout"}))
            addDefaultSpreads(byForm[form], siblings[familyOf(cluster.forms[form])]);
    }
}

} // namespace cutlist::simulate
