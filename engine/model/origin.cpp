#include "model/origin.h"

#include <algorithm>
#include <span>

namespace cutlist {
namespace {

/// Where the trail ends, or 0. `line` is that of the step that led to `value`.
int lineOf(const Value& value, int line, std::span<const PathStep> trail) {
    if (trail.empty())
        return line;
    if (const int* place = std::get_if<int>(&trail.front())) {
        const Value& item = value.at({*place});
        return lineOf(item, item.span.line, trail.subspan(1));
    }
    const std::string& word = std::get<std::string>(trail.front());
    if (value.isScalar())
        return value.text() == word ? lineOf(value, value.span.line, trail.subspan(1)) : 0;
    for (const Value& item : value.items())
        if (const int found = lineOf(item, item.span.line, trail))
            return found;
    // A key of this very map comes before one that lies deeper.
    if (const auto own = std::ranges::find(value.members(), word, &Value::Member::key); own != value.members().end())
        return lineOf(own->value, own->keySpan.line, trail.subspan(1));
    for (const Value::Member& member : value.members())
        if (const int found = lineOf(member.value, member.keySpan.line, trail))
            return found;
    return 0;
}

} // namespace

Location Origin::locate(const Path& trail) const {
    const int line = written ? lineOf(*written, 0, trail) : 0;
    // A cached object keeps the lines that it had when it was parsed.
    return line == 0 ? location : Location{location.file, location.line + line - written->span.line};
}

} // namespace cutlist
