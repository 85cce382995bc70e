#pragma once

#include "formats/reading/field.h"

// For the kinds whose operator builds the pod template, so that the reader must build it too.
namespace cutlist {

/// As a strategic merge does: maps are merged, containers and volumes by their names, and the rest is replaced.
void layOver(Value& base, const Value& patch);
/// Lays `patch` over the part at `path`. A null patch adds nothing.
void layOver(Value& base, const Path& path, const Value& patch);

/// Those fields of a pod spec that decide where it goes, from a mapping that has them among others.
Value placementIn(const Field& holder);
/// The same, with its containers and volumes.
Value podSpecIn(const Field& holder);
/// Its `labels` and `annotations`.
Value metadataIn(const Field& holder);

/// Empty for no request.
Value containerAsking(const std::string& name, const std::string& cpu = {}, const std::string& memory = {});
/// Adds a container to the pod, or lays it over the one of its name.
void addContainer(Value& pod, const Value& container, const char* list = "containers");
/// The same for a container that has only these `resources`.
void addContainerWith(Value& pod, const std::string& name, const Field& resources);
/// Gives each pod a volume of its own. The class may be null, for the default.
void addOwnVolume(Value& pod, const std::string& name, const Value& storageClass);
/// Keeps the pods with these labels in different domains: as a must, or as a preference of the greatest weight.
void keepApart(Value& pod, const Labels& labels, const std::string& topology, bool required);
/// Keeps the pods that agree with `labels` on all `keys` in one domain of `topology`, and all others that have the
/// last of those keys out of it. It leaves alone a pod that has both kinds of term for that topology.
void addExclusiveDomain(Value& pod, const std::string& topology, const Labels& labels,
                        const std::vector<std::string>& keys);

/// A copy that can go into another file's pods, where its lines would mislead.
Value withoutLines(Value value);

} // namespace cutlist
