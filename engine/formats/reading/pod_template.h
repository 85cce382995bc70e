#pragma once

#include "formats/reading/field.h"
#include "formats/reading/injection.h"
#include "model/pod_spec.h"

namespace cutlist {

struct Container {
    enum class Role : std::uint8_t { Main, Init, Sidecar };

    Role role = Role::Main;
    Resources requests; ///< A missing request has taken its limit.
    Resources limits;
    std::string name;
    std::string image;
    Resources held; ///< What its status says that it has, while a resize leaves that other than its requests.

    bool operator==(const Container&) const = default;
};

/// A claim that is made along with the pod.
struct ClaimTemplate {
    std::string name;                        ///< Of a StatefulSet's template; empty for an ephemeral volume.
    std::optional<std::string> storageClass; ///< Empty for the default class.

    bool operator==(const ClaimTemplate&) const = default;
};

/// One of a pod's `resourceClaims`.
struct DeviceReference {
    enum class Kind : std::uint8_t { Template, Shared, Broken };

    Kind kind = Kind::Template;
    std::string name; ///< The object's; the entry's own when it names none.

    bool operator==(const DeviceReference&) const = default;
};

/// A pod as it is written, before the objects that it depends on have had their say.
struct PodTemplate {
    PodSpec spec; ///< Without requests and volume terms.
    std::vector<Container> containers;
    Container podLevel; ///< A missing request has taken its limit, unless a container asks for the resource.
    Resources overhead;
    std::vector<HostPort> hostNetworkPorts; ///< Of a DaemonSet's template, which keeps them apart.
    bool hasPriority = false;
    bool admitted = false; ///< A cluster has already applied its defaults.
    bool hook = false;     ///< A Pod that a Helm or Argo CD hook made.
    bool resized = false;  ///< A Pod whose requests were changed after it left its template.
    std::string priorityClass;
    std::string runtimeClass;
    std::string podGroup;
    std::vector<std::string> claims;
    std::vector<std::string> sharedClaims; ///< Those of `claims` that other pods may name too.
    std::vector<ClaimTemplate> claimTemplates;
    /// One for each term of `spec.affinity`, and then of `spec.antiAffinity`.
    std::vector<LabelSelector> namespaceSelectors;
    WebhookInput webhooks;
    std::vector<DeviceReference> deviceClaims;

    bool operator==(const PodTemplate&) const = default;
};

enum class PodSource : std::uint8_t { Template, DaemonTemplate, Pod, DaemonPod, Buffer };

/// Reads `metadata` and `spec`. `labels` are those that the pod's controller adds.
PodTemplate readPodTemplate(const Field& pod, const std::string& ns, PodSource source, const Labels& labels = {});
/// Reads `nodeSelector`, `affinity` and `topologySpreadConstraints`, once the labels and namespace are in place.
void readPlacement(const Field& spec, PodSource source, PodTemplate& pod);
ClaimTemplate readClaimTemplate(const Field& claim);

/// Equal for equal specs.
std::size_t hashOf(const PodSpec& spec);

} // namespace cutlist
