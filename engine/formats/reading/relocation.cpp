#include "formats/reading/relocation.h"

#include "formats/reading/content.h"

#include <algorithm>

namespace cutlist {
namespace {

void shiftLines(Value& value, const SourceProvenance& provenance) {
    value.span.line = relocatedLine(value.span.line, provenance);
    for (Value& item : value.items())
        shiftLines(item, provenance);
    for (Value::Member& member : value.members()) {
        member.keySpan.line = relocatedLine(member.keySpan.line, provenance);
        shiftLines(member.value, provenance);
    }
}

bool statesTheSame(const Value& written, const Value& value) {
    if (!value.isScalar())
        return !value.isNull() && written.type() == value.type();
    return written.isScalar() && (written.text() == value.text() || written.text().find("${") != std::string::npos);
}

/// Items go by their names where they have any, since a patch may reorder them.
const Value& writtenItem(const Value& list, const Value& item, std::size_t index) {
    const auto named = std::ranges::find_if(
        list.items(), [&](const Value& each) { return !item["name"].isNull() && each["name"] == item["name"]; });
    return named != list.items().end() ? *named : list.at({static_cast<int>(index)});
}

void alignLines(Value& value, const Value& written, int objectLine) {
    value.span.line = statesTheSame(written, value) ? written.span.line : objectLine;
    for (std::size_t index = 0; index < value.items().size(); ++index)
        alignLines(value.items()[index], writtenItem(written, value.items()[index], index), objectLine);
    for (Value::Member& member : value.members()) {
        const auto own = std::ranges::find(written.members(), member.key, &Value::Member::key);
        const bool same = own != written.members().end() && statesTheSame(own->value, member.value);
        member.keySpan.line = same ? own->keySpan.line : objectLine;
        alignLines(member.value, written[member.key], objectLine);
    }
}

} // namespace

const Value* writtenFormOf(const Value& object, const SourceProvenance& provenance) {
    if (!provenance.objects)
        return nullptr;
    const Value& metadata = object["metadata"];
    const std::string& name = metadata["name"].text();
    const Value* best = nullptr;
    std::size_t bestScore = 0;
    // A prefix, a suffix or a variable may have changed the name: the longest part that is left of it decides.
    for (const Value& candidate : *provenance.objects) {
        if (candidate["kind"] != object["kind"])
            continue;
        const std::string& stated = candidate["metadata"]["name"].text();
        const std::string fixed = stated.substr(0, stated.find("${"));
        const bool sameNamespace = candidate["metadata"]["namespace"] == metadata["namespace"];
        const std::size_t score = 1 + (name.find(fixed) != name.npos ? 2 * fixed.size() + 2 : 0) + sameNamespace;
        if (score > bestScore) {
            best = &candidate;
            bestScore = score;
        }
    }
    return best;
}

int relocatedLine(int line, const SourceProvenance& provenance) {
    return provenance.place.line + (provenance.keepsLines && line > 0 ? line - 1 : 0);
}

void relocate(Value& object, const SourceProvenance& provenance) {
    if (const Value* written = writtenFormOf(object, provenance))
        alignLines(object, *written, written->span.line);
    else
        shiftLines(object, provenance);
}

bool wasFollowed(const Value& object, const SourceProvenance* provenance) {
    return provenance && provenance->isFollowed && isFollowedKind(object["apiVersion"].text(), object["kind"].text()) &&
           !isFromCluster(object);
}

bool putInPlace(Value& object, const SourceProvenance* provenance) {
    if (wasFollowed(object, provenance))
        return false;
    if (provenance && provenance->maker != SourceProvenance::Maker::File)
        relocate(object, *provenance);
    return true;
}

} // namespace cutlist
