#include "formats/reading/do_not_disrupt.h"

#include "core/duration.h"
#include "core/timestamp.h"

#include <fmt/core.h>

namespace cutlist {
namespace {

constexpr const char* doNotDisrupt = "karpenter.sh/do-not-disrupt";

void warnOfOlderAnnotation(const Field& annotations, const char* older) {
    if (const Field field = annotations[older]; field.text() == "true" && !annotations[doNotDisrupt])
        field.warn("annotation-ignored", fmt::format("Karpenter v1 ignores {}, so it protects nothing", older),
                   fmt::format("write {} instead", doNotDisrupt));
}

} // namespace

bool protectsPod(const Field& annotations, const Field& startTime) {
    warnOfOlderAnnotation(annotations, "karpenter.sh/do-not-evict");
    const Field field = annotations[doNotDisrupt];
    const std::string value = field.string();
    if (!field || value == "true" || value == "false")
        return value == "true";
    const auto duration = parseDuration(value);
    if (!duration || duration->count() <= 0) {
        field.warn("annotation-ignored",
                   fmt::format("Karpenter ignores {} unless it is \"true\" or a duration above 0", doNotDisrupt),
                   "write \"true\", or a duration in h, m and s, as 4h or 90m");
        return false;
    }
    const auto started = parseTimestamp(startTime.text());
    return !started || secondsNow() - *started < *duration;
}

std::int64_t protectedSeconds(const Field& annotations) {
    const auto duration = parseDuration(annotations[doNotDisrupt].text());
    return duration && duration->count() > 0 ? duration->count() : 0;
}

bool protectsNode(const Field& annotations) {
    warnOfOlderAnnotation(annotations, "karpenter.sh/do-not-consolidate");
    return annotations[doNotDisrupt].text() == "true";
}

} // namespace cutlist
