#include "formats/reading/auto_mode_families.h"

#include "cloud/aws/auto_mode_pools.h"
#include "cloud/aws/class_rules.h"
#include "cloud/aws/ec2_facts.h"

#include <set>

namespace cutlist {

void allowRunningFamilies(Project& project) {
    std::set<std::string> families;
    for (const RunningNode& node : project.nodes)
        if (const std::string_view family = aws::familyOf(node.machine->name);
            aws::isAutoMode(node) && aws::autoModeLacks(family))
            families.emplace(family);
    for (NodeClass& nodeClass : project.nodeClasses)
        if (nodeClass.autoMode)
            nodeClass.runningFamilies.assign(families.begin(), families.end());
}

} // namespace cutlist
