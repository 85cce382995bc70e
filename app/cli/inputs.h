#pragma once

#include "answers/snapshot.h"
#include "invocation.h"
#include "model/project.h"
#include "simulate/planner.h"

namespace cutlist::cli {

/// A project with `--region`, `--replicas` and `--unavailable` applied, and a planner on `--catalog`.
struct Inputs {
    Project project;
    std::shared_ptr<const Planner> planner;
};

/// The text at these paths, after `--render` and `--starter-pool`. Throws InputError.
Sources openInputs(const Invocation& call, const std::vector<std::string>& paths);

/// Reads without holding the text in memory, if it can. These throw InputError.
Inputs readInputs(const Invocation& call, const std::vector<std::string>& paths);
/// The two sides of a comparison.
std::pair<Inputs, Inputs> readInputs(const Invocation& call, const std::vector<std::string>& before,
                                     const std::vector<std::string>& after);

/// For a command that tries edits, and so must hold the text. Throws InputError.
Snapshot snapshotOf(const Invocation& call);

/// Prints an analysis with findings, and the source and age of its prices.
void present(Invocation& call, report::Report result, const Findings& findings, const Catalog& catalog);

} // namespace cutlist::cli
