#include "formats/reading/node_class_status.h"

#include "formats/reading/intake.h"
#include "formats/reading/selectors.h"

#include <algorithm>
#include <set>

namespace cutlist {
namespace {

constexpr const char* subnetTerms = "subnetSelectorTerms";
constexpr const char* imageTerms = "amiSelectorTerms";

/// The entries of a status list that the class's terms still select. An edited dump has the status of the old terms,
/// and says nothing of ids that are new.
std::vector<Field> stillSelected(const Field& list, const NodeClass& nodeClass, const std::string& terms) {
    std::vector<Field> entries = list.items();
    const auto pinned = nodeClass.pinned.find(terms);
    if (pinned == nodeClass.pinned.end() || pinned->second.front().find('@') != std::string::npos)
        return entries;
    const auto idOf = [](const Field& entry) { return entry["id"].text(); };
    std::erase_if(entries,
                  [&](const Field& entry) { return !std::ranges::binary_search(pinned->second, idOf(entry)); });
    const auto isResolved = [&](const std::string& id) { return std::ranges::count(entries, id, idOf) > 0; };
    return std::ranges::all_of(pinned->second, isResolved) ? entries : std::vector<Field>();
}

void readSubnets(const Field& status, NodeClass& nodeClass) {
    std::set<SubnetZone> zones;
    for (const Field& subnet : stillSelected(status["subnets"], nodeClass, subnetTerms))
        if (!subnet["zone"].text().empty())
            zones.insert({subnet["zone"].text(), subnet["zoneID"].text()});
    nodeClass.subnets.assign(zones.begin(), zones.end());
}

void readImages(const Field& status, NodeClass& nodeClass) {
    for (const Field& image : stillSelected(status["amis"], nodeClass, imageTerms))
        nodeClass.images.push_back(readRequirements(image["requirements"]));
}

} // namespace

void readNodeClassStatus(const Field& status, NodeClass& nodeClass) {
    readSubnets(status, nodeClass);
    readImages(status, nodeClass);
}

void inheritNodeClassStatus(Reading& reading) {
    for (NodeClass& nodeClass : reading.project.nodeClasses) {
        const Value* live = reading.state<Intake>().findLive(nodeClass.origin.id);
        if (!live || !nodeClass.origin.written)
            continue;
        const auto isSame = [&](const char* terms) {
            return (*live)["spec"][terms] == (*nodeClass.origin.written)["spec"][terms];
        };
        Findings reportedBefore;
        const Field status((*live)["status"], nodeClass.origin.location.file, reportedBefore);
        if (nodeClass.subnets.empty() && (isSame(subnetTerms) || nodeClass.pinned.contains(subnetTerms)))
            readSubnets(status, nodeClass);
        if (nodeClass.images.empty() && isSame(imageTerms))
            readImages(status, nodeClass);
    }
}

} // namespace cutlist
