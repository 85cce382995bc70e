#pragma once

#include "formats/rendering/requests.h"

// Turns what the programs print into objects.
namespace cutlist {

/// The documents that hold something. Each `file` is the path in Helm's `# Source:` comment, without the chart's name.
std::vector<RenderedObject> objectsFromHelm(std::string_view output);
/// Each `file` is the path in kustomize's origin annotation, which is taken out. It is empty for a remote base.
std::vector<RenderedObject> objectsFromKustomize(std::string_view output);

/// Leaves each Secret only its name, namespace and labels.
void emptySecrets(std::vector<RenderedObject>& objects);

Omission omissionOf(const InputError& error);
/// A render of which nothing came.
Rendered failedRender(std::string reason, std::string remedy);

} // namespace cutlist
