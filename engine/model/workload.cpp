#include "model/workload.h"

#include <algorithm>

namespace cutlist {

std::int64_t PodSet::podsAt(std::int64_t replicas) const {
    const std::int64_t served = std::min(replicas, endReplica.value_or(replicas)) - firstReplica;
    return fixed + perReplica * std::max<std::int64_t>(served, 0);
}

std::int64_t Workload::podCount() const {
    std::int64_t count = 0;
    for (const PodSet& set : sets)
        count += set.podsAt(replicas);
    return count;
}

std::string_view Workload::ns() const {
    return std::string_view(name).substr(0, name.find('/'));
}

std::string withNamespace(const std::string& name) {
    return name.find('/') == std::string::npos ? "default/" + name : name;
}

} // namespace cutlist
