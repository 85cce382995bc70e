#include "schedule/claim.h"

namespace cutlist::schedule {
namespace {

using Reason = Refusal::Reason;

Verdict topologyRefusal(const Topology& topology, Id group, bool mayChange) {
    const GroupKind kind = topology.kindOf(group);
    return {.reason = kind == GroupKind::Spread     ? Reason::Spread
                      : kind == GroupKind::Affinity ? Reason::Affinity
                                                    : Reason::AntiAffinity,
            .key = topology.keyOf(group),
            .mayChange = mayChange};
}

} // namespace

void Judge::begin(const Shape& shape, const Attempt& attempt) {
    m_shape = &shape;
    m_attempt = &attempt;
    m_narrowed.clear();
}

Topology::Narrowed Judge::narrow(SetId labels, Stage stage) {
    if (m_attempt->labelGroups.empty())
        return {labels, noId};
    for (const Known& known : m_narrowed)
        if (known.labels == labels && known.stage == stage)
            return known.narrowed;
    const Topology::Narrowed narrowed = m_cluster.topology.narrow(*m_attempt, labels, stage);
    // Past a few, working an answer out is quicker than finding it.
    if (m_narrowed.size() < 32)
        m_narrowed.push_back({labels, stage, narrowed});
    return narrowed;
}

Judge::Answer Judge::ask(const Node& node) {
    const auto compatible = [&](SetId rules) {
        return m_cluster.words.rules.incompatibility(node.site.labels, rules, Stage::Node) == noId;
    };
    if (!fitsIn(m_shape->requests, node.free.data()) ||
        !m_shape->tolerates(m_cluster.words, node.site.taints, !m_attempt->relaxed.toleratesSoftTaints) ||
        portClash(m_shape->spec->hostPorts, node.ports) || !node.attachments.admit(m_shape->spec->attached) ||
        !compatible(m_attempt->full) || std::ranges::none_of(m_shape->volumes, compatible) ||
        m_cluster.topology.refusesHost(*m_attempt, node.site.host) != noId)
        return Answer::No;
    const Topology::Narrowed narrowed = narrow(node.site.labels, Stage::Node);
    return narrowed.refusedBy == noId ? Answer::Yes : Answer::NotNow;
}

Verdict Judge::ask(const Claim& claim) {
    RuleTable& rules = m_cluster.words.rules;
    if (!m_shape->tolerates(m_cluster.words, m_cluster.pools[claim.pool].taints(),
                            !m_attempt->relaxed.toleratesSoftTaints))
        return {.reason = Reason::Taint};
    if (const HostPort* port = portClash(m_shape->spec->hostPorts, claim.ports))
        return {.reason = Reason::HostPort, .key = static_cast<Id>(port->port)};
    if (const KeyId key = rules.incompatibility(claim.options->rules, m_attempt->full, Stage::Claim); key != noId)
        return {.reason = Reason::Requirement, .key = key};
    if (const Id group = m_cluster.topology.refusesHost(*m_attempt, claim.host); group != noId)
        return topologyRefusal(m_cluster.topology, group, false);

    m_total = claim.total;
    add(m_total, m_shape->requests);
    const SetId withPod = rules.merge(claim.options->rules, m_attempt->full);
    Verdict refusal{.reason = Reason::Volume};
    bool mayChange = false;
    for (const SetId volume : m_shape->volumes) {
        if (const KeyId key = rules.incompatibility(withPod, volume, Stage::Claim); key != noId) {
            refusal.key = refusal.reason == Reason::Volume ? key : refusal.key;
            continue;
        }
        const Verdict verdict = askWithVolume(claim, rules.merge(withPod, volume));
        if (verdict.options)
            return verdict;
        mayChange = mayChange || verdict.mayChange;
        refusal = verdict;
    }
    refusal.mayChange = mayChange;
    return refusal;
}

Verdict Judge::askWithVolume(const Claim& claim, SetId rules) {
    Pool& pool = m_cluster.pools[claim.pool];
    // Topology only takes types away, so a claim that is full before it stays full.
    const Options& unpinned = pool.narrow(*claim.options, rules);
    if (!pool.anyHolds(unpinned, m_total))
        return {.rules = rules, .unpinned = rules};

    const Topology::Narrowed narrowed = narrow(rules, Stage::Claim);
    if (narrowed.refusedBy != noId)
        return topologyRefusal(m_cluster.topology, narrowed.refusedBy, true);
    const Options* options = &pool.narrow(unpinned, narrowed.labels);
    options = options == &unpinned || pool.anyHolds(*options, m_total) ? meetMinValues(claim, *options) : nullptr;
    if (!options)
        return {.rules = narrowed.labels, .unpinned = rules, .mayChange = !m_attempt->labelGroups.empty()};
    if (!reserve(claim, *options))
        return {.reason = Reason::Reservation, .mayChange = true};
    return {.options = options};
}

const Options* Judge::meetMinValues(const Claim& claim, const Options& options) {
    if (options.minValues.empty())
        return &options;
    Pool& pool = m_cluster.pools[claim.pool];
    const Shortfall shortfall = pool.shortfall(options, pool.survivors(options, m_total));
    if (shortfall.rule == noId)
        return &options;
    if (!m_cluster.bestEffortMinValues || !claim.pods.empty())
        return nullptr;
    RuleTable& rules = m_cluster.words.rules;
    const SetId lowered = rules.withMinValues(options.rules, rules.keyOf(shortfall.rule), shortfall.reached);
    return meetMinValues(claim, pool.narrow(options, lowered));
}

bool Judge::reserve(const Claim& claim, const Options& options) {
    if (m_freeReservations.empty())
        return true;
    const Pool& pool = m_cluster.pools[claim.pool];
    const std::vector<Market>& markets = pool.types().list().markets;
    bool anyOffered = false;
    m_reservations.clear();
    for (std::size_t market = 0; market < markets.size(); ++market) {
        if (markets[market].capacityType != CapacityType::Reserved || !options.markets[market])
            continue;
        bool offered = false;
        pool.available()[market].forEach(
            [&](std::size_t type) { offered = offered || (options.types.has(type) && pool.holds(type, m_total)); });
        anyOffered = anyOffered || offered;
        const std::string& id = markets[market].reservationId;
        if (offered && (m_freeReservations[id] > 0 || std::ranges::count(claim.reservations, id) > 0))
            m_reservations.push_back(id);
    }
    return m_mode == Reservations::Fallback || !m_reservations.empty() || (!anyOffered && claim.reservations.empty());
}

void Judge::commit(Claim& claim, const Options& options) {
    claim.options = &options;
    claim.total = m_total;
    claim.ports.insert(claim.ports.end(), m_shape->spec->hostPorts.begin(), m_shape->spec->hostPorts.end());
    for (const std::string& id : claim.reservations)
        ++m_freeReservations[id];
    claim.reservations = m_reservations;
    for (const std::string& id : claim.reservations)
        --m_freeReservations[id];
}

} // namespace cutlist::schedule
