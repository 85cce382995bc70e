#include "document/revision.h"

#include <algorithm>

namespace cutlist::ui {

Revision makeRevision(Sources sources, const Revision& previous, const Control& control) {
    try {
        auto objects = std::make_shared<const std::vector<ObjectEntry>>(listObjects(sources, control));
        return {sources, std::nullopt, sources, std::move(objects)};
    } catch (const InputError& error) {
        return {std::move(sources), error.finding(), previous.readable, previous.objects};
    }
}

bool sameText(const std::shared_ptr<const std::string>& one, const std::shared_ptr<const std::string>& other) {
    return one == other || (one && other && *one == *other);
}

bool sameText(const Sources& one, const Sources& other) {
    return std::ranges::equal(one.files, other.files, [](const SourceFile& left, const SourceFile& right) {
        return left.path == right.path && sameText(left.text, right.text);
    });
}

} // namespace cutlist::ui
