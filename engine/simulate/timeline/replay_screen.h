#pragma once

#include "simulate/room_bound.h"
#include "simulate/timeline/disruption_methods.h"

#include <span>

namespace cutlist::simulate {

/// What TrialScreen is to a plan. Here nodes change their ids, and room comes and goes all the time, so a failure is
/// remembered only while the cluster stands still.
class ReplayScreen : public TrialFilter {
public:
    explicit ReplayScreen(LiveCluster& cluster) : m_cluster(cluster) {}

    void restage() override;
    void update() override;
    bool mustFail(std::span<const Id> nodes) override;
    void noteFailure(const Trial& trial) override;

private:
    bool needsSpotForSpot(std::span<const Id> nodes);

    LiveCluster& m_cluster;
    std::optional<Reaches> m_reaches;
    std::optional<RoomBound> m_bound;
    std::uint64_t m_revision = 0;
    std::vector<bool> m_shielded;
    std::set<std::vector<Id>> m_failed;
};

} // namespace cutlist::simulate
