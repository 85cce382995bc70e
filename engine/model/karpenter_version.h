#pragma once

#include "core/finding.h"
#include "core/value.h"
#include "model/karpenter_rules.h"

#include <optional>
#include <span>

namespace cutlist {

/// A release of Karpenter 1.
struct KarpenterVersion {
    static constexpr int newestPatch = 9999;

    int minor = 13;
    int patch = newestPatch; ///< As for "1.14", which names none.

    /// "1.14", or "1.14.0"
    std::string text() const;
    auto operator<=>(const KarpenterVersion&) const = default;
};

inline constexpr KarpenterVersion defaultKarpenter{13};
/// The oldest that is still supported. Those before it are planned as it is, but for the named rules.
inline constexpr KarpenterVersion oldestSupportedKarpenter{7, 0};
/// The newest whose changes to planning were seen in its source or manual, not just in its release notes.
inline constexpr KarpenterVersion newestStudiedKarpenter{15};
inline constexpr KarpenterVersion newestKarpenter{16};

/// "1.14", "1.14.1" or "v1.14.1", perhaps with a suffix as in "1.14.1-rc.1". Empty for anything else.
std::optional<KarpenterVersion> parseKarpenterVersion(std::string_view text);
/// The same for a version that a user states. Throws InputError.
KarpenterVersion checkedKarpenterVersion(std::string_view text, const Location& location = {});
/// "1.16" down to "1.0"
std::vector<std::string> karpenterReleases();

/// One of KarpenterRules, and the release that brought it.
struct RuleChange {
    bool KarpenterRules::*rule;
    KarpenterVersion since;
    std::string_view code; ///< Stable and kebab-case.
    std::string_view summary;
    bool recorded = false; ///< Results recorded from Karpenter hold it; otherwise it was only read.
};

/// Oldest first, but for a fix to a rule. That comes just before it, so that gaining both counts as gaining the rule.
std::span<const RuleChange> ruleChanges();
KarpenterRules rulesOf(KarpenterVersion version);

/// Something known of the cluster's Karpenter, and how.
struct KarpenterFact {
    enum class Basis : std::uint8_t { Flag, Scenario, Deployment, Chart, FieldInUse };

    std::string name; ///< Its path under a Scenario's `spec.karpenter`, such as "featureGates.nodeOverlay".
    Value value;
    Basis basis = Basis::Scenario;
    std::string source; ///< "the image of Deployment kube-system/karpenter"
    Location location;
    bool usual = false; ///< It only says what Karpenter would do anyway.
};

/// The Karpenter that a project is planned for.
struct KarpenterInstall {
    KarpenterVersion version;
    /// The version comes first, unless it is the default.
    std::vector<KarpenterFact> facts;

    /// Null when the version is the default, for want of any sign of another.
    const KarpenterFact* versionFact() const;
    /// Null when nothing states it.
    const KarpenterFact* find(std::string_view name) const;
    /// "Karpenter 1.14.1, from the image of Deployment kube-system/karpenter"
    std::string describe() const;
};

} // namespace cutlist
