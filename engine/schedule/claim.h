#pragma once

#include "schedule/cluster.h"

#include <set>

namespace cutlist {
struct DeviceClaim;
}

namespace cutlist::schedule {

/// A pod that a round placed.
struct Assigned {
    Id pod = 0;     ///< As the caller numbered it.
    Id attempt = 0; ///< Into its shape's attempts.
    std::shared_ptr<const Refusals> passedOver;
};

/// A node not yet launched.
struct Claim {
    Id pool = 0; ///< Into Cluster::pools.
    const TypeOptions* options = nullptr;
    Amounts total; ///< With the daemon overhead that all its types share.
    std::vector<HostPort> ports;
    std::vector<std::string> reservations; ///< It holds one instance of each.
    Id host = noId;
    Amounts headroom; ///< The pool's, when this was opened.
    std::vector<Assigned> pods;
    Id devices = noId; ///< Its DeviceLedger::Prospect, once a pod has claimed devices.
};

/// A claim's answer to a pod. Asking changes nothing, so a refusal has nothing to take back.
struct Verdict {
    const TypeOptions* options = nullptr; ///< The claim's, with the pod on it. Null for a refusal.
    Refusal::Reason reason = Refusal::Reason::NoType;
    Id key = noId;                         ///< The label at fault; the port, for a clash.
    SetId rules = noRules;                 ///< When no type survived: those that the claim would have had.
    SetId unpinned = noRules;              ///< The same, before topology.
    bool mayChange = false;                ///< The refusal rests on more than this claim, so it may not last.
    std::vector<std::string> reservations; ///< Those that the claim would hold.
    Id devices = noId;                     ///< The prospect that it would have; noId when the pod leaves that as it is.

    auto operator<=>(const Verdict&) const = default;
};

/// What a claim does when it cannot hold a reserved instance that would suit it (ReservedOfferingMode).
enum class Reservations : std::uint8_t {
    Strict,   ///< The pod waits, as in provisioning.
    Fallback, ///< It goes on without, as in disruption.
};

/// Decides whether nodes and claims take pods, during one round.
class Judge {
public:
    explicit Judge(Cluster& cluster, Reservations mode = Reservations::Strict)
        : m_cluster(cluster), m_mode(mode), m_freeReservations(cluster.freeReservations) {}

    /// Call whenever the attempt or any count has changed.
    void begin(const Shape& shape, const Attempt& attempt);

    enum class Answer : std::uint8_t { Yes, No, NotNow };
    /// As kube-scheduler has it.
    Answer ask(const Node& node);
    /// As Karpenter has it, which may not see the pod's device claims.
    Answer askInRound(const Node& node);
    Verdict ask(const Claim& claim);
    /// Puts the pod on a claim that accepted it since the last `begin`.
    void commit(Claim& claim, Verdict verdict);

private:
    struct Known {
        SetId labels = noRules;
        Stage stage = Stage::Node;
        Topology::Narrowed narrowed;
    };

    Topology::Narrowed narrow(SetId labels, Stage stage);
    Answer askApartFromDevices(const Node& node);
    bool sharedOnOtherClaim(Id prospect) const;
    Verdict askWithDevices(const Claim& claim, SetId withPod);
    Verdict tryVolumes(const Claim& claim, SetId withPod);
    Verdict tryVolume(const Claim& claim, const Amounts& total, SetId rules);
    const TypeOptions* meetMinValues(const Claim& claim, const Amounts& total, const TypeOptions& options);
    Verdict reserve(const Claim& claim, const Amounts& total, const TypeOptions& options);

    Cluster& m_cluster;
    Reservations m_mode;
    std::map<std::string, std::int64_t, std::less<>> m_freeReservations;
    std::set<const DeviceClaim*> m_sharedOnClaims; ///< The shared device claims that this round's claims hold.
    const Shape* m_shape = nullptr;
    const Attempt* m_attempt = nullptr;
    std::vector<Known> m_narrowed; ///< Topology's answers in this attempt.
    Amounts m_scratch;             ///< Reused, so that asking allocates nothing.
};

} // namespace cutlist::schedule
