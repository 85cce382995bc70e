#pragma once

#include "analysis/whatif/compare.h"
#include "answers/snapshot.h"
#include "repository/input.h"
#include "repository/object_changes.h"

// A Git revision against the working tree, for each environment.
namespace cutlist {

struct RevisionRequest {
    std::string base;               ///< Anything that Git takes for a commit.
    std::vector<std::string> paths; ///< The first names the repository. One outside it is the same on both sides.
    std::vector<std::string> with;  ///< Laid over both sides as they are now.
    InputOptions input;
    PlanSettings settings;
    bool starterPool = false;
};

struct EnvironmentChange {
    enum class How : std::uint8_t { Unchanged, Changed, Added, Removed };

    ClusterEnvironment environment;
    How how = How::Unchanged;
    Comparison comparison;
    std::vector<ObjectEdit> edits; ///< Those that cost or save the most come first.
    Findings newFindings;
    std::vector<std::string> excludesAdded; ///< To the Scenario's `spec.sources.exclude`.
    std::vector<std::string> excludesRemoved;
    Contender after; ///< Its project has the base's `allowUnread`, so that a change cannot excuse itself.

    /// The figures of the workload or pool that an edit bears on. Null when it bears on no single one.
    const Change* effectOf(const ObjectEdit& edit) const;
};

std::string_view toString(EnvironmentChange::How how);

struct RevisionComparison {
    std::string base;
    std::string commit;
    std::vector<EnvironmentChange> environments; ///< Never empty. The largest change in cost comes first.
    std::vector<std::string> leftOut;            ///< The other environments, when one was named.

    /// Over all environments: the monthly bill, the nodes and the pending pods, and no other figure.
    Headline total(ComparedSide Comparison::*side) const;
};

/// Compares the environment that is named, or else all of them. One that a side lacks is compared with nothing. One
/// that the base cannot plan is unread there, so that a change can mend it. Throws InputError.
RevisionComparison compareRevisions(const RevisionRequest& request, const Control& control = {});

} // namespace cutlist
