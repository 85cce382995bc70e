#pragma once

#include "repository/lookups.h"

namespace cutlist::repo {

/// These add to `lead`, and throw CannotFollow.
void followApplication(const Deployer& deployer, const LeadContext& around, Lead& lead);
void expandApplicationSet(const Deployer& deployer, const LeadContext& around, Lead& lead);

/// The cluster that an Application deploys to, as Step::cluster has it.
std::string destinationOf(const Deployer& application);

/// Of either kind.
std::vector<OwnAddress::Clue> argoCluesOf(const Deployer& deployer);

} // namespace cutlist::repo
