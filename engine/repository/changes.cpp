#include "repository/changes.h"

#include "core/text.h"
#include "core/text_diff.h"
#include "formats/editing/editing.h"
#include "formats/input/loader.h"
#include "formats/kinds/table.h"
#include "formats/reading/relocation.h"
#include "formats/text/yaml_writer.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {
namespace {

using Maker = SourceProvenance::Maker;

struct FieldChange {
    Path path;
    Value before;
    Value after;
};

void addFieldChanges(const Value& before, const Value& after, const Path& path, std::vector<FieldChange>& changes) {
    if (before == after)
        return;
    if (before.isMap() && after.isMap()) {
        for (const Value::Member& member : before.members())
            addFieldChanges(member.value, after[member.key], path / member.key, changes);
        for (const Value::Member& member : after.members())
            if (!before.find(member.key))
                addFieldChanges({}, member.value, path / member.key, changes);
    } else if (before.isList() && after.isList() && before.items().size() == after.items().size()) {
        for (std::size_t index = 0; index < before.items().size(); ++index)
            addFieldChanges(before.items()[index], after.items()[index], path / static_cast<int>(index), changes);
    } else {
        changes.push_back({path, before, after});
    }
}

/// Whether the path leads through the same item of each list in both.
bool leadsAlike(const Value& written, const Value& rendered, const Path& path) {
    Path way;
    for (const PathStep& step : path) {
        if (written.at(way).type() != rendered.at(way).type())
            return false;
        way.push_back(step);
        if (std::holds_alternative<int>(step) &&
            (written.at(way)["name"] != rendered.at(way)["name"] || written.at(way)["key"] != rendered.at(way)["key"]))
            return false;
    }
    return true;
}

/// Whether the file states what was rendered there.
bool isStatedIn(const Value& written, const Value& rendered, const FieldChange& change) {
    return !change.path.empty() && leadsAlike(written, rendered, change.path) &&
           written.at(change.path) == change.before;
}

/// Each object of a source, before and after. It is null on the side that lacks it.
std::map<ObjectId, std::pair<Value, Value>> statesOf(const SourceFile& before, const SourceFile& after) {
    std::map<ObjectId, std::pair<Value, Value>> objects;
    forEachObject(before, [&](const Value& object) { objects[identify(object, before.path)].first = object; });
    forEachObject(after, [&](const Value& object) { objects[identify(object, after.path)].second = object; });
    return objects;
}

void forEachEditedSource(const Sources& opened, const Sources& edited,
                         const std::function<void(const SourceFile& before, const SourceFile& after)>& visit) {
    std::map<std::string_view, const SourceFile*> now;
    for (const SourceFile& file : edited.files)
        now.emplace(file.path, &file);
    for (const SourceFile& before : opened.files)
        if (const auto after = now.find(before.path); isDerived(before) && after != now.end() &&
                                                      after->second->text != before.text &&
                                                      *after->second->text != *before.text)
            visit(before, *after->second);
}

/// Makes in `fresh` what turned `before` into `after`, unless that is so already. False if some of it does not fit.
bool carryObject(const ObjectId& id, const Value& before, const Value& after, const std::string& path, Sources& fresh) {
    const std::vector<ObjectEntry> objects = listObjects(fresh);
    const auto entry = std::ranges::find(objects, id, &ObjectEntry::id);
    const Value now = entry == objects.end() ? Value() : loadObject(fresh, *entry);
    const auto source = entry == objects.end() ? std::ranges::find(fresh.files, path, &SourceFile::path)
                                               : fresh.files.begin() + static_cast<std::ptrdiff_t>(entry->file);
    std::vector<FieldChange> changes;
    addFieldChanges(before, after, {}, changes);
    Edits edits;
    bool fits = true;
    for (const FieldChange& change : changes) {
        if (now.at(change.path) == change.after || (before.isNull() && !now.isNull()))
            continue;
        if (source != fresh.files.end() && isDerived(*source) && leadsAlike(now, before, change.path))
            edits.push_back(
                {change.after.isNull() ? Edit::Action::Remove : Edit::Action::Set, id, change.path, change.after});
        else
            fits = false;
    }
    if (!edits.empty())
        *source = applyEdits({{*source}}, edits).files.front();
    return fits;
}

/// An entry for the `patches` of a kustomization.
std::string patchOf(const ObjectId& id, const std::vector<FieldChange>& changes) {
    Value operations = Value::list();
    for (const FieldChange& change : changes) {
        std::string pointer;
        for (const PathStep& step : change.path) {
            const auto* key = std::get_if<std::string>(&step);
            pointer += "/" + (key ? join(split(join(split(*key, '~'), "~0"), '/'), "~1")
                                  : std::to_string(std::get<int>(step)));
        }
        Value operation = Value::map({{"op", change.after.isNull()    ? "remove"
                                             : change.before.isNull() ? "add"
                                                                      : "replace"},
                                      {"path", pointer}});
        if (!change.after.isNull())
            operation.set("value", change.after);
        operations.append(std::move(operation));
    }
    return writeYaml(Value::list({Value::map(
        {{"target", Value::map({{"kind", id.kind}, {"name", id.name}})}, {"patch", writeYaml(operations)}})}));
}

std::string whyNotWritten(const SourceProvenance& provenance) {
    switch (provenance.maker) {
    case Maker::Kustomize:
        return fmt::format("{} does not state this value. Add the patch to the overlay's patches.",
                           provenance.place.file);
    case Maker::Helm:
        return provenance.valuesFiles.empty()
                   ? "Helm renders this object. Change the values of its release."
                   : fmt::format("Helm renders this object. Change its values, weakest first in {}.",
                                 join(provenance.valuesFiles, ", "));
    case Maker::Terraform:
        return fmt::format("Terraform computes this value. Change it in {}.", provenance.place.file);
    default:
        return fmt::format("{} has a variable there, or leaves it to what deploys it. Change it where it is set.",
                           provenance.place.file);
    }
}

class ChangePlacer {
public:
    void place(const SourceFile& before, const SourceFile& after) {
        const SourceProvenance& provenance = *before.provenance;
        if (provenance.keepsLines && provenance.written.text && placeLines(before, after))
            return;
        for (const auto& [id, states] : statesOf(before, after))
            placeObject(id, states.first, states.second, before.provenance);
    }

    PlacedChanges take() {
        for (auto& [path, file] : m_files)
            m_placed.files.push_back(std::move(file));
        return std::move(m_placed);
    }

private:
    SourceFile& fileOf(const SourceProvenance& provenance) {
        return m_files.try_emplace(provenance.written.path, provenance.written).first->second;
    }

    void placeObject(const ObjectId& id, const Value& before, const Value& after,
                     const std::shared_ptr<const SourceProvenance>& provenance) {
        std::vector<FieldChange> changes;
        addFieldChanges(before, after, {}, changes);
        const Value* written = writtenFormOf(before, *provenance);
        Edits edits;
        std::erase_if(changes, [&](const FieldChange& change) {
            if (!written || !isStatedIn(*written, before, change))
                return false;
            edits.push_back({change.after.isNull() ? Edit::Action::Remove : Edit::Action::Set,
                             identify(*written, provenance->written.path), change.path, change.after});
            return true;
        });
        if (!edits.empty())
            fileOf(*provenance) = applyEdits({{fileOf(*provenance)}}, edits).files.front();
        if (changes.empty())
            return;
        const auto textOf = [](const Value& object) { return object.isNull() ? "" : writeYaml(object); };
        const bool patchable = provenance->maker == Maker::Kustomize && !changes.front().path.empty();
        std::string reason = whyNotWritten(*provenance);
        // kustomize applies `replicas` after `patches`.
        if (patchable && std::ranges::count(changes, Path{"spec", "replicas"}, &FieldChange::path) > 0)
            reason += " If a kustomization lists it under replicas, change that count instead: it beats a patch.";
        m_placed.tried.push_back(
            {id, provenance, std::move(reason),
             patchable ? patchOf(id, changes) : unifiedDiff(textOf(before), textOf(after), "rendered", "wanted")});
    }

    /// For text whose lines are those of its file, but for an indent. False unless each changed line is literal there.
    bool placeLines(const SourceFile& before, const SourceFile& after) {
        const SourceProvenance& provenance = *before.provenance;
        const std::vector<std::string> was = split(*before.text, '\n');
        const std::vector<std::string> will = split(*after.text, '\n');
        const std::vector<std::string> original = split(*provenance.written.text, '\n');
        const auto first = static_cast<std::size_t>(provenance.place.line - 1);
        const auto marginAt = [&](std::size_t line) -> std::optional<std::string> {
            const std::string_view stated =
                first + line < original.size() ? original[first + line] : std::string_view();
            const std::string_view own =
                stated.substr(0, stated.size() - (stated.ends_with('\r') && !was[line].ends_with('\r')));
            const std::string_view margin = own.substr(0, own.size() - std::min(own.size(), was[line].size()));
            return own.ends_with(was[line]) && trim(margin).empty() ? std::optional(std::string(margin)) : std::nullopt;
        };
        std::vector<Replacement> replacements;
        for (const Difference& change : findDifferences(
                 was.size(), will.size(), [&](std::size_t a, std::size_t b) { return was[a] == will[b]; })) {
            // New lines take the margin of the one above them.
            const std::size_t sample = change.oldBegin - (change.oldBegin == change.oldEnd && change.oldBegin > 0);
            for (std::size_t line = sample; line < std::max(change.oldEnd, sample + 1); ++line)
                if (!marginAt(line))
                    return false;
            Replacement& replacement =
                replacements.emplace_back(Replacement{first + change.oldBegin, first + change.oldEnd, {}});
            const bool crlf = original[first + sample].ends_with('\r') && !was[sample].ends_with('\r');
            for (std::size_t line = change.newBegin; line < change.newEnd; ++line) {
                if (will[line].find("${") != std::string::npos || will[line].find("%{") != std::string::npos)
                    return false;
                replacement.lines.push_back(*marginAt(sample) + will[line] + (crlf ? "\r" : ""));
            }
        }
        std::vector<Replacement>& all = m_replacements[provenance.written.path];
        // Copies of one resource share their lines, and a change to one would reach them all.
        for (const Replacement& one : replacements)
            if (std::ranges::any_of(
                    all, [&](const Replacement& other) { return one.begin <= other.end && other.begin <= one.end; }))
                return false;
        all.insert(all.end(), replacements.begin(), replacements.end());
        std::ranges::sort(all, std::greater(), &Replacement::begin);
        std::vector<std::string> lines = original;
        for (const Replacement& one : all)
            lines.insert(lines.erase(lines.begin() + static_cast<std::ptrdiff_t>(one.begin),
                                     lines.begin() + static_cast<std::ptrdiff_t>(one.end)),
                         one.lines.begin(), one.lines.end());
        fileOf(provenance).text = std::make_shared<const std::string>(join(lines, "\n"));
        return true;
    }

    struct Replacement {
        std::size_t begin = 0;
        std::size_t end = 0;
        std::vector<std::string> lines;
    };

    std::map<std::string, SourceFile> m_files;
    std::map<std::string, std::vector<Replacement>> m_replacements;
    PlacedChanges m_placed;
};

} // namespace

PlacedChanges placeChanges(const Sources& opened, const Sources& edited) {
    ChangePlacer placer;
    forEachEditedSource(opened, edited,
                        [&](const SourceFile& before, const SourceFile& after) { placer.place(before, after); });
    return placer.take();
}

Sources carryChanges(const Sources& opened, const Sources& edited, Sources fresh, std::vector<ObjectId>& lost) {
    forEachEditedSource(opened, edited, [&](const SourceFile& before, const SourceFile& after) {
        const auto same = std::ranges::find(fresh.files, before.path, &SourceFile::path);
        if (same != fresh.files.end() && *same->text == *before.text) {
            same->text = after.text;
            return;
        }
        for (const auto& [id, states] : statesOf(before, after))
            if (states.first != states.second && !carryObject(id, states.first, states.second, before.path, fresh))
                lost.push_back(id);
    });
    return fresh;
}

} // namespace cutlist
