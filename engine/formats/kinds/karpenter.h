#pragma once

#include "formats/reading/reading.h"

// The readers of Karpenter's v1 kinds. Older versions are converted before they come here.
namespace cutlist {

NodePool readNodePool(const Object& object);
NodeClass readNodeClass(const Object& object);
NodeClass readAutoModeClass(const Object& object);
/// Reports each rule of the NodePool CRD that a readable pool breaks.
void checkPoolRules(const Object& object);
KubeletSettings readKubelet(const Field& kubelet);

} // namespace cutlist
