#include "formats/editing/object_edits.h"

#include "core/text.h"
#include "formats/kinds/table.h"
#include "model/labels.h"

#include <algorithm>

namespace cutlist {
namespace {

/// Calls `visit` with every value and its path.
void walk(const Value& value, Path& path, const std::function<void(const Value&, const Path&)>& visit) {
    visit(value, path);
    const auto descend = [&](const auto& step, const Value& child) {
        path.emplace_back(step);
        walk(child, path, visit);
        path.pop_back();
    };
    for (const Value::Member& member : value.members())
        descend(member.key, member.value);
    for (std::size_t index = 0; index < value.items().size(); ++index)
        descend(static_cast<int>(index), value.items()[index]);
}

bool endsIn(const Path& path, std::initializer_list<std::string_view> keys) {
    const auto* last = path.empty() ? nullptr : std::get_if<std::string>(&path.back());
    return last && std::ranges::count(keys, *last) > 0;
}

Path withEmptiedParents(const Value& object, Path path) {
    while (path.size() > 1) {
        const Path above(path.begin(), path.end() - 1);
        const Value& parent = object.at(above);
        // These must be there, or mean something when empty.
        const bool stays =
            std::holds_alternative<int>(above.back()) || endsIn(above, {"spec", "requirements", "labelSelector"});
        if (stays || object.at(path).isNull() || parent.members().size() + parent.items().size() != 1)
            break;
        path = above;
    }
    return path;
}

/// Collects the edits that make one object's references follow a rename.
class ReferenceRenamer {
public:
    ReferenceRenamer(const ObjectId& referrer, const ObjectId& renamed, const std::string& name, Edits& edits)
        : m_referrer(referrer), m_renamed(renamed), m_role(roleOf(renamed)), m_name(name), m_edits(edits) {}

    void operator()(const Value& value, const Path& path) const {
        if (m_renamed.kind == "NodePool")
            followPool(value, path);
        else if (m_role == KindRole::NodeClass)
            followNodeClass(value, path);
        else if (!m_renamed.ns.empty())
            followWorkload(value, path);
    }

private:
    void replace(const Value& value, const Path& path, const std::string& from, const std::string& to) const {
        if (value.isScalar() && value.text() == from)
            m_edits.push_back({Edit::Action::Set, m_referrer, path, to});
    }

    void followPool(const Value& value, const Path& path) const {
        // A running node keeps its label: to Karpenter, the renamed pool is another.
        if (m_referrer.kind == "Node" || m_referrer.kind == "NodeClaim")
            return;
        if (endsIn(path, {"nodeSelector"}))
            replace(value[label::nodePool], path / label::nodePool, m_renamed.name, m_name);
        if (value["key"].text() != label::nodePool)
            return;
        int index = 0;
        for (const Value& item : value["values"].items())
            replace(item, path / "values" / index++, m_renamed.name, m_name);
    }

    void followNodeClass(const Value& value, const Path& path) const {
        if (endsIn(path, {"nodeClassRef", "providerRef"}) &&
            (value["kind"].isNull() || value["kind"].text() == m_renamed.kind))
            replace(value["name"], path / "name", m_renamed.name, m_name);
    }

    void followWorkload(const Value& value, const Path& path) const {
        if (m_referrer.kind == "Scenario" || m_referrer.kind == "GPUPreference")
            return followListedName(value, path);
        if (m_referrer.ns != m_renamed.ns)
            return;
        const bool owner = path.size() == 3 && path[1] == PathStep("ownerReferences");
        const std::string kind = value["kind"].isNull() ? "Deployment" : value["kind"].text();
        if ((owner || endsIn(path, {"scaleTargetRef", "workloadRef"})) && kind == m_renamed.kind)
            replace(value["name"], path / "name", m_renamed.name, m_name);
    }

    /// These lists name no kind, so a Service or an autoscaler that shares a workload's name must not take them along.
    void followListedName(const Value& value, const Path& path) const {
        if (m_role != KindRole::Workload)
            return;
        const auto follow = [&](const std::string& from, const std::string& to) {
            if (endsIn(path, {"workload"}) || (path.size() == 3 && path[1] == PathStep("workloads")))
                replace(value, path, from, to);
            if (const Value* entry = value.find(from); entry && endsIn(path, {"replicas"})) {
                m_edits.push_back({Edit::Action::Set, m_referrer, path / to, *entry});
                m_edits.push_back({Edit::Action::Remove, m_referrer, path / from, {}});
            }
        };
        follow(m_renamed.ns + '/' + m_renamed.name, m_renamed.ns + '/' + m_name);
        if (m_renamed.ns == "default")
            follow(m_renamed.name, m_name);
    }

    const ObjectId& m_referrer;
    const ObjectId& m_renamed;
    KindRole m_role;
    const std::string& m_name;
    Edits& m_edits;
};

} // namespace

std::string freeName(const std::string& wanted, const std::function<bool(const std::string&)>& isTaken) {
    std::string name = wanted;
    for (int number = 2; isTaken(name); ++number)
        name = wanted + '-' + std::to_string(number);
    return name;
}

ObjectId freeId(const std::vector<ObjectEntry>& objects, ObjectId wanted) {
    wanted.name = freeName(wanted.name, [&](const std::string& name) {
        return std::ranges::count(objects, ObjectId{wanted.kind, wanted.ns, name, wanted.group}, &ObjectEntry::id) > 0;
    });
    return wanted;
}

bool isObjectName(std::string_view name) {
    const auto isLabel = [](const std::string& part) {
        return !part.empty() && part.front() != '-' && part.back() != '-' &&
               part.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string::npos;
    };
    return !name.empty() && name.size() <= 253 && std::ranges::all_of(split(name, '.'), isLabel);
}

Edits renameObject(const Sources& sources, const std::vector<ObjectEntry>& objects, const ObjectId& id,
                   const std::string& name) {
    Edits edits;
    for (const ObjectEntry& entry : objects) {
        const std::string_view text = *sources.files[entry.file].text;
        if (text.substr(entry.span.begin, entry.span.end - entry.span.begin).find(id.name) == std::string::npos)
            continue;
        Path path;
        walk(loadObject(sources, entry), path, ReferenceRenamer(entry.id, id, name, edits));
    }
    edits.push_back({Edit::Action::Set, id, {"metadata", "name"}, name});
    return edits;
}

Edit duplicateObject(const Value& object, const ObjectId& copy) {
    const std::string& name = object["metadata"]["name"].text();
    Value value = object;
    Path root;
    walk(object, root, [&](const Value& part, const Path& path) {
        if (!endsIn(path, {"labels", "matchLabels"}) || copy.ns.empty())
            return;
        for (const Value::Member& member : part.members())
            if (member.value.text() == name)
                value.ensure(path / member.key) = copy.name;
    });
    value.ensure({"metadata", "name"}) = copy.name;
    value.remove({"status"});
    for (const char* key :
         {"uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "ownerReferences"})
        value.remove({"metadata", key});
    return {Edit::Action::Set, copy, {}, std::move(value)};
}

void applyTo(Value& object, const Edit& edit) {
    if (edit.action == Edit::Action::Set)
        object.ensure(edit.path) = edit.value;
    else if (edit.action == Edit::Action::Append)
        object.ensure(edit.path).append(edit.value);
    else if (edit.path.empty())
        object = {};
    else
        object.remove(edit.path);
}

Edits withoutLeftovers(Value object, Edits edits) {
    for (Edit& edit : edits) {
        if (edit.action == Edit::Action::Remove)
            edit.path = withEmptiedParents(object, edit.path);
        applyTo(object, edit);
    }
    return edits;
}

} // namespace cutlist
