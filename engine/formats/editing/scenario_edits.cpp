#include "formats/editing/scenario_edits.h"

#include "formats/editing/starters.h"
#include "formats/kinds/role.h"

namespace cutlist {

std::pair<ObjectId, Edits> ensureScenario(const std::vector<ObjectEntry>& objects, const std::string& region) {
    for (auto entry = objects.rbegin(); entry != objects.rend(); ++entry)
        if (roleOf(entry->id) == KindRole::Scenario)
            return {entry->id, {}};
    const Edits edits = addScenario(objects, region);
    return {edits.back().object, edits};
}

Edits addRegionVariant(const std::vector<ObjectEntry>& objects, const Scenario& scenario, const std::string& region) {
    auto [id, edits] = ensureScenario(objects, scenario.region);
    edits.push_back(
        {Edit::Action::Append, id, {"spec", "variants"}, Value::map({{"name", region}, {"region", region}})});
    return edits;
}

Edits stateKarpenterVersion(const std::vector<ObjectEntry>& objects, const Scenario& scenario,
                            const std::string& version) {
    auto [id, edits] = ensureScenario(objects, scenario.region);
    if (version.empty())
        return edits.empty() ? Edits{{Edit::Action::Remove, id, {"spec", "karpenter", "version"}, {}}} : Edits();
    edits.push_back({Edit::Action::Set, id, {"spec", "karpenter", "version"}, version});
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
