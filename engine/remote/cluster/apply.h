#pragma once

#include "remote/cluster/preview.h"
#include "remote/cluster/rollback_record.h"

#include <chrono>

namespace cutlist {

struct Condition {
    std::string type;
    std::string status;
    std::string reason;
    std::string message;
    bool stale = false; ///< Its controller has not seen this change yet.
};

struct AppliedObject {
    /// Unknown: it was sent, and no answer came.
    enum class Outcome : std::uint8_t { Created, Updated, Unchanged, Failed, Unknown, NotAttempted };

    ObjectId id;
    Outcome outcome = Outcome::NotAttempted;
    std::optional<std::vector<Condition>> conditions; ///< Empty when it was not read back.
};

struct ApplyResult {
    std::vector<AppliedObject> objects; ///< One for each of Preview::objects.
    std::string failure;                ///< Why it stopped early; empty when it finished.
    Findings findings;
};

struct ApplyOptions {
    bool forceConflicts = false;
    std::string recordFolder = defaultRollbackFolder();
    std::chrono::milliseconds wait = std::chrono::seconds(2); ///< For Karpenter to report on what was written.
};

/// Writes what the user has seen and confirmed, saving each object's previous state first, unless this is a rollback.
/// Until the first write it throws: RemoteError for a conflict or an object that has changed since the preview, and
/// InputError for a blocker or a record that cannot be saved. From then on it throws nothing, not even Cancelled,
/// and the result says exactly how far it got.
ApplyResult applyPreview(ClusterClient& client, const Preview& preview, const ApplyOptions& options = {},
                         const Control& control = {});

} // namespace cutlist
