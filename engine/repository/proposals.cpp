#include "repository/proposals.h"

#include "formats/editing/edit_diff.h"
#include "formats/editing/editing.h"
#include "formats/input/loader.h"
#include "formats/kinds/table.h"
#include "repository/changes.h"

#include <algorithm>

namespace cutlist {
namespace {

/// By the names that the file gives them, which may lack a namespace or a prefix.
std::set<ObjectId> objectsThatDiffer(const SourceFile& before, const SourceFile& after) {
    std::vector<Value> kept;
    forEachObject(after, [&](Value object) { kept.push_back(std::move(object)); });
    std::set<ObjectId> ids;
    forEachObject(before, [&](const Value& object) {
        if (std::ranges::find(kept, object) == kept.end())
            ids.insert(identify(object, before.path));
    });
    return ids;
}

std::string diffOfDerived(const SourceFile& before, const SourceFile& after, const std::set<ObjectId>& edited) {
    const SourceProvenance& provenance = *before.provenance;
    const PlacedChanges placed = placeChanges({{before}}, {{after}});
    const auto isPatch = [](const TriedChange& change) { return change.patch.starts_with("- target"); };
    // Terraform's files are no YAML, so what is safe to quote of them is not known.
    if (provenance.maker == SourceProvenance::Maker::Terraform)
        return "# Terraform applies this object. Change it in " + provenance.place.file + ".\n" +
               diffOfFile(before, after, edited);
    if (!std::ranges::all_of(placed.tried, isPatch))
        return "# " + placed.tried.front().reason + "\n" + diffOfFile(before, after, edited);
    std::string diff;
    for (const SourceFile& file : placed.files)
        diff += diffOfFile(provenance.written, file, objectsThatDiffer(provenance.written, file));
    for (const TriedChange& change : placed.tried)
        diff += "# " + change.reason + "\n" + change.patch;
    return diff;
}

std::string diffIn(const editing::Abridged& abridged, const Edits& edits) {
    const Sources& sources = abridged.sources;
    const Sources edited = applyEdits(sources, edits);
    std::set<ObjectId> objects;
    for (const Edit& edit : edits)
        objects.insert(edit.object);
    std::string diff;
    for (std::size_t index = 0; index < edited.files.size(); ++index) {
        const SourceFile& after = edited.files[index];
        const SourceFile before = index < sources.files.size() ? sources.files[index] : sourceFromText(after.path, {});
        if (before.text == after.text)
            continue;
        if (const auto cuts = abridged.leftOut.find(before.path); cuts != abridged.leftOut.end())
            diff += diffOfFile(before, after, objects, cuts->second);
        else
            diff += isDerived(before) ? diffOfDerived(before, after, objects) : diffOfFile(before, after, objects);
    }
    return diff;
}

} // namespace

std::string diffOfEdits(const Sources& sources, const Edits& edits) {
    return diffIn({sources}, edits);
}

std::vector<std::string> diffsOfEdits(const Sources& sources, const std::vector<Edits>& alternatives) {
    const auto diffsIn = [&](const editing::Abridged& abridged) {
        std::vector<std::string> diffs;
        diffs.reserve(alternatives.size());
        for (const Edits& edits : alternatives)
            diffs.push_back(diffIn(abridged, edits));
        return diffs;
    };
    if (alternatives.empty())
        return {};
    Edits all;
    for (const Edits& edits : alternatives)
        all.insert(all.end(), edits.begin(), edits.end());
    try {
        if (const auto abridged = editing::abridgedFor(sources, all))
            return diffsIn(*abridged);
    } catch (const InputError&) {
        // An item of a List may use an anchor of one that was left out.
    }
    return diffsIn({sources});
}

} // namespace cutlist
