#include "model/ranged_group.h"

#include <fmt/core.h>

namespace cutlist {

RunningNode RangedGroup::node(std::int64_t number, std::size_t zone) const {
    RunningNode made = blanks[zone];
    made.name = fmt::format("{}-group-{}", name, number);
    auto machine = std::make_shared<InstanceType>(*made.machine);
    machine->labels[label::hostname] = made.name;
    made.machine = std::move(machine);
    return made;
}

} // namespace cutlist
