#pragma once

#include "formats/reading/field.h"
#include "model/project.h"

#include <deque>
#include <typeindex>

namespace cutlist {

/// One object of the input, as its reader gets it. Its value lasts for that call, unless it is kept.
struct Object {
    Field root;
    Origin origin;
    std::string apiVersion;
    int order = 0; ///< Its place among all objects of the input.

    Field operator[](std::string_view key) const { return root[key]; }
    /// "namespace/name", or the name alone for a kind without namespaces.
    std::string name() const { return origin.id.ns.empty() ? origin.id.name : origin.id.ns + "/" + origin.id.name; }
    /// "v1beta1" of "karpenter.sh/v1beta1"
    std::string_view version() const { return std::string_view(apiVersion).substr(apiVersion.find('/') + 1); }
};

/// A project as it is being read: what readers add to, and what the steps after them complete.
class Reading {
public:
    Project project;

    /// The pods that a template (`metadata` and `spec`) gives in the owner's namespace, with `labels` added.
    /// LimitRanges, classes and volumes may be read later, so the spec stays empty until all objects are.
    PodSpecPtr podSpec(const Field& podTemplate, const Object& owner, const Labels& labels = {});
    /// The reference lasts until the next is added.
    Workload& addWorkload(const Object& object, std::int64_t replicas, Path replicasPath, std::vector<PodSet> sets);

    /// Lists the object as a source of pods that the plan leaves out. The reason does not name it.
    void leaveUnread(const Object& object, std::string reason, std::string remedy);

    /// A copy that lasts to the end of the reading, for an object that depends on others.
    Object keep(const Object& object);
    /// A value made in code, such as a pod template, that lasts likewise. Its errors point at `place`.
    Field adopt(Value value, const Field& place);

    /// A workload that nothing owns; null for any other object. For Postponed tasks, when all objects are read.
    const Object* find(const ObjectId& id);

    /// What readers leave for later steps: one default-constructed instance of each type.
    template <typename State>
    State& state() {
        std::shared_ptr<void>& slot = m_states[typeid(State)];
        if (!slot)
            slot = std::make_shared<State>();
        return *static_cast<State*>(slot.get());
    }

private:
    std::deque<Value> m_kept;
    std::map<std::type_index, std::shared_ptr<void>> m_states;
};

} // namespace cutlist
