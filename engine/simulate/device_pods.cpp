#include "simulate/device_pods.h"

#include "core/wording.h"
#include "schedule/device_ledger.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist::simulate {
namespace {

using namespace schedule;

/// The entry of a firstAvailable list that some grants are for; 0 when they are for none.
std::size_t entryOf(const std::vector<Grant>& grants, const DeviceRequest* list) {
    const auto grant = std::ranges::find(grants, list, &Grant::request);
    return grant == grants.end() ? 0 : static_cast<std::size_t>(grant->choice - list->choices.data());
}

/// The same for the grants of one claim. Those taken over from a cluster are of the pod's own copy of the template.
std::size_t entryOf(const std::vector<Grant>& grants, const DeviceClaim& claim, const DeviceRequest* list) {
    if (std::ranges::none_of(claim.requests, [&](const DeviceRequest& request) { return &request == list; }))
        return 0;
    const auto grant = std::ranges::find(grants, list->name, [](const Grant& each) { return each.request->name; });
    return grant == grants.end() ? 0 : entryOf(grants, grant->request);
}

/// The scheduler's DynamicResources plugin scores a node by how early an entry it can meet.
class DeviceBinder {
public:
    DeviceBinder(Fleet& fleet, const Shape& shape)
        : m_fleet(fleet), m_shape(shape), m_list(shape.spec->devices->firstList()),
          m_resume(m_list ? m_list->choices.size() : 1) {
        fleet.cluster.topology.announce(shape);
    }

    bool bind(Id pod) {
        for (std::size_t entry = 0; entry < m_resume.size() && !m_stuck; ++entry)
            // A replica most likely fits where the last did, or after it.
            if (bindFrom(m_resume[entry], pod, entry) || (hasTopology() && bindFrom(m_resume[entry] = 0, pod, entry)))
                return true;
        m_stuck = true;
        return false;
    }

private:
    bool hasTopology() const { return !m_shape.attempts.front().labelGroups.empty(); }

    bool bindFrom(Id& node, Id pod, std::size_t lastEntry) {
        Cluster& cluster = m_fleet.cluster;
        const Room wanted{m_shape.requests[cpuSlot], m_shape.requests[memorySlot]};
        Judge judge(cluster);
        for (; node != noId && (node = cluster.firstNodeWithRoom(node, wanted)) != noId; ++node) {
            const auto grants = cluster.devices->offer(cluster.node(node), m_shape);
            if (!grants || entryOf(*grants, m_list) > lastEntry)
                continue;
            for (Id attempt = 0; attempt < m_shape.attempts.size(); ++attempt) {
                judge.begin(m_shape, m_shape.attempts[attempt]);
                if (judge.ask(cluster.node(node)) == Judge::Answer::Yes) {
                    m_fleet.bind(node, {pod, attempt});
                    return true;
                }
            }
        }
        return false;
    }

    Fleet& m_fleet;
    const Shape& m_shape;
    const DeviceRequest* m_list;
    std::vector<Id> m_resume; ///< For each entry, the node that the scan has reached.
    bool m_stuck = false;
};

struct PodHolding {
    const FleetPod* pod = nullptr;
    std::size_t entry = 0;
    std::vector<std::size_t> devices; ///< Those that it keeps from others.
};

/// Alike pods are not told apart, so each gets one of its claim's holdings. DaemonSets' come first, and are left over.
std::vector<PodHolding> holdingsOfPods(const Fleet& fleet, Id node) {
    const NodeDevices& own = *fleet.cluster.node(node).devices;
    std::map<const DeviceClaim*, std::vector<const NodeDevices::Holding*>> unassigned;
    for (const NodeDevices::Holding& holding : own.holdings())
        if (holding.pods > 0)
            unassigned[holding.claim].push_back(&holding);
    std::vector<const PodDevices*> unmet = own.unmet();
    std::vector<PodHolding> all;
    for (const Assigned& assigned : fleet.nodes[node].pods) {
        const PodDevices* claims = fleet.pods[assigned.pod].shape->spec->devices.get();
        const auto waiting = std::ranges::find(unmet, claims);
        if (waiting != unmet.end()) {
            unmet.erase(waiting);
        } else if (claims) {
            PodHolding& pod = all.emplace_back(PodHolding{&fleet.pods[assigned.pod]});
            for (const DeviceClaimPtr& claim : claims->claims) {
                std::vector<const NodeDevices::Holding*>& left = unassigned[claim.get()];
                pod.entry += entryOf(left.back()->grants, *claim, claims->firstList());
                for (const Grant& grant : left.back()->grants)
                    if (own.stock().takes(*grant.choice))
                        pod.devices.push_back(grant.device);
                if (!claim->shared)
                    left.pop_back();
            }
        }
    }
    return all;
}

/// A node that runs a DRA driver lists no resource for its devices, though they are most of what it costs.
void countAsResources(const std::vector<Device>& devices, PlannedNode& planned) {
    Resources unlisted;
    for (const Device& device : devices)
        if (!device.resource.empty() && planned.type->capacity[device.resource] == 0)
            unlisted.set(device.resource, unlisted[device.resource] + 1);
    if (unlisted.begin() == unlisted.end())
        return;
    InstanceType type = *planned.type;
    type.capacity.add(unlisted);
    type.allocatable.add(unlisted);
    planned.type = std::make_shared<const InstanceType>(std::move(type));
}

void noteUnmetClaims(Fleet& fleet) {
    std::map<int, std::pair<std::int64_t, Id>> byWorkload;
    for (Id id = 0; id < fleet.nodes.size(); ++id) {
        if (fleet.nodes[id].removed)
            continue;
        std::vector<const PodDevices*> unmet = fleet.cluster.node(id).devices->unmet();
        std::vector<Id> stranded;
        for (const Assigned& assigned : fleet.nodes[id].pods) {
            const FleetPod& pod = fleet.pods[assigned.pod];
            const auto own = std::ranges::find(unmet, pod.shape->spec->devices.get());
            if (own == unmet.end())
                continue;
            unmet.erase(own);
            if (pod.running)
                continue;
            ++byWorkload.try_emplace(pod.workload, 0, id).first->second.first;
            if (!fleet.project.scenario.bare)
                stranded.push_back(assigned.pod);
        }
        // kube-scheduler never binds them, though their node is paid for.
        for (const Id pod : stranded) {
            fleet.unbind(id, pod);
            fleet.waiting.push_back({pod});
        }
    }
    for (const auto& [index, found] : byWorkload) {
        const Workload& workload = fleet.project.workloads[static_cast<std::size_t>(index)];
        fleet.findings.push_back(
            {Severity::Warning, "device-claim-unmet",
             fmt::format("{} of {} will never run: Karpenter counts on a node that lacks the claimed devices, such as "
                         "{} ({})",
                         sayCount(found.first, "pod"), workload.name, fleet.nodes[found.second].planned.name,
                         fleet.nodes[found.second].planned.type->name),
             "use a static NodePool, or Karpenter 1.15 with settings.enableDRA, or ask for the devices under "
             "resources.limits",
             workload.origin.location});
    }
}

void noteDoubleBooking(Fleet& fleet) {
    const DeviceLedger& ledger = *fleet.cluster.devices;
    for (Id id = 0; id < fleet.nodes.size(); ++id) {
        if (fleet.nodes[id].removed)
            continue;
        const Node& node = fleet.cluster.node(id);
        for (const NodeDevices::Holding& holding : node.devices->holdings()) {
            if (holding.grants.empty() || !ledger.isAlsoOfPlugin(node, holding.grants.front()))
                continue;
            fleet.findings.push_back(
                {Severity::Warning, "devices-booked-twice",
                 fmt::format("node {} has pods that claim devices and pods that request {}, though a node can run "
                             "only the DRA driver or the device plugin",
                             fleet.nodes[id].planned.name,
                             node.devices->stock().set().devices[holding.grants.front().device].resource),
                 "give each kind of pod its own NodePool, with a label that the pods select",
                 holding.claim->origin.location});
            return;
        }
    }
}

} // namespace

std::vector<WaitingPod> bindToDevices(Fleet& fleet, std::vector<WaitingPod> waiting) {
    std::ranges::stable_sort(waiting, {}, [&](const WaitingPod& each) { return fleet.pods[each.pod].rank; });
    std::unordered_map<const Shape*, DeviceBinder> binders;
    std::erase_if(waiting, [&](const WaitingPod& each) {
        const Shape& shape = *fleet.pods[each.pod].shape;
        return shape.spec->devices && shape.deviceHandling != DeviceHandling::Allocated &&
               binders.try_emplace(&shape, fleet, shape).first->second.bind(each.pod);
    });
    return waiting;
}

void describeDevices(const Fleet& fleet, Id node, PlannedNode& planned) {
    const NodeDevices& own = *fleet.cluster.node(node).devices;
    const std::vector<Device>& devices = own.stock().set().devices;
    if (planned.existing)
        countAsResources(devices, planned);
    const std::vector<PodHolding> pods = holdingsOfPods(fleet, node);
    std::vector<int> users(devices.size());
    for (const PodHolding& pod : pods)
        for (const std::size_t device : pod.devices)
            ++users[device];
    const auto held = std::ranges::count_if(users, [](int count) { return count > 0; });
    if (held == 0)
        return;

    PlannedDevices result;
    std::vector<bool> counted(devices.size());
    for (std::size_t index = 0; index < devices.size(); ++index) {
        const Device& device = devices[index];
        auto model = std::ranges::find(result.models, device.title(), &DevicesInUse::title);
        if (model == result.models.end())
            model = result.models.insert(model, {device.title()});
        ++model->total;
        model->held += users[index] > 0 ? 1 : 0;
        const std::int64_t requested = planned.podRequests[device.resource];
        counted[index] = users[index] > 0 && requested < planned.type->allocatable[device.resource];
        if (counted[index])
            planned.podRequests.set(device.resource, requested + 1);
    }
    std::erase_if(result.models, [](const DevicesInUse& model) { return model.held == 0; });

    for (const PodHolding& pod : pods) {
        const PodDevices* claims = pod.pod->shape->spec->devices.get();
        auto use = std::ranges::find_if(result.uses, [&](const PlannedDevices::Use& each) {
            return each.workload == pod.pod->workload && each.claims == claims && each.entry == pod.entry;
        });
        if (use == result.uses.end())
            use = result.uses.insert(
                use,
                {.workload = pod.pod->workload, .claims = claims, .entry = pod.entry, .full = !own.offer(*claims)});
        ++use->pods;
        for (const std::size_t device : pod.devices) {
            use->share += 1.0 / users[device] / static_cast<double>(held);
            if (counted[device])
                use->resources[devices[device].resource] += 1.0 / users[device];
        }
    }
    planned.devices = std::make_shared<const PlannedDevices>(std::move(result));
}

void noteDeviceTrouble(Fleet& fleet) {
    noteUnmetClaims(fleet);
    noteDoubleBooking(fleet);
    if (fleet.cluster.devices->assumesRunningDevices())
        fleet.findings.push_back({Severity::Info,
                                  "devices-assumed",
                                  "the input has no ResourceSlice, so running nodes are taken to publish the devices "
                                  "of their types",
                                  "add the output of kubectl get resourceslices,resourceclaims -A -o yaml",
                                  {}});
}

} // namespace cutlist::simulate
