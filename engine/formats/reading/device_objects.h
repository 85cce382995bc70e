#pragma once

#include "formats/reading/pod_template.h"
#include "model/device_claim.h"

namespace cutlist {

/// The objects of resource.k8s.io, as their readers leave them. Namespaced ones are under "namespace/name".
class DeviceObjects {
public:
    struct Class {
        std::vector<DeviceSelector> selectors;
        Findings findings; ///< They matter only when a pod uses the class.
    };

    struct Slice {
        struct Entry {
            std::string node;
            std::string name;
            Device device;
        };

        std::string pool; ///< "driver/pool"
        std::int64_t generation = 0;
        std::vector<Entry> devices;
        DeviceAmounts counters;
    };

    struct Allocated {
        std::string request; ///< "request" or "request/entry"
        std::string device;  ///< "driver/pool/device"
    };

    struct Written {
        DeviceClaim claim; ///< Without its classes' selectors.
        std::vector<Allocated> allocated;
    };

    std::map<std::string, Class> classes;
    std::map<std::string, Written> claims;
    std::map<std::string, Written> templates;
    std::map<std::string, Slice> slices;

    /// What a pod's references come to, once all objects are read. Findings about the pod point at `location`.
    std::shared_ptr<const PodDevices> resolve(const PodTemplate& pod, const Location& location, Findings& findings);
    /// Null when there is no slice.
    std::shared_ptr<const PublishedDevices> published();

private:
    struct Completed {
        DeviceClaimPtr claim;
        std::string missing;
        Findings findings; ///< Until a pod uses the claim.
    };

    Completed& complete(const Written& written);

    std::map<const Written*, Completed> m_completed;
    std::map<std::pair<std::vector<DeviceClaimPtr>, std::string>, std::shared_ptr<const PodDevices>> m_resolved;
};

/// Reads `resourceClaims`, and what the containers use of them.
void readDeviceReferences(const Field& spec, PodTemplate& pod);

} // namespace cutlist
