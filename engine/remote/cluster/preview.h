#pragma once

#include "analysis/whatif/compare.h"
#include "formats/input/source.h"
#include "remote/cluster/changes.h"

namespace cutlist {

class ClusterClient;

/// What applying one object would do, as the server's dry run tells it.
struct ObjectChange {
    enum class Action : std::uint8_t { Create, Update, Unchanged };

    ObjectId id;
    std::string path; ///< In the API.
    Action action = Action::Unchanged;
    Value wanted;        ///< What it should hold.
    Value sent;          ///< The same, less the terms that a workload has already.
    Value live;          ///< Null when there is none yet.
    Value result;        ///< With the server's defaults, and with conflicts forced.
    bool forced = false; ///< Whether the write must take fields over.
    Value formerOwners;  ///< Those to whom a workload's terms go back.
    std::vector<FieldChange> fields;
    std::vector<OwnedField> conflicts; ///< Changed fields that another manager owns.
    std::vector<OwnedField> staying;
    std::string deployer; ///< The tool that may undo the change; empty for none.
};

/// The cluster's plan before and after.
struct Impact {
    std::optional<Comparison> running; ///< Empty when it cannot be known, and a finding says why.
    /// The same with the project's workloads that the cluster lacks. Empty when there are none.
    std::optional<Comparison> withNewWorkloads;
    std::shared_ptr<const Planner> planner; ///< It has the prices used; null without `running`.
};

struct Preview {
    std::string context;
    std::string server;
    std::string rollsBackTo;           ///< When the restored state was saved; empty for an apply.
    std::vector<ObjectChange> objects; ///< In the order of writing: node classes, pools, workloads.
    Impact impact;                     ///< Not worked out when nothing changes.
    Findings findings;                 ///< An Error among them forbids the apply.

    std::int64_t writeCount() const;
    std::int64_t conflictCount() const;
    /// Null when the apply may go ahead.
    const Finding* blocker() const;
};

struct PreviewOptions {
    std::string catalogFolder;
    Labels answers;         ///< As for an export.
    bool workloads = false; ///< Also writes the GPU terms of those workloads that the cluster has.
};

/// These write nothing. They throw RemoteError, which names every object that fails its dry run, and InputError.
Preview previewApply(ClusterClient& client, const Sources& sources, const PreviewOptions& options = {},
                     const Control& control = {});
/// `recordFolder` is as for applyPreview().
Preview previewRollback(ClusterClient& client, const std::string& recordFolder, const std::string& catalogFolder = {},
                        const Control& control = {});

} // namespace cutlist
