#include "formats/kinds/table.h"
#include "formats/reading/workloads.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {
namespace {

/// One run of the Job whose spec is at `path`.
void addRun(const Object& object, const Path& path, const Field& status, bool idle, Reading& reading) {
    const Field spec = object.root.at(path);
    spec.expectKeys({"template", "parallelism", "completions", "completionMode", "activeDeadlineSeconds",
                     "backoffLimit", "backoffLimitPerIndex", "managedBy", "manualSelector", "maxFailedIndexes",
                     "podFailurePolicy", "podReplacementPolicy", "selector", "successPolicy", "suspend",
                     "ttlSecondsAfterFinished"});
    const std::string& name = object.origin.id.name;
    PodSet set =
        podSetAt(object, path / "template", reading, {{"job-name", name}, {"batch.kubernetes.io/job-name", name}});
    std::int64_t pods = spec["parallelism"].count().value_or(1);
    const std::int64_t succeeded = status["succeeded"].integer().value_or(0);
    const auto completions = spec["completions"].integer();
    if (completions && *completions < pods && succeeded == 0 && !idle)
        spec["completions"].report(Severity::Info, "parallelism-capped",
                                   fmt::format("{} has a parallelism of {}, but its completions allow only {} at once",
                                               object.name(), pods, *completions),
                                   "raise completions too");
    if (completions)
        pods = std::clamp<std::int64_t>(*completions - succeeded, 0, pods);
    else if (succeeded > 0)
        pods = status["active"].count().value_or(0);
    idle = idle || isSuspended(object, spec["suspend"], static_cast<bool>(status["conditions"]));
    reading.addWorkload(object, idle ? 0 : pods, path / "parallelism", {std::move(set)});
}

} // namespace

void readJob(const Object& object, Reading& reading) {
    const Field status = object["status"];
    addRun(object, {"spec"}, status, hasCondition(status, "Complete") || hasCondition(status, "Failed"), reading);
}

void readCronJob(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.expectKeys({"schedule", "jobTemplate", "concurrencyPolicy", "failedJobsHistoryLimit",
                     "startingDeadlineSeconds", "successfulJobsHistoryLimit", "suspend", "timeZone"});
    const bool suspended = spec["suspend"].flag();
    addRun(object, {"spec", "jobTemplate", "spec"}, object.root.with(Value()), suspended, reading);
    object.root.report(Severity::Info, "cron-job",
                       "CronJob " + object.name() +
                           (suspended ? " is suspended, so it has no pods" : " counts as one run that never ends"),
                       "change its replicas to plan it otherwise");
}

} // namespace cutlist
