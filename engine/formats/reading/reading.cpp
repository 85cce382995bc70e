#include "formats/reading/reading.h"

#include "formats/reading/content.h"
#include "formats/reading/intake.h"
#include "formats/reading/queue_tickets.h"

namespace cutlist {

PodSpecPtr Reading::podSpec(const Field& podTemplate, const Object& owner, const Labels& labels) {
    return state<PodSpecs>().add(readPodTemplate(podTemplate, owner.origin.id.ns, PodSource::Template, labels),
                                 owner.origin.location);
}

Workload& Reading::addWorkload(const Object& object, std::int64_t replicas, Path replicasPath,
                               std::vector<PodSet> sets) {
    noteQueueing(object, *this);
    return project.workloads.emplace_back(Workload{.name = object.name(),
                                                   .origin = object.origin,
                                                   .order = object.order,
                                                   .replicas = replicas,
                                                   .replicasPath = std::move(replicasPath),
                                                   .sets = std::move(sets)});
}

void Reading::leaveUnread(const Object& object, std::string reason, std::string remedy) {
    const ObjectId& id = object.origin.id;
    project.unread.push_back({id.kind, id.name, object.origin.location, std::move(reason), std::move(remedy), id.ns,
                              contentOf(object.root.value())});
}

Object Reading::keep(const Object& object) {
    return {adopt(object.root.value(), object.root), object.origin, object.apiVersion, object.order};
}

Field Reading::adopt(Value value, const Field& place) {
    return place.with(m_kept.emplace_back(std::move(value)));
}

const Object* Reading::find(const ObjectId& id) {
    return state<Intake>().findKept(id);
}

} // namespace cutlist
