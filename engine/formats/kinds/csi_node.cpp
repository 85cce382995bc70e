#include "formats/kinds/table.h"
#include "formats/reading/steps.h"

#include <limits>

namespace cutlist {
namespace {

struct CsiNodes {
    std::map<std::string, std::map<std::string, std::int64_t>> limitsByNode;
};

void giveLimitsToNodes(Reading& reading) {
    const auto& limitsByNode = reading.state<CsiNodes>().limitsByNode;
    for (RunningNode& node : reading.project.nodes) {
        if (const auto limits = limitsByNode.find(node.name); limits != limitsByNode.end()) {
            auto machine = std::make_shared<InstanceType>(*node.machine);
            machine->attachLimits = limits->second;
            node.machine = std::move(machine);
        }
    }
}

} // namespace

void readCsiNode(const Object& object, Reading& reading) {
    std::map<std::string, std::int64_t> limits;
    object["spec"].suspectKeys({"drivers"});
    // A driver without a count has no limit, whatever the catalog says of the type.
    for (const Field& driver : object["spec"]["drivers"].items())
        limits[driver["name"].required().text()] =
            driver["allocatable"]["count"].integer().value_or(std::numeric_limits<std::int32_t>::max());
    auto& limitsByNode = reading.state<CsiNodes>().limitsByNode;
    if (limitsByNode.empty())
        reading.state<Postponed>().tasks.emplace_back([&reading] { giveLimitsToNodes(reading); });
    limitsByNode[object.origin.id.name] = std::move(limits);
}

} // namespace cutlist
