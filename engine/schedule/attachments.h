#pragma once

#include "model/pod_spec.h"

#include <map>

namespace cutlist::schedule {

/// A node's distinct volumes, for each driver that has a limit there (VolumeUsage).
class Attachments {
public:
    Attachments() = default;
    explicit Attachments(const std::map<std::string, std::int64_t>& limits);

    /// A node that is past a limit already refuses even a pod without volumes, as in Karpenter.
    bool admit(const std::vector<AttachedVolume>& volumes) const;
    void count(const std::vector<AttachedVolume>& volumes, int change);

private:
    struct Driver {
        std::string name;
        std::int64_t free = 0;
        std::map<std::string, int> podsByClaim;
    };

    std::vector<Driver> m_drivers;
};

} // namespace cutlist::schedule
