#pragma once

#include "core/value.h"
#include "model/origin.h"

namespace cutlist {

struct ClusterAccess;

/// What one cluster held before the last apply that changed it. It holds no credential.
struct RollbackRecord {
    struct Object {
        ObjectId id;
        std::string uid;
        Value previous; ///< Null when the apply created it.
        Value owners;   ///< Of a workload's previous terms, as termOwnersOf() gives them.
        Value written;  ///< A workload's terms as the apply left them.
    };

    std::string server;
    std::string saved;    ///< RFC 3339.
    bool finished = true; ///< When false, the next apply adds to this record instead of replacing it.
    std::vector<Object> objects;
};

/// In the user's data folder.
std::string defaultRollbackFolder();
/// A cluster is known by its address and certificate authority, whatever its contexts are called.
std::string rollbackRecordPath(const std::string& folder, const ClusterAccess& access);

/// Has no objects when there is no file. Throws InputError for one that is damaged or newer than this program.
RollbackRecord loadRollbackRecord(const std::string& path);
/// For its owner's eyes only. Throws InputError.
void saveRollbackRecord(const std::string& path, const RollbackRecord& record);

} // namespace cutlist
