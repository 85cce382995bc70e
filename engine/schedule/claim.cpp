#include "schedule/claim.h"

#include "schedule/device_ledger.h"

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
    const Answer answer = askApartFromDevices(node);
    if (answer == Answer::No || !m_shape->spec->devices)
        return answer;
    return !sharedOnOtherClaim(noId) && m_cluster.devices->offer(node, *m_shape) ? answer : Answer::No;
}

Judge::Answer Judge::askInRound(const Node& node) {
    return m_shape->deviceHandling == DeviceHandling::Unseen ? askApartFromDevices(node) : ask(node);
}

// ExistingNode.CanAdd. Only the counts of a label's domains can turn a refusal round while a shape is placed.
Judge::Answer Judge::askApartFromDevices(const Node& node) {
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

// NodeClaim.CanAdd.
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

    const SetId withPod = rules.merge(claim.options->rules, m_attempt->full);
    return m_shape->deviceHandling == DeviceHandling::Allocated ? askWithDevices(claim, withPod)
                                                                : tryVolumes(claim, withPod);
}

// Allocator.ClassifyClaims: a shared device claim is met once, and its later pods must join that node.
bool Judge::sharedOnOtherClaim(Id prospect) const {
    return std::ranges::any_of(m_shape->spec->devices->claims, [&](const DeviceClaimPtr& claim) {
        return m_sharedOnClaims.contains(claim.get()) &&
               (prospect == noId || !m_cluster.devices->prospect(prospect).shared.contains(claim.get()));
    });
}

// The allocation in NodeClaim.tryVolumeAlternative, which takes away the types that lack the devices.
Verdict Judge::askWithDevices(const Claim& claim, SetId withPod) {
    DeviceLedger& ledger = *m_cluster.devices;
    RuleTable& rules = m_cluster.words.rules;
    const PodDevices& pod = *m_shape->spec->devices;
    if (sharedOnOtherClaim(claim.devices) || ledger.heldElsewhere(pod))
        return {.reason = Reason::SharedDevices};
    const Id prospect = ledger.prospectWith(claim.pool, claim.devices, pod);
    if (claim.pods.empty()) {
        // So that a refusal tells a lack of devices from a lack of labels.
        BitSet labelled = ledger.typesMeeting(claim.pool, withPod);
        if (labelled.empty())
            return tryVolumes(claim, withPod);
        if ((labelled &= ledger.prospect(prospect).types).empty())
            return {.reason = Reason::Devices, .rules = withPod};
    } else if (ledger.prospect(prospect).left.empty()) {
        return {.reason = Reason::Devices, .rules = withPod};
    }
    Verdict verdict = tryVolumes(claim, rules.merge(withPod, ledger.prospect(prospect).rule));
    verdict.devices = prospect;
    return verdict;
}

// The first volume alternative that works is taken, since it settles what topology may choose.
Verdict Judge::tryVolumes(const Claim& claim, SetId withPod) {
    RuleTable& rules = m_cluster.words.rules;
    Amounts& total = m_scratch = claim.total;
    add(total, m_shape->requests);
    Verdict refusal{.reason = Reason::Volume};
    bool mayChange = false;
    for (const SetId volume : m_shape->volumes) {
        if (const KeyId key = rules.incompatibility(withPod, volume, Stage::Claim); key != noId) {
            refusal.key = refusal.reason == Reason::Volume ? key : refusal.key;
            continue;
        }
        Verdict verdict = tryVolume(claim, total, rules.merge(withPod, volume));
        if (verdict.options)
            return verdict;
        mayChange = mayChange || verdict.mayChange;
        refusal = std::move(verdict);
    }
    refusal.mayChange = mayChange;
    return refusal;
}

// NodeClaim.tryVolumeAlternative. Topology picks a domain before types are filtered, and no second one is tried.
Verdict Judge::tryVolume(const Claim& claim, const Amounts& total, SetId rules) {
    Pool& pool = m_cluster.pools[claim.pool];
    // Topology only takes types away, so a claim that is full before it stays full.
    const TypeOptions& unpinned = pool.narrow(pool.besideDaemons(*claim.options, *m_shape), rules);
    if (!pool.anyHolds(unpinned, total))
        return {.rules = rules, .unpinned = rules};

    const Topology::Narrowed narrowed = narrow(rules, Stage::Claim);
    if (narrowed.refusedBy != noId)
        return topologyRefusal(m_cluster.topology, narrowed.refusedBy, true);
    const TypeOptions* options = &pool.narrow(unpinned, narrowed.labels);
    options = options == &unpinned || pool.anyHolds(*options, total) ? meetMinValues(claim, total, *options) : nullptr;
    if (!options)
        return {.rules = narrowed.labels, .unpinned = rules, .mayChange = !m_attempt->labelGroups.empty()};
    return reserve(claim, total, *options);
}

// filterInstanceTypesByRequirements. BestEffort lowers minValues only for a claim's first pod (addToNewNodeClaim), so a
// claim never gives up variety to take one more.
const TypeOptions* Judge::meetMinValues(const Claim& claim, const Amounts& total, const TypeOptions& options) {
    if (options.minValues.empty())
        return &options;
    Pool& pool = m_cluster.pools[claim.pool];
    const Shortfall shortfall = pool.shortfall(options, pool.survivors(options, total));
    if (shortfall.rule == noId)
        return &options;
    if (!m_cluster.bestEffortMinValues || !claim.pods.empty())
        return nullptr;
    RuleTable& rules = m_cluster.words.rules;
    const SetId lowered = rules.withMinValues(options.rules, rules.keyOf(shortfall.rule), shortfall.reached);
    return meetMinValues(claim, total, pool.narrow(options, lowered));
}

// NodeClaim.offeringsToReserve. The launch may use any reservation that suits, so the claim holds an instance of each.
Verdict Judge::reserve(const Claim& claim, const Amounts& total, const TypeOptions& options) {
    Verdict verdict{.options = &options};
    if (m_freeReservations.empty())
        return verdict;
    const Pool& pool = m_cluster.pools[claim.pool];
    const std::vector<Market>& markets = pool.types().list().markets;
    bool anyOffered = false;
    for (std::size_t market = 0; market < markets.size(); ++market) {
        if (markets[market].capacityType != CapacityType::Reserved || !options.markets[market])
            continue;
        bool offered = false;
        pool.available()[market].forEach(
            [&](std::size_t type) { offered = offered || (options.types.has(type) && pool.holds(type, total)); });
        anyOffered = anyOffered || offered;
        const std::string& id = markets[market].reservationId;
        if (offered && (m_freeReservations[id] > 0 || std::ranges::count(claim.reservations, id) > 0))
            verdict.reservations.push_back(id);
    }
    if (m_mode == Reservations::Strict && verdict.reservations.empty() && (anyOffered || !claim.reservations.empty()))
        return {.reason = Reason::Reservation, .mayChange = true};
    return verdict;
}

// NodeClaim.Add. A reservation that no longer suits is freed for other claims (releaseReservedOfferings).
void Judge::commit(Claim& claim, Verdict verdict) {
    claim.options = verdict.options;
    if (verdict.devices != noId) {
        claim.devices = verdict.devices;
        const std::set<const DeviceClaim*>& shared = m_cluster.devices->prospect(claim.devices).shared;
        m_sharedOnClaims.insert(shared.begin(), shared.end());
    }
    add(claim.total, m_shape->requests);
    claim.ports.insert(claim.ports.end(), m_shape->spec->hostPorts.begin(), m_shape->spec->hostPorts.end());
    for (const std::string& id : claim.reservations)
        ++m_freeReservations[id];
    claim.reservations = std::move(verdict.reservations);
    for (const std::string& id : claim.reservations)
        --m_freeReservations[id];
}

} // namespace cutlist::schedule
