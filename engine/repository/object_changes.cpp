#include "repository/object_changes.h"

#include "core/among.h"
#include "core/text.h"
#include "formats/export/planned_fields.h"
#include "formats/export/redact.h"
#include "formats/input/loader.h"
#include "formats/kinds/table.h"
#include "formats/text/yaml_writer.h"
#include "repository/edited_lines.h"

#include <algorithm>
#include <set>

namespace cutlist {
namespace {

struct StatedObject {
    Value value;
    const SourceFile* file;
    int line;
};

/// Of the files that the other side does not have word for word.
std::map<ObjectId, StatedObject> objectsApart(const Sources& sources, const Sources& other, const Control& control) {
    std::set<std::string_view> common;
    for (const SourceFile& file : other.files)
        common.insert(*file.text);
    std::map<ObjectId, StatedObject> objects;
    for (const SourceFile& file : sources.files) {
        const auto keep = [&](Value object) {
            if (!Shape::isListed(object) || object["kind"].text() == "ServiceAccount")
                return;
            const ObjectId id = identify(object, file.path);
            const int line = object.span.line;
            redact(object);
            object.remove({"spec", "sources", "set"}); // A variable may be a secret.
            objects.insert_or_assign(id, StatedObject{std::move(object), &file, line});
        };
        if (!common.contains(*file.text))
            forEachPlacedObject(file, keep, control);
    }
    return objects;
}

std::string inBrief(const Value& value) {
    constexpr std::size_t longest = 80;
    std::string text = value.isNull()                              ? ""
                       : value.isScalar() && !value.text().empty() ? value.text()
                                                                   : writeFlowYaml(value);
    if (text.size() <= longest)
        return text;
    std::size_t end = longest;
    while (end > 0 && (text[end] & 0xc0) == 0x80)
        --end;
    return text.substr(0, end) + "…";
}

/// The items of a list by their `name` or `key`; empty unless each has one of its own.
std::optional<std::map<std::string, const Value*>> itemsByName(const Value& list) {
    std::map<std::string, const Value*> items;
    for (const Value& item : list.items()) {
        const std::string& name = item.find("name") ? item["name"].text() : item["key"].text();
        if (name.empty() || !items.emplace(name, &item).second)
            return std::nullopt;
    }
    return items;
}

/// A scalar of `after` that `before` lacks, by which to find the line that was edited.
std::string_view tellingValue(const Value& before, const Value& after) {
    for (const Value& item : after.items())
        if (std::ranges::count(before.items(), item) == 0)
            return tellingValue({}, item);
    if (!after.items().empty())
        return tellingValue({}, after.items().front());
    return after.members().empty() ? after.text() : tellingValue({}, after.members().back().value);
}

/// Finds how one object differs from its earlier self.
class FieldComparer {
public:
    FieldComparer(const StatedObject& now, const EditedLines& edited) : m_now(now), m_edited(edited) {}

    std::vector<FieldEdit> changesFrom(Value before) {
        Value after = m_now.value;
        hideUnlisted(before, after);
        walk(before, after, m_now.line);
        std::ranges::stable_partition(m_changes, [](const FieldEdit& change) { return !change.isMinor; });
        return std::move(m_changes);
    }

private:
    struct Step {
        std::string name;
        bool isItem = false;
        bool isOnlyItem = false;
    };

    void descend(Step step, const Value& before, const Value& after, int line) {
        m_trail.push_back(std::move(step));
        walk(before, after, line);
        m_trail.pop_back();
    }

    /// `line` is that of the nearest field that is still there.
    void walk(const Value& before, const Value& after, int line) {
        if (before == after)
            return;
        const bool isWholeItem = !m_trail.empty() && m_trail.back().isItem && (before.isNull() || after.isNull());
        if (!isWholeItem && (before.isMap() || before.isNull()) && (after.isMap() || after.isNull())) {
            for (const Value::Member& member : after.members())
                descend({member.key}, before[member.key], member.value, std::max(member.keySpan.line, line));
            for (const Value::Member& member : before.members())
                if (!after.find(member.key))
                    descend({member.key}, member.value, {}, line);
        } else if (!before.isList() || !after.isList() || !walkItems(before, after, line)) {
            note(before, after, line);
        }
    }

    bool walkItems(const Value& before, const Value& after, int line) {
        const auto was = itemsByName(before);
        const auto is = itemsByName(after);
        if (was && is) {
            const bool alone = was->size() == 1 && is->size() == 1 && m_trail.back().name == "containers";
            for (const auto& [name, item] : *is)
                descend({name, true, alone}, was->contains(name) ? *was->at(name) : Value(), *item,
                        std::max(item->span.line, line));
            for (const auto& [name, item] : *was)
                if (!is->contains(name))
                    descend({name, true}, *item, {}, line);
            return true;
        }
        if (before.items().size() != after.items().size() || !after.items().front().isMap())
            return false;
        for (std::size_t index = 0; index < after.items().size(); ++index)
            descend({std::to_string(index), true}, before.items()[index], after.items()[index],
                    std::max(after.items()[index].span.line, line));
        return true;
    }

    void note(const Value& before, const Value& after, int line) {
        FieldEdit change{.before = inBrief(before), .after = inBrief(after), .location = {placeOf(*m_now.file), line}};
        for (const Step& step : m_trail) {
            const auto append = [&](std::string& path) {
                path += step.isItem ? "[" + step.name + "]" : path.empty() ? step.name : "." + step.name;
            };
            append(change.field);
            const bool goesWithoutSaying =
                step.isItem
                    ? step.isOnlyItem
                    : isAmong(step.name, {"spec", "template", "jobTemplate", "metadata", "containers", "resources"});
            if (&step == &m_trail.back() || !goesWithoutSaying)
                append(change.label);
            change.isMinor |= !step.isItem && isAmong(step.name, {"image", "labels"});
        }
        if (isDerived(*m_now.file))
            change.location = m_edited
                                  .behind(m_trail.back().name, tellingValue(after, before), tellingValue(before, after),
                                          m_now.value["metadata"]["name"].text(), *m_now.file->provenance)
                                  .value_or(change.location);
        m_changes.push_back(std::move(change));
    }

    const StatedObject& m_now;
    const EditedLines& m_edited;
    std::vector<Step> m_trail;
    std::vector<FieldEdit> m_changes;
};

ObjectEdit changeOf(ObjectEdit::How how, const ObjectId& id, const StatedObject& object) {
    const Value& spec = object.value["spec"];
    const Value& target = spec.find("scaleTargetRef") ? spec["scaleTargetRef"] : spec["targetRef"];
    const std::string& name = target.find("name") ? target["name"].text() : id.name;
    return {.how = how,
            .object = id,
            .location = {placeOf(*object.file), object.line},
            .subject = id.ns.empty() ? name : id.ns + "/" + name};
}

} // namespace

std::string_view toString(ObjectEdit::How how) {
    return how == ObjectEdit::How::Added ? "added" : how == ObjectEdit::How::Removed ? "removed" : "edited";
}

std::vector<ObjectEdit> objectChanges(const Sources& before, const Sources& after,
                                      const std::vector<ChangedFile>& changed, const Control& control) {
    const std::map<ObjectId, StatedObject> was = objectsApart(before, after, control);
    const std::map<ObjectId, StatedObject> is = objectsApart(after, before, control);
    const EditedLines edited(changed, after.repository.get());
    std::vector<ObjectEdit> changes;
    for (const auto& [id, object] : is) {
        control.throwIfCancelled();
        const auto earlier = was.find(id);
        ObjectEdit change =
            changeOf(earlier == was.end() ? ObjectEdit::How::Added : ObjectEdit::How::Edited, id, object);
        if (earlier != was.end()) {
            change.fields = FieldComparer(object, edited).changesFrom(earlier->second.value);
            if (change.fields.empty())
                continue;
            change.location = change.fields.front().location;
        }
        changes.push_back(std::move(change));
    }
    for (const auto& [id, object] : was)
        if (!is.contains(id))
            changes.push_back(changeOf(ObjectEdit::How::Removed, id, object));
    return changes;
}

} // namespace cutlist
