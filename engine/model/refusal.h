#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cutlist {

/// Why one pool would not open a node for a pod. It is data; engine/analysis words it.
struct Refusal {
    enum class Reason : std::uint8_t {
        StaticPool,   ///< The pool has fixed replicas.
        EmptyPool,    ///< No type meets the pool's own requirements.
        NodeLimit,    ///< `limits.nodes` is reached.
        Limit,        ///< A type would do, but for the limit on resource `key`: it has `wanted`, and `left` remains.
        Taint,        ///< `key` describes the taint.
        HostPort,     ///< Port `wanted` is taken by a DaemonSet.
        Requirement,  ///< The pool's label `key` is undefined or clashes with the pod's.
        Volume,       ///< The same, with a volume's requirement.
        Spread,       ///< The spread over `key` allows no domain that the pool has.
        Affinity,     ///< No domain of `key` has a pod to stay beside.
        AntiAffinity, ///< Every domain of `key` has a pod to stay away from.
        NoType,       ///< No type has the labels; `key` removed the last.
        NoRoom,       ///< No such type has room: with daemons it takes `wanted` of `key`; the largest has `left`.
        SoldOut,      ///< Types with room exist, but none is on offer. `key` is set when topology pinned a `domain`.
        MinValues,    ///< `wanted` values of `key` are needed, and `left` remain.
        Reservation,  ///< Other new nodes hold every reserved instance.
        Quota,        ///< As SoldOut, but the vCPU quota of class `key` stopped the launch.
        AttachLimit,  ///< The pod has `wanted` volumes of driver `key`, and the type that would launch attaches `left`.
        Devices,      ///< Device request `key` takes `wanted`, and a type has `left`. Without a key, none has them all.
        UnforeseenDevices, ///< Type `key` has the claimed devices, and Karpenter does not know that before a launch.
        SharedDevices,     ///< A shared device claim ties the pod to another node.
        OverlookedDaemon, ///< The pod takes `wanted` of `key`; DaemonSets leave `left` on `domain`, the type that would
                          ///< launch.
    };

    Reason reason = Reason::NoType;
    int pool = 0; ///< Index into Project::pools.
    int term = 0; ///< The required node affinity term in force.
    std::string key;
    std::string domain; ///< The value that topology had pinned, if any.
    std::int64_t wanted = 0;
    std::int64_t left = 0;

    bool operator==(const Refusal&) const = default;
};

using Refusals = std::vector<Refusal>;

} // namespace cutlist
