#pragma once

#include "model/pod_spec.h"

#include <set>

// Auto Mode's labels of instance types are planned under Karpenter's keys, though a node has only one of the two sets.
namespace cutlist {

inline constexpr const char* provisionerLabel = "karpenter.sh/provisioner-name";

/// The kinds of node that the input has or may launch.
struct NodeKinds {
    bool autoMode = false;
    bool ordinary = false;
    bool provisioners = false;
    std::set<std::string> taintKeys;
};

/// Whether what the key means depends on the kind of node. A pod template has such a key as it was written.
bool dependsOnNodeKind(std::string_view key);
/// Whether the rule needs a label that only Auto Mode's nodes have.
bool needsAutoMode(const Requirement& rule);

/// Gives the pod's rules Karpenter's keys, and keeps it to the nodes that have the labels as they were written.
/// With `strict` off, Auto Mode's nodes have both sets. Returns a key that keeps it off those nodes, if there is one.
std::string resolveLabelDomains(PodSpec& pod, const NodeKinds& kinds, bool strict);

} // namespace cutlist
