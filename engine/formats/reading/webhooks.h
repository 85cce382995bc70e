#pragma once

#include "formats/reading/pod_template.h"

// What a cluster's webhooks add to a pod as it is created: a mesh's proxy, and the VPC's network resources.
namespace cutlist {

/// It selects the pods that both match. One that is absent matches all.
struct SecurityGroupPolicy {
    LabelSelector pods;
    LabelSelector serviceAccounts;
};

struct Webhooks {
    std::map<std::string, Labels> meshAnnotations;                              ///< By namespace.
    std::map<std::string, std::map<std::string, SecurityGroupPolicy>> policies; ///< By namespace, then name.
    std::map<std::string, Labels> serviceAccounts;                              ///< By "namespace/name".
    /// The proxies of the input's own pods, which show how the mesh is set up.
    std::vector<std::pair<Container, int>> istioProxies; ///< With the number of templates that have it.
    std::vector<std::pair<Container, int>> linkerdProxies;

    void learnFrom(const PodTemplate& pod);
};

/// Adds the proxy of each mesh that takes the pod to `containers`, which start as the pod's own.
/// Returns what it added, in words.
std::vector<std::string> injectSidecars(const PodTemplate& pod, const Labels& namespaceLabels, const Webhooks& webhooks,
                                        std::vector<Container>& containers);
/// An affinity does not count.
bool selectsWindows(const PodSpec& pod);
bool hasSecurityGroups(const PodTemplate& pod, const Webhooks& webhooks);

} // namespace cutlist
