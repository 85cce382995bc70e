#include "formats/scenario_edits.h"

#include "formats/starters.h"

namespace cutlist {

Edits addRegionVariant(const std::vector<ObjectEntry>& objects, const Scenario& scenario, const std::string& region) {
    Edits edits = scenario.origin.id.kind.empty() ? addScenario(objects, scenario.region) : Edits();
    const ObjectId id = edits.empty() ? scenario.origin.id : edits.back().object;
    edits.push_back(
        {Edit::Action::Append, id, {"spec", "variants"}, Value::map({{"name", region}, {"region", region}})});
    return edits;
}

Edits leaveRegion(const Value& spec) {
    Edits edits;
    for (const char* key : {"zones", "reservations"})
        if (spec.find(key))
            edits.push_back({Edit::Action::Remove, {}, {key}, {}});
    return edits;
}

} // namespace cutlist
