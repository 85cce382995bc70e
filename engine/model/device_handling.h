#pragma once

#include <cstdint>

namespace cutlist {

struct PodSpec;
struct Scenario;

/// What Karpenter makes of a pod's device claims. Whichever it is, kube-scheduler binds the pod only to a node that has
/// the devices.
enum class DeviceHandling : std::uint8_t {
    Unseen,      ///< It plans as if the pod had none.
    Ignored,     ///< It leaves the pod alone, and counts no overhead for such a DaemonSet.
    Unsupported, ///< It allocates devices, but not for claims like these.
    Allocated,
};

DeviceHandling deviceHandlingOf(const PodSpec& pod, const Scenario& scenario);

} // namespace cutlist
