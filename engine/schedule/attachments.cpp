#include "schedule/attachments.h"

#include <algorithm>

namespace cutlist::schedule {

Attachments::Attachments(const std::map<std::string, std::int64_t>& limits) {
    for (const auto& [name, limit] : limits)
        m_drivers.push_back({name, limit, {}});
}

bool Attachments::admit(const std::vector<AttachedVolume>& volumes) const {
    return std::ranges::all_of(m_drivers, [&](const Driver& driver) {
        return driver.free >= std::ranges::count_if(volumes, [&](const AttachedVolume& volume) {
                   return volume.driver == driver.name && !driver.podsByClaim.contains(volume.claim);
               });
    });
}

void Attachments::count(const std::vector<AttachedVolume>& volumes, int change) {
    for (const AttachedVolume& volume : volumes) {
        const auto driver = std::ranges::find(m_drivers, volume.driver, &Driver::name);
        if (driver == m_drivers.end())
            continue;
        if (volume.claim.empty()) {
            driver->free -= change;
            continue;
        }
        driver->free += std::ssize(driver->podsByClaim);
        if ((driver->podsByClaim[volume.claim] += change) == 0)
            driver->podsByClaim.erase(volume.claim);
        driver->free -= std::ssize(driver->podsByClaim);
    }
}

} // namespace cutlist::schedule
