#pragma once

#include "simulate/timeline/pod_relations.h"

namespace cutlist::simulate {

/// kube-scheduler's filters and scores, for one stage.
class NodePicker {
public:
    explicit NodePicker(LiveCluster& cluster);

    /// The best node for a pod, or noRow. A search that fails changes nothing.
    int pick(Id pod);
    bool fits(int form, int node);
    /// All that the node alone decides.
    bool hasRoom(int form, int node);
    /// The part of that which no eviction could change.
    bool admits(int form, int node);
    const Relations& relationsOf(int form) const { return m_relations.byForm[form]; }

private:
    /// What a form makes of the nodes of one likeness.
    struct Suitability {
        bool known = false;
        bool selected = false;
        bool tolerated = false;
        bool allowed = false; ///< Both, and its volumes can be there.
        int softTaints = 0;
        int preference = 0;
    };

    /// Selected pods by domain.
    struct Census {
        std::vector<int> counts;
        int total = 0;
        int least = 0; ///< For a spread that must hold.
    };

    const Suitability& suitabilityOf(int form, int node);
    /// noRow when the node lacks the key.
    int domainOf(int node, Id key);
    bool countsForSpread(int form, const Relations::Spread& spread, int node);
    template <typename Counts>
    void take(Census& census, const Selection& pods, bool endingToo, Counts counts);
    int countOf(const Census& census, int node, Id key);

    void prefilter(int form);
    bool suitsNeighbours(int form, int node);

    // node_scores.cpp
    void scoreResources(int form);
    void scorePreferences(int form);
    void scoreSpread(int form);
    void scoreCompany(int form);

    LiveCluster& m_cluster;
    PodRelations m_relations;
    std::vector<std::vector<Suitability>> m_suitabilities; ///< By form and likeness.
    std::vector<std::vector<int>> m_domains;               ///< By key and likeness.
    Interner<schedule::RuleId> m_domainIds;
    std::size_t m_nextNode = 0;

    // Reused, so that a search allocates nothing.
    std::vector<Census> m_spreads;
    std::vector<Census> m_company;
    std::vector<Census> m_avoided;
    Census m_census;
    std::vector<int> m_feasible;
    std::vector<std::int64_t> m_scores;
    std::vector<double> m_raw;
    std::vector<bool> m_seen;
};

template <typename Counts>
void NodePicker::take(Census& census, const Selection& pods, bool endingToo, Counts counts) {
    census.counts.assign(pods.key == Selection::byHost ? m_cluster.fleet().nodes.size() : 0, 0);
    census.total = 0;
    const auto add = [&](int node, int count) {
        if (const int domain = domainOf(node, pods.key); domain != noRow && count > 0 && counts(node)) {
            if (domain >= std::ssize(census.counts))
                census.counts.resize(domain + 1);
            census.counts[domain] += count;
            census.total += count;
        }
    };
    for (const int form : pods.forms)
        for (const PodForm::Presence& presence : m_cluster.forms[form].bound)
            add(presence.node, presence.live + (endingToo ? presence.ending : 0));
    for (const schedule::Shape* daemon : pods.daemons) {
        for (const int node : m_cluster.joined) {
            const schedule::Site& site = m_cluster.inRound(node).site;
            add(node, daemon->runsAsDaemonOn(m_cluster.fleet().cluster.words, site.labels, site.taints,
                                             schedule::Stage::Node));
        }
    }
}

} // namespace cutlist::simulate
