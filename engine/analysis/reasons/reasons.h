#pragma once

#include "model/plan.h"
#include "model/project.h"

// The reasons that planning records, in words. Each is a lower-case clause with no full stop.
namespace cutlist {

/// Stable and kebab-case, such as "no-room".
std::string_view codeOf(Refusal::Reason reason);
std::string_view codeOf(Blocker::Reason reason);
std::string_view codeOf(ConsolidationStep::Method method);

/// "needs 8 GPUs; this pool's largest type has 4". It does not name the pool.
std::string describe(const Refusal& refusal, const Project& project, const PodSpec& pod);
/// The same after "pool gpu, choice 2 of 3: ".
std::string describeWithPool(const Refusal& refusal, const Project& project, const PodSpec& pod);
/// Two or three words: "sold out", "pool limit".
std::string_view sayBriefly(Refusal::Reason reason);
/// The refusal of the pool that came nearest to taking the pod; null when there is none.
const Refusal* nearestRefusal(const Refusals& refusals);
/// That refusal with its pool's name, or why no pool was asked.
std::string sayWhyPending(const Project& project, const PendingPods& pending);

/// "no replacement costs less"; empty for Blocker::Reason::None.
std::string describe(const Blocker& blocker);
/// "fell back to choice 2, dropped 1 preferred node term"; empty when nothing was given up.
std::string describe(const Relaxation& relaxed);

/// As sayAmount(), and clear out of context: "8 GiB of memory", "3 pod slots".
std::string sayAmountOf(std::string_view resource, std::int64_t amount);
/// "instance-family" for karpenter.k8s.aws/instance-family. Users' own labels keep their prefix.
std::string sayLabel(std::string_view key);
/// "a, b, c", or the first few "and 12 more".
std::string sayValues(const std::vector<std::string>& values);
/// "instance-family in g5, g6", "instance-cpu above 4"
std::string sayRequirement(const Requirement& requirement);
/// Those on one key, joined by "and"; empty when there is none.
std::string sayRequirements(const Term& term, std::string_view key);

} // namespace cutlist
