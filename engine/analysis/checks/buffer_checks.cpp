#include "analysis/checks/buffer_checks.h"

#include "analysis/reasons/reasons.h"
#include "core/wording.h"

#include <fmt/core.h>

namespace cutlist {

std::string sayWhyShort(const Project& project, const BufferRoom& room) {
    if (room.unplaced == 0)
        return {};
    if (room.refusals.empty() && !project.pools.empty())
        return "the nodes that Karpenter launches for them turn out to have no room, so it would launch more without "
               "end";
    return sayWhyPending(project, {0, project.buffers.at(room.buffer).spec, room.unplaced, room.refusals});
}

Findings checkBuffers(const Project& project, const Plan& plan) {
    Findings findings;
    for (const BufferRoom& room : plan.buffers)
        if (const CapacityBuffer& buffer = project.buffers.at(room.buffer); room.unplaced > 0)
            findings.push_back({Severity::Warning, "buffer-short",
                                fmt::format("CapacityBuffer {} has no room for {}: {}", buffer.name,
                                            sayCount(room.unplaced, "spare pod"), sayWhyShort(project, room)),
                                "change its template or the pool; no webhook adds a toleration to a spare pod",
                                buffer.origin.location});
    return findings;
}

} // namespace cutlist
