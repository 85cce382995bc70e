#pragma once

#include "formats/reading/field.h"

#include <optional>

namespace cutlist {

/// What the webhooks of a cluster go by, besides a pod's labels.
struct WebhookInput {
    std::string serviceAccount;
    Labels annotations;                    ///< Only those of service meshes.
    std::optional<std::size_t> istioProxy; ///< The place of that container, counting init containers first.
    std::optional<std::size_t> linkerdProxy;
    bool madeInCode = false; ///< A reader made the pod, and so chose the spelling of its labels.

    bool operator==(const WebhookInput&) const = default;
};

/// Whether a service mesh goes by this annotation of a pod or a namespace.
bool isMeshAnnotation(std::string_view key);
/// From `metadata` and `spec`.
WebhookInput readWebhookInput(const Field& pod);

} // namespace cutlist
