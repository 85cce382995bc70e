#pragma once

#include "formats/reading/admission.h"

namespace cutlist {

/// Whether a StorageClass that the input lacks is taken for EBS: the default one, and those named as EBS volumes are.
bool isAssumedEbs(std::string_view storageClass);
/// The pod's claims, ephemeral volumes and claim templates that have a known driver (GetVolumes).
std::vector<AttachedVolume> attachedVolumesOf(const PodTemplate& pod, const Surroundings& around);

} // namespace cutlist
