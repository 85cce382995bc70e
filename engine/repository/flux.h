#pragma once

#include "repository/lookups.h"
#include "repository/source_ignore.h"

namespace cutlist::repo {

/// These add to `lead`, and throw CannotFollow.
void followKustomization(const Deployer& deployer, const LeadContext& around, Lead& lead);
void followHelmRelease(const Deployer& deployer, const LeadContext& around, Lead& lead);

/// Of either kind.
std::vector<OwnAddress::Clue> fluxCluesOf(const Deployer& deployer, const Lookups& lookups);

/// A folder as Flux takes it: by its kustomization, or else with its files and subfolders. Throws InputError.
std::vector<Work> fluxWorksOf(const fs::path& folder, const Checkout& checkout, SourceIgnore& ignore,
                              const Control& control, std::vector<Unread>& unread);

} // namespace cutlist::repo
