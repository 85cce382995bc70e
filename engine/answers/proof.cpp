#include "answers/proof.h"

#include "analysis/whatif/replay.h"
#include "core/wording.h"
#include "formats/editing/editing.h"
#include "formats/input/read_cache.h"
#include "simulate/planner.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace cutlist {
namespace {

std::optional<Project> readEdited(const Snapshot& snapshot, const Edits& edits, const Control& control) {
    try {
        Project edited =
            snapshot.readCache->read(applyEdits(snapshot.sources, edits), snapshot.overrides, control.quiet());
        edited.applied = snapshot.project.applied;
        return edited;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

/// The pods that stay pending after some edits, by workload. Empty when the edited text cannot be read.
using PendingAfter = std::optional<std::map<std::string, std::int64_t>>;

PendingAfter pendingAfter(const Snapshot& snapshot, const Edits& edits, const Control& control) {
    const std::optional<Project> edited = readEdited(snapshot, edits, control);
    if (!edited)
        return std::nullopt;
    std::map<std::string, std::int64_t> counts;
    for (const PendingPods& pods : snapshot.planner->plan(*edited, snapshot.plan.options, control.quiet()).pending)
        counts[edited->workloads[pods.workload].name] += pods.count;
    return counts;
}

/// Fixes of different workloads that edit different objects, or the same in the same way, so that one plan proves all.
class FixBatch {
public:
    bool add(const WorkloadExplanation& explanation, const Fix& fix) {
        const auto isSame = [&](const Member& member) { return sameEdits(member.fix->edits, fix.edits); };
        const auto clashes = [&](const Member& member) {
            return member.explanation == &explanation ||
                   (!isSame(member) && shareAnObject(member.fix->edits, fix.edits));
        };
        if (std::ranges::any_of(m_members, clashes))
            return false;
        if (std::ranges::none_of(m_members, isSame)) {
            m_edits.insert(m_edits.end(), fix.edits.begin(), fix.edits.end());
            ++m_distinct;
        }
        m_members.push_back({&explanation, &fix});
        return true;
    }

    void addFailures(const Snapshot& snapshot, const Control& control, std::set<const Fix*>& failures) const {
        control.report("Checking fixes", 0, 0);
        PendingAfter together = pendingAfter(snapshot, m_edits, control);
        for (const Member& member : m_members) {
            if (member.holdsIn(together))
                continue;
            // Fixes that each work may stand in each other's way.
            PendingAfter alone = m_distinct > 1 ? pendingAfter(snapshot, member.fix->edits, control) : together;
            if (!member.holdsIn(alone))
                failures.insert(member.fix);
        }
    }

private:
    struct Member {
        const WorkloadExplanation* explanation = nullptr;
        const Fix* fix = nullptr;

        bool holdsIn(PendingAfter& after) const {
            return after && (*after)[explanation->workload] == fix->stillPending;
        }
    };

    static bool shareAnObject(const Edits& first, const Edits& second) {
        return std::ranges::find_first_of(first, second, {}, &Edit::object, &Edit::object) != first.end();
    }

    std::vector<Member> m_members;
    Edits m_edits;
    int m_distinct = 0;
};

} // namespace

void proveInText(std::vector<WorkloadExplanation>& explanations, const Snapshot& snapshot, const Control& control) {
    std::vector<FixBatch> batches;
    for (const WorkloadExplanation& explanation : explanations)
        for (const Fix& fix : explanation.fixes)
            if (std::ranges::none_of(batches, [&](FixBatch& batch) { return batch.add(explanation, fix); }))
                batches.emplace_back().add(explanation, fix);
    std::set<const Fix*> failures;
    for (const FixBatch& batch : batches)
        batch.addFailures(snapshot, control, failures);
    for (WorkloadExplanation& explanation : explanations) {
        std::vector<Fix> proven;
        for (Fix& fix : explanation.fixes)
            if (!failures.contains(&fix))
                proven.push_back(std::move(fix));
        explanation.fixes = std::move(proven);
    }
}

void proveInText(Advice& advice, const Snapshot& snapshot, const Control& control) {
    const auto fails = [&](const Suggestion& suggestion) {
        control.report("Checking suggestions", 0, 0);
        std::optional<Project> edited = readEdited(snapshot, suggestion.edits, control);
        if (!edited)
            return true;
        const Headline result =
            whatif::replay(*snapshot.planner, *edited, snapshot.plan.options, control.quiet()).headline;
        return result.pendingPods != suggestion.headline.pendingPods ||
               std::abs(result.perMonth - suggestion.headline.perMonth) >= 0.01;
    };
    const auto dropped = std::erase_if(advice.suggestions, fails) + std::erase_if(advice.risky, fails);
    if (dropped > 0)
        advice.notes.push_back("Left out: " + sayCount(static_cast<std::int64_t>(dropped), "suggestion") +
                               " whose edits reach further in the text than one pool, as through an anchor or a GPU "
                               "list. Export the project to get advice on plain NodePools.");
}

} // namespace cutlist
