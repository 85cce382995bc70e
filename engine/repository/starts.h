#pragma once

#include "repository/roots.h"

namespace cutlist::repo {

/// All that an environment starts from: its root, and the files, charts and Terraform that belong to it.
Course courseOf(const Root& root, const std::vector<Root>& roots, const Workspace& workspace);

/// Adds the manifests and releases of Terraform as first steps.
void addTerraform(TerraformContent content, const Checkout& checkout, Lead& start);

} // namespace cutlist::repo
