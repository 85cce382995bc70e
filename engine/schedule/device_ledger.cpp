#include "schedule/device_ledger.h"

#include "cloud/cloud.h"

#include <algorithm>

namespace cutlist::schedule {

DeviceLedger::DeviceLedger(const Project& project, Cluster& cluster)
    : m_project(project), m_cluster(cluster), m_pools(cluster.pools.size()) {
    for (const Pool& pool : cluster.pools)
        m_classes.push_back(nodeClassOf(project, pool.spec()));
}

DeviceSet DeviceLedger::devicesOfType(Id pool, const InstanceType& type) const {
    if (pool == noId)
        return cloudOf(m_project).devicesOf(type, {}, m_project.scenario);
    return cloudOf(m_cluster.pools[pool].spec()).devicesOf(type, m_classes[pool], m_project.scenario);
}

DeviceStock& DeviceLedger::stockOf(DeviceSet set, DeviceStock::Allocator allocator) {
    for (const auto& [user, stock] : m_typeStocks)
        if (user == allocator && stock->set() == set)
            return *stock;
    return *m_typeStocks.emplace_back(allocator, &m_stocks.emplace_back(std::move(set), allocator)).second;
}

std::shared_ptr<NodeDevices> DeviceLedger::forRunningNode(const RunningNode& running, Id pool, const Amounts& room) {
    using enum DeviceStock::Allocator;
    if (const PublishedDevices* published = m_project.publishedDevices.get(); published && !running.assumed) {
        const auto own = published->nodes.find(running.name);
        if (own == published->nodes.end())
            return std::make_shared<NodeDevices>(stockOf({}, KubeScheduler), room);
        auto devices = std::make_shared<NodeDevices>(m_stocks.emplace_back(own->second.set, KubeScheduler),
                                                     own->second.allocations);
        for (const DeviceAllocation& allocation : own->second.allocations)
            if (allocation.claim->shared)
                m_homes[allocation.claim.get()].insert(devices);
        return devices;
    }
    // A Node that is written by hand may have no label but that of its type.
    const TypeIndex* types = m_cluster.pools.empty() ? nullptr : &m_cluster.pools[pool == noId ? 0 : pool].types();
    const Id type = types ? types->find(running.machine->name) : noId;
    DeviceSet set = devicesOfType(pool, type == noId ? *running.machine : types->type(type));
    // A device that the node itself lists as a resource is a device plugin's.
    std::erase_if(set.devices, [&](const Device& device) {
        return device.onRequest || (!running.assumed && running.machine->allocatable[device.resource] > 0);
    });
    m_assumed = m_assumed || (!running.assumed && !set.devices.empty());
    return std::make_shared<NodeDevices>(stockOf(std::move(set), KubeScheduler), room);
}

std::shared_ptr<NodeDevices> DeviceLedger::forLaunchedNode(Id pool, Id type, const Amounts& room) {
    DeviceStock*& stock = m_launched[{pool, type}];
    if (!stock)
        stock = &stockOf(devicesOfType(pool, m_cluster.pools[pool].types().type(type)),
                         DeviceStock::Allocator::KubeScheduler);
    return std::make_shared<NodeDevices>(*stock, room);
}

bool DeviceLedger::heldElsewhere(const PodDevices& pod, const NodeDevices* node) const {
    for (const DeviceClaimPtr& claim : pod.claims) {
        const auto homes = m_homes.find(claim.get());
        const auto holds = [&](const std::shared_ptr<NodeDevices>& home) {
            return home.get() != node && home->present && home->holds(*claim);
        };
        if (homes != m_homes.end() && std::ranges::any_of(homes->second, holds))
            return true;
    }
    return false;
}

bool DeviceLedger::isAlsoOfPlugin(const Node& node, const Grant& grant) const {
    const NodeDevices& own = *node.devices;
    const Id slot = m_cluster.words.resources().find(own.stock().set().devices[grant.device].resource);
    return slot < own.room().size() && own.stock().takes(*grant.choice) && node.free[slot] < own.room()[slot];
}

std::optional<std::vector<Grant>> DeviceLedger::offer(const Node& node, const Shape& shape) const {
    const PodDevices& pod = *shape.spec->devices;
    auto grants = heldElsewhere(pod, node.devices.get()) ? std::nullopt : node.devices->offer(pod);
    // A node runs either the driver or the plugin. Only Karpenter, when it allocates, counts on both.
    const auto isTaken = [&](const Grant& grant) { return isAlsoOfPlugin(node, grant); };
    if (grants && shape.deviceHandling != DeviceHandling::Allocated && std::ranges::any_of(*grants, isTaken))
        return std::nullopt;
    return grants;
}

void DeviceLedger::addPod(Node& node, const PodDevices& pod) {
    if (heldElsewhere(pod, node.devices.get()))
        return node.devices->addUnmet(pod);
    node.devices->add(pod, m_settingUp);
    for (const DeviceClaimPtr& claim : pod.claims)
        if (claim->shared)
            m_homes[claim.get()].insert(node.devices);
}

// The provider's resource slice templates.
DeviceLedger::OfPool& DeviceLedger::layoutsOf(Id id) {
    OfPool& own = m_pools[id];
    if (own.untouched != noId)
        return own;
    const TypeIndex& types = m_cluster.pools[id].types();
    own.untouched = nextId(m_prospects);
    Prospect& untouched = m_prospects.emplace_back();
    for (std::size_t type = 0; type < types.size(); ++type) {
        DeviceSet set = devicesOfType(id, types.type(type));
        std::erase_if(set.devices, [](const Device& device) { return !device.foreseen; });
        DeviceStock& stock = stockOf(std::move(set), DeviceStock::Allocator::Karpenter);
        const auto [layout, isNew] = own.types.try_emplace(&stock, types.size());
        layout->second.insert(type);
        if (isNew)
            untouched.left.emplace_back(&stock, stock.untouched());
    }
    return own;
}

const PodDevices& DeviceLedger::firstLike(const PodDevices& pod) {
    const PodDevices*& first = m_firstLike[&pod];
    if (first)
        return *first;
    const auto asksTheSame = [](const DeviceClaimPtr& one, const DeviceClaimPtr& other) {
        return one == other ||
               (!one->shared && !other->shared && one->constraints == other->constraints && one->asksAs(*other));
    };
    const auto like = std::ranges::find_if(m_unlike, [&](const PodDevices* other) {
        return other->missing == pod.missing && std::ranges::equal(other->claims, pod.claims, asksTheSame);
    });
    first = like == m_unlike.end() ? m_unlike.emplace_back(&pod) : *like;
    return *first;
}

Id DeviceLedger::prospectWith(Id pool, Id before, const PodDevices& pod) {
    if (before == noId)
        before = layoutsOf(pool).untouched;
    const PodDevices& like = firstLike(pod);
    const auto [known, isNew] = m_next.try_emplace({before, &like});
    if (isNew)
        known->second = prospectAfter(pool, m_prospects[before], like);
    return known->second;
}

// Allocator.Allocate. A type survives only if the pod can have its devices beside those that the earlier pods took.
Id DeviceLedger::prospectAfter(Id pool, const Prospect& before, const PodDevices& pod) {
    OfPool& layouts = layoutsOf(pool);
    const TypeIndex& types = m_cluster.pools[pool].types();
    Prospect after{.types = BitSet(types.size()), .shared = before.shared};
    std::vector<bool> met;
    for (const DeviceClaimPtr& claim : pod.claims)
        met.push_back(claim->shared && !after.shared.insert(claim.get()).second);
    for (const auto& [stock, left] : before.left) {
        const auto grants = stock->allocate(pod, met, left);
        if (!grants)
            continue;
        after.types |= layouts.types.at(stock);
        after.left.emplace_back(stock, left);
        for (const Grant& grant : *grants)
            stock->charge(after.left.back().second, grant, 1);
    }
    const auto [known, isNew] = layouts.prospects.try_emplace({after.left, after.shared}, nextId(m_prospects));
    if (!isNew)
        return known->second;
    // As in the NodeClaim that Karpenter writes, the types are a requirement.
    Requirement names{label::instanceType, Operator::In, {}};
    after.types.forEach([&](std::size_t type) { names.values.push_back(types.type(type).name); });
    after.rule = m_cluster.words.rules.set({names});
    m_prospects.push_back(std::move(after));
    return known->second;
}

BitSet DeviceLedger::typesMeeting(Id pool, SetId rules) {
    BitSet types = m_cluster.pools[pool].types().all();
    for (const RuleId rule : m_cluster.words.rules.rules(rules))
        types &= m_cluster.pools[pool].typesMatching(rule);
    return types;
}

Refusal DeviceLedger::whyNone(Id pool, SetId rules, const PodDevices& pod) {
    Refusal refusal{.reason = Refusal::Reason::Devices};
    const std::vector<bool> noneMet(pod.claims.size());
    std::set<DeviceStock*> actual;
    typesMeeting(pool, rules).forEach([&](std::size_t type) {
        const InstanceType& machine = m_cluster.pools[pool].types().type(type);
        DeviceStock& stock = stockOf(devicesOfType(pool, machine), DeviceStock::Allocator::KubeScheduler);
        if (actual.insert(&stock).second && refusal.key.empty() && stock.allocate(pod, noneMet, stock.untouched()))
            refusal = {.reason = Refusal::Reason::UnforeseenDevices, .key = machine.name};
    });
    for (const DeviceClaimPtr& claim : pod.claims) {
        for (const DeviceRequest& request : claim->requests) {
            const auto mostOf = [&](const DeviceChoice& choice) {
                std::int64_t most = 0;
                for (DeviceStock* stock : actual)
                    most = std::max<std::int64_t>(most, std::ssize(stock->matching(choice)));
                return most;
            };
            const auto isShort = [&](const DeviceChoice& choice) { return mostOf(choice) < choice.count; };
            if (std::ranges::all_of(request.choices, isShort))
                return {.reason = Refusal::Reason::Devices,
                        .key = claim->origin.id.name + "/" + request.name,
                        .wanted = request.choices.front().count,
                        .left = mostOf(request.choices.front())};
        }
    }
    return refusal;
}

} // namespace cutlist::schedule
