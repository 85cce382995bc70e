#include "formats/reading/queue_tickets.h"

#include "core/among.h"
#include "core/text.h"
#include "core/timestamp.h"
#include "formats/kinds/kueue.h"
#include "formats/reading/content.h"
#include "formats/reading/intake.h"
#include "formats/reading/pod_roles.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {
namespace {

constexpr const char* queueLabel = "kueue.x-k8s.io/queue-name";
constexpr const char* queuePriorityLabel = "kueue.x-k8s.io/priority-class";
constexpr const char* queuedGroupLabel = "kueue.x-k8s.io/pod-group-name";

/// What a workload asks of Kueue.
struct QueueWish {
    std::string queue;
    std::string priorityClass;
    std::string wholeWith = {};
    bool live = false;
    bool suspended = false;
    std::int64_t created = std::numeric_limits<std::int64_t>::max();
    std::int64_t leastPods = 0;
};

struct QueueWishes {
    std::map<ObjectId, QueueWish> byId;
};

const Value& metadataForKueue(const Object& object) {
    const Value& root = object.root.value();
    return (object.origin.id.kind == "CronJob" ? root["spec"]["jobTemplate"] : root)["metadata"];
}

const Value& labelsForKueue(const Object& object) {
    return metadataForKueue(object)["labels"];
}

/// The others are admitted by the pod, by the group, or by the Job.
bool isAdmittedWhole(const ObjectId& id) {
    return (id.kind.ends_with("Job") && id.kind != "ScaledJob") || id.kind.ends_with("SparkApplication") ||
           isAmong(id.kind, {"JobSet", "RayCluster", "RayService", "StatefulSet"});
}

std::string wholeOf(const ObjectId& id) {
    return isAdmittedWhole(id) ? fmt::format("{}.{} {}/{}", id.kind, id.group, id.ns, id.name) : "";
}

std::string labelOrEmpty(const Labels& labels, const char* key) {
    const auto found = labels.find(key);
    return found == labels.end() ? "" : found->second;
}

class TicketOffice {
public:
    explicit TicketOffice(Reading& reading)
        : m_reading(reading), m_objects(reading.state<KueueObjects>()), m_findings(reading.project.findings) {}

    void serve(Workload& workload) {
        const std::optional<QueueWish> wish = wishOf(workload);
        if (!wish || workload.podCount() + workload.peakReplicas.value_or(0) == 0)
            return;
        const std::string name = fmt::format("{}/{}", workload.ns(), wish->queue);
        const auto local = m_objects.localQueues.find(name);
        if (local == m_objects.localQueues.end())
            return planWithoutQueue(workload, *wish, "LocalQueue " + name);
        const auto queue = m_objects.clusterQueues.find(local->second.clusterQueue);
        if (queue == m_objects.clusterQueues.end())
            return planWithoutQueue(workload, *wish, "ClusterQueue " + local->second.clusterQueue);

        const auto priority = m_objects.priorities.find(wish->priorityClass);
        QueueTicket ticket{.queue = static_cast<int>(std::distance(m_objects.clusterQueues.begin(), queue)),
                           .wholeWith = wish->wholeWith,
                           .admitted = wish->live && !wish->suspended && !wish->wholeWith.empty() &&
                                       !isAmong(workload.origin.id.kind, {"CronJob", "StatefulSet"}),
                           .priority = priority == m_objects.priorities.end() ? workload.sets.front().spec->priority
                                                                              : priority->second,
                           .created = wish->created,
                           .order = m_reading.state<Intake>().objects().at(workload.origin.id).order,
                           .leastPods = wish->leastPods};
        if (local->second.stopped)
            ticket.closed = {Hold::Reason::Stopped, ticket.queue, "LocalQueue " + name};
        else if (queue->second.stopped)
            ticket.closed = {Hold::Reason::Stopped, ticket.queue, "the queue"};
        else if (!takesNamespace(queue->second, std::string(workload.ns())))
            ticket.closed = {Hold::Reason::Namespace, ticket.queue};
        tickets.emplace(workload.name, std::move(ticket));
    }

    std::map<std::string, QueueTicket> tickets;

private:
    std::optional<QueueWish> wishOf(const Workload& workload) const {
        const ObjectId& id = workload.origin.id;
        const auto& wishes = m_reading.state<QueueWishes>().byId;
        const Intake::Register& objects = m_reading.state<Intake>().objects();
        const auto entry = objects.find(id);
        if (entry == objects.end())
            return std::nullopt;
        if (const auto own = wishes.find(id); own != wishes.end())
            return own->second;
        if (const auto owners = wishes.find(entry->second.owner); owners != wishes.end())
            return owners->second;

        const Labels& labels = workload.sets.front().spec->labels;
        QueueWish wish{labelOrEmpty(labels, queueLabel), labelOrEmpty(labels, queuePriorityLabel)};
        if (const std::string group = labelOrEmpty(labels, queuedGroupLabel); !group.empty())
            wish.wholeWith = fmt::format("{}/{}", workload.ns(), group);
        if (!wish.queue.empty())
            return wish;
        // Kueue's ApplyDefaultLocalQueue, which has already labelled what a cluster holds.
        if (!entry->second.stamp.live && !entry->second.replacesLive &&
            !isAmong(id.ns, {"kube-system", "kueue-system"}) && m_objects.localQueues.contains(id.ns + "/default"))
            return QueueWish{"default", {}, wholeOf(id)};
        return std::nullopt;
    }

    bool takesNamespace(const KueueObjects::Holder& queue, const std::string& ns) const {
        return queue.namespaces && queue.namespaces->matches(m_reading.state<Surroundings>().namespaces[ns]);
    }

    void planWithoutQueue(Workload& workload, const QueueWish& wish, const std::string& missing) {
        const bool waits = wish.live && wish.suspended;
        if (waits)
            leaveWithoutPods(workload);
        const bool pending = std::ranges::any_of(workload.pods, &std::string::empty, &Pod::nodeName);
        const std::string what = fmt::format("goes through {}, which is not in the input, so it is planned as {}",
                                             missing, waits ? "still waiting" : "admitted");
        m_findings.push_back({m_objects.clusterQueues.empty() && !pending ? Severity::Info : Severity::Warning,
                              "queue-missing", workload.name + " " + what,
                              "add Kueue's LocalQueues, ClusterQueues and ResourceFlavors, or check the queue's name",
                              workload.origin.locate({queueLabel}), workload.name, "each of these " + what});
    }

    Reading& m_reading;
    const KueueObjects& m_objects;
    Findings& m_findings;
};

} // namespace

bool namesQueue(const Object& object) {
    return !labelsForKueue(object)[queueLabel].text().empty();
}

void noteQueueing(const Object& object, Reading& reading) {
    auto& wishes = reading.state<QueueWishes>().byId;
    const ObjectId& id = object.origin.id;
    if (!namesQueue(object)) {
        wishes.erase(id);
        return;
    }
    QueueWish& wish = wishes[id];
    wish.queue = labelsForKueue(object)[queueLabel].text();
    wish.priorityClass = labelsForKueue(object)[queuePriorityLabel].text();
    wish.wholeWith = wholeOf(id);
    const Value& least = metadataForKueue(object)["annotations"]["kueue.x-k8s.io/job-min-parallelism"];
    wish.leastPods =
        id.group.empty() && isAmong(id.kind, {"Job", "CronJob"}) ? parseInteger(least.text()).value_or(0) : 0;
    // A manifest over a cluster's copy keeps that copy's place.
    const Value& root = object.root.value();
    if (!isFromCluster(root))
        return;
    wish.live = true;
    wish.suspended = root["spec"]["suspend"].isTrue() || root["spec"]["runPolicy"]["suspend"].isTrue();
    if (const auto created = parseTimestamp(root["metadata"]["creationTimestamp"].text()))
        wish.created = created->time_since_epoch().count();
}

void joinQueues(Reading& reading) {
    Project& project = reading.project;
    if (!project.scenario.hasControllers())
        return;
    TicketOffice office(reading);
    for (Workload& workload : project.workloads)
        office.serve(workload);
    if (office.tickets.empty())
        return;
    Queues queues = joinQuotas(reading.state<KueueObjects>(), project.findings);
    queues.tickets = std::move(office.tickets);
    project.queues = std::make_shared<const Queues>(std::move(queues));
}

} // namespace cutlist
