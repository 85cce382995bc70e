#pragma once

#include "model/origin.h"
#include "repository/git_revision.h"

namespace cutlist {

/// A field that planning reads, and that differs. A value is empty on the side that lacks the field.
struct FieldEdit {
    std::string field; ///< "spec.template.spec.containers[web].resources.requests.cpu"
    std::string label; ///< The same in brief: "requests.cpu".
    std::string before;
    std::string after;
    Location location;    ///< The line that was edited, which may be in a values file or a patch.
    bool isMinor = false; ///< An image or a label, which seldom changes a plan.
};

struct ObjectEdit {
    enum class How : std::uint8_t { Added, Removed, Edited };

    How how = How::Edited;
    ObjectId object;
    Location location;
    std::vector<FieldEdit> fields = {}; ///< When Edited; the minor ones last.
    /// The workload or pool whose figures it bears on: itself, or what it scales. "namespace/name", or a name alone.
    std::string subject = {};

    bool isMinor() const { return how == How::Edited && fields.front().isMinor; }
};

std::string_view toString(ObjectEdit::How how);

/// How the objects that planning reads differ. No value off the list of planned fields is given away. `changed` are
/// searched for the line behind each rendered value.
std::vector<ObjectEdit> objectChanges(const Sources& before, const Sources& after,
                                      const std::vector<ChangedFile>& changed, const Control& control = {});

} // namespace cutlist
