#include "analysis/explain/remedies.h"
#include "core/quantity.h"
#include "core/text.h"
#include "core/wording.h"
#include "model/queues.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist::explain {

std::vector<Remedy> queueRemedies(const Project& project, const PendingPods& pending, std::int64_t waiting) {
    if (!pending.hold || pending.hold->reason != Hold::Reason::Quota)
        return {};
    const QuotaHolder& queue = project.queues->holders[static_cast<std::size_t>(pending.hold->queue)];
    if (!queue.origin.written)
        return {};
    // The amount is how many like the one that waits are to fit.
    const auto raise = [hold = pending.hold](whatif::Draft& draft, std::int64_t times) {
        std::vector<std::string> amounts;
        for (const auto& [key, wanted] : hold->wanted)
            if (const std::int64_t more = std::min(times, maxQuantity / wanted) * wanted - hold->left[key]; more > 0)
                amounts.push_back(sayAmount(key, draft.raiseQueueQuota(hold->queue, hold->flavor, key, more)));
        return fmt::format("raise the quota of the flavour {} in ClusterQueue {} to {}", hold->flavor, hold->queueName,
                           join(amounts, " and "));
    };
    return {{.apply = raise, .enough = waiting}};
}

} // namespace cutlist::explain
