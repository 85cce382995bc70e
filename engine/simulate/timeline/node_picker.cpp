#include "simulate/timeline/node_picker.h"

#include "schedule/device_ledger.h"
#include "simulate/timeline/chance.h"

#include <algorithm>
#include <utility>

namespace cutlist::simulate {
namespace {

using namespace schedule;

// numFeasibleNodesToFind
std::size_t enoughNodes(std::size_t all) {
    const std::size_t percent = std::max<std::size_t>(50 - std::min<std::size_t>(all / 125, 50), 5);
    return std::max<std::size_t>(100, all * percent / 100);
}

} // namespace

NodePicker::NodePicker(LiveCluster& cluster)
    : m_cluster(cluster), m_relations(cluster), m_suitabilities(cluster.forms.size()),
      m_domains(m_relations.keys.size()) {}

// NodeAffinity, TaintToleration and VolumeBinding. Any one required term will do, and a preference refuses nothing.
const NodePicker::Suitability& NodePicker::suitabilityOf(int form, int node) {
    std::vector<Suitability>& known = m_suitabilities[form];
    const Id likeness = m_cluster.nodes[node].likeness;
    if (likeness >= known.size())
        known.resize(likeness + 1);
    Suitability& suitability = known[likeness];
    if (std::exchange(suitability.known, true))
        return suitability;
    Vocabulary& words = m_cluster.fleet().cluster.words;
    const Shape& shape = *m_cluster.forms[form].shape;
    const Site& site = m_cluster.inRound(node).site;
    const auto meets = [&](SetId rules) {
        return words.rules.incompatibility(site.labels, rules, Stage::Node) == noId;
    };
    suitability.selected = std::ranges::any_of(shape.terms, meets);
    suitability.tolerated = shape.tolerates(words, site.taints, false);
    suitability.allowed = suitability.selected && suitability.tolerated && std::ranges::any_of(shape.volumes, meets);
    for (const Taint& taint : words.taints(site.taints))
        suitability.softTaints += taint.effect == "PreferNoSchedule" && !tolerates(shape.spec->tolerations, taint);
    for (const PreferredTerm& preferred : shape.spec->preferredTerms)
        suitability.preference += meets(words.rules.set(preferred.term)) ? preferred.weight : 0;
    return suitability;
}

int NodePicker::domainOf(int node, Id key) {
    constexpr int unknown = -2;
    if (key == Selection::byHost)
        return static_cast<int>(m_cluster.order.idOf(node));
    const LiveNode& live = m_cluster.nodes[node];
    if (key == Selection::byZone)
        return live.zone;
    std::vector<int>& domains = m_domains[key];
    if (live.likeness >= domains.size())
        domains.resize(live.likeness + 1, unknown);
    if (domains[live.likeness] == unknown) {
        RuleTable& rules = m_cluster.fleet().cluster.words.rules;
        const RuleId rule = rules.find(m_cluster.inRound(node).site.labels, rules.key(m_relations.keys[key]));
        domains[live.likeness] = rule == noId ? noRow : static_cast<int>(m_domainIds.intern(rule));
    }
    return domains[live.likeness];
}

int NodePicker::countOf(const Census& census, int node, Id key) {
    const int domain = domainOf(node, key);
    return domain == noRow || domain >= std::ssize(census.counts) ? 0 : census.counts[domain];
}

// matchNodeInclusionPolicies
bool NodePicker::countsForSpread(int form, const Relations::Spread& spread, int node) {
    const Suitability& suitability = suitabilityOf(form, node);
    return (!spread.rule.honorNodeAffinity || suitability.selected) &&
           (!spread.rule.honorTaints ||
            (suitability.tolerated && (!m_cluster.nodes[node].leaving || m_cluster.forms[form].staysInDrain)));
}

bool NodePicker::admits(int form, int node) {
    const LiveNode& live = m_cluster.nodes[node];
    const PodForm& pod = m_cluster.forms[form];
    return live.joined && !live.gone && (!live.leaving || pod.staysInDrain) &&
           (live.hasDevices || !(pod.wantsDevices || pod.spec->devices)) && suitabilityOf(form, node).allowed;
}

// NodeResourcesFit, NodePorts, NodeVolumeLimits and DynamicResources
bool NodePicker::hasRoom(int form, int node) {
    const Shape& shape = *m_cluster.forms[form].shape;
    const Node& target = m_cluster.inRound(node);
    for (std::size_t slot = 0; slot < shape.requests.size(); ++slot)
        if (shape.requests[slot] > std::max<std::int64_t>(target.free[slot], 0))
            return false;
    const PodSpec& spec = *shape.spec;
    return admits(form, node) && (spec.hostPorts.empty() || !portClash(spec.hostPorts, target.ports)) &&
           (spec.attached.empty() || target.attachments.admit(spec.attached)) &&
           (!spec.devices || m_cluster.fleet().cluster.devices->offer(target, shape));
}

// The PreFilter of PodTopologySpread and of InterPodAffinity. Only nodes that exist make a domain.
void NodePicker::prefilter(int form) {
    const Relations& relations = relationsOf(form);
    const auto anywhere = [](int) { return true; };
    m_company.resize(std::max(m_company.size(), relations.company.size()));
    for (std::size_t term = 0; term < relations.company.size(); ++term)
        take(m_company[term], relations.company[term], true, anywhere);
    m_avoided.resize(std::max(m_avoided.size(), relations.avoided.size()));
    for (std::size_t term = 0; term < relations.avoided.size(); ++term)
        take(m_avoided[term], relations.avoided[term], true, anywhere);
    m_spreads.resize(std::max(m_spreads.size(), relations.hardSpreads.size()));
    for (std::size_t term = 0; term < relations.hardSpreads.size(); ++term) {
        const Relations::Spread& spread = relations.hardSpreads[term];
        const auto counts = [&](int node) {
            return countsForSpread(form, spread, node) &&
                   std::ranges::all_of(relations.hardSpreads, [&](const Relations::Spread& each) {
                       return domainOf(node, each.pods.key) != noRow;
                   });
        };
        Census& census = m_spreads[term];
        take(census, spread.pods, false, counts);
        census.least = census.total;
        int domains = 0;
        m_seen.clear();
        for (auto node = m_cluster.joined.begin(); node != m_cluster.joined.end() && census.least > 0; ++node) {
            const int domain = domainOf(*node, spread.pods.key);
            if (domain >= std::ssize(m_seen))
                m_seen.resize(domain + 1);
            if (domain == noRow || m_seen[domain] || !counts(*node))
                continue;
            m_seen[domain] = true;
            ++domains;
            census.least = std::min(census.least, countOf(census, *node, spread.pods.key));
        }
        if (domains < spread.rule.minDomains)
            census.least = 0;
    }
}

bool NodePicker::suitsNeighbours(int form, int node) {
    const Relations& relations = relationsOf(form);
    for (std::size_t term = 0; term < relations.hardSpreads.size(); ++term) {
        const auto& [pods, rule] = relations.hardSpreads[term];
        if (domainOf(node, pods.key) == noRow ||
            countOf(m_spreads[term], node, pods.key) + pods.hasSelf - m_spreads[term].least > rule.maxSkew)
            return false;
    }
    for (std::size_t term = 0; term < relations.avoided.size(); ++term)
        if (countOf(m_avoided[term], node, relations.avoided[term].key) > 0)
            return false;
    // The first pod of a group that wants its own company may go anywhere.
    for (std::size_t term = 0; term < relations.company.size(); ++term) {
        const Selection& pods = relations.company[term];
        if (domainOf(node, pods.key) == noRow ||
            (countOf(m_company[term], node, pods.key) == 0 && !(pods.hasSelf && m_company[term].total == 0)))
            return false;
    }
    return true;
}

bool NodePicker::fits(int form, int node) {
    if (!hasRoom(form, node))
        return false;
    prefilter(form);
    return suitsNeighbours(form, node);
}

// schedulePod
int NodePicker::pick(Id pod) {
    const int form = m_cluster.pods[pod].form;
    const std::vector<int>& nodes = m_cluster.joined;
    const std::size_t enough = enoughNodes(nodes.size());
    const bool related = relationsOf(form).bind();
    bool counted = false;
    m_feasible.clear();
    std::size_t at = nodes.empty() ? 0 : m_nextNode % nodes.size();
    for (std::size_t asked = 0; asked < nodes.size() && m_feasible.size() < enough; ++asked) {
        const int node = nodes[at];
        at = at + 1 == nodes.size() ? 0 : at + 1;
        if (!hasRoom(form, node))
            continue;
        if (related && !std::exchange(counted, true))
            prefilter(form);
        if (!related || suitsNeighbours(form, node))
            m_feasible.push_back(node);
    }
    if (m_feasible.empty())
        return noRow;
    m_nextNode = at;
    if (m_feasible.size() == 1)
        return m_feasible.front();

    m_scores.assign(m_feasible.size(), 0);
    scoreResources(form);
    scorePreferences(form);
    scoreSpread(form);
    scoreCompany(form);
    const std::int64_t best = std::ranges::max(m_scores);
    const auto ties = static_cast<std::uint64_t>(std::ranges::count(m_scores, best));
    std::uint64_t passed = drawn(m_cluster.log.seed, Draw::SchedulerTie, m_cluster.pods[pod].row) % ties;
    std::size_t chosen = 0;
    while (m_scores[chosen] != best || passed-- > 0)
        ++chosen;
    return m_feasible[chosen];
}

} // namespace cutlist::simulate
