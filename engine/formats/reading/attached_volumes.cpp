#include "formats/reading/attached_volumes.h"

#include "cloud/aws/keys.h"

#include <algorithm>

namespace cutlist {
namespace {

std::string driverOfClass(const std::optional<std::string>& stated, const Surroundings& around) {
    if (stated == "")
        return {};
    const std::string name = stated.value_or(around.defaultStorageClass);
    const auto known = around.classDrivers.find(name);
    return known != around.classDrivers.end() ? known->second : isAssumedEbs(name) ? aws::ebsDriver : "";
}

std::string driverOfClaim(const Claim& claim, const Surroundings& around) {
    const auto bound = around.volumeDrivers.find(claim.volume);
    return bound != around.volumeDrivers.end() ? bound->second : driverOfClass(claim.storageClass, around);
}

} // namespace

bool isAssumedEbs(std::string_view storageClass) {
    const auto mentions = [&](std::string_view word) { return storageClass.find(word) != std::string_view::npos; };
    return storageClass.empty() ||
           std::ranges::any_of(std::initializer_list<std::string_view>{"ebs", "gp2", "gp3", "io1", "io2"}, mentions);
}

std::vector<AttachedVolume> attachedVolumesOf(const PodTemplate& pod, const Surroundings& around) {
    std::vector<AttachedVolume> volumes;
    for (const std::string& name : pod.claims)
        if (const auto claim = around.claims.find(pod.spec.ns + "/" + name); claim != around.claims.end())
            volumes.push_back({driverOfClaim(claim->second, around),
                               std::ranges::count(pod.sharedClaims, name) > 0 ? claim->first : ""});
    for (const ClaimTemplate& claim : pod.claimTemplates)
        volumes.push_back({driverOfClass(claim.storageClass, around), {}});
    std::erase_if(volumes, [](const AttachedVolume& volume) { return volume.driver.empty(); });
    return volumes;
}

} // namespace cutlist
