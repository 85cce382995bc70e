#pragma once

#include "report/common.h"

namespace cutlist {
struct KarpenterInstall;
struct Plan;
struct Project;
struct UpgradePreview;
} // namespace cutlist

// What a result says of Karpenter's release, its settings and its buffers.
namespace cutlist::report {

/// The JSON field `karpenter`.
Value toValue(const KarpenterInstall& install);
/// The version, and each setting that is not Karpenter's default, with where it came from.
Table installTable(const KarpenterInstall& install);

Value buffersValue(const Project& project, const Plan& plan);
Table buffersTable(const Project& project, const Plan& plan);

Report upgradeReport(const UpgradePreview& preview);
/// The rules that change the fleet. `separator` stands between the changes of one.
Table ruleEffectsTable(const UpgradePreview& preview, std::string_view separator = ", ");
/// Sentences on what that table leaves out.
std::vector<std::string> upgradeNotes(const UpgradePreview& preview);

} // namespace cutlist::report
