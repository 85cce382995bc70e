#include "formats/reading/auto_mode_families.h"

#include "catalog/ec2_facts.h"
#include "cloud/aws/class_rules.h"

#include <set>

namespace cutlist {

void allowRunningFamilies(Project& project) {
    std::set<std::string> families;
    for (const RunningNode& node : project.nodes)
        if (const std::string_view family = familyOf(node.machine->name);
            valueOf(node.machine->labels, label::computeType) == "auto" && aws::autoModeLacks(family))
            families.emplace(family);
    for (NodeClass& nodeClass : project.nodeClasses)
        if (nodeClass.autoMode)
            nodeClass.runningFamilies.assign(families.begin(), families.end());
}

} // namespace cutlist
