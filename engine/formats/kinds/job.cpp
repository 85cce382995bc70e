#include "core/timestamp.h"
#include "formats/kinds/table.h"
#include "formats/reading/content.h"
#include "formats/reading/shifts.h"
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

struct JobStatuses {
    std::map<ObjectId, Value> byId;
};

/// Applying a manifest leaves the status that the cluster's copy, which is read first, has.
Field statusOf(const Object& object, Reading& reading) {
    if (!object.origin.written)
        return object["status"];
    Value& status = reading.state<JobStatuses>().byId[object.origin.id];
    if (isFromCluster(object.root.value()))
        status = object["status"].value();
    return object["status"].with(status);
}

/// As long as the last run took, within the deadline. Empty when the object tells neither.
std::optional<std::chrono::seconds> runLengthOf(const Object& cronJob, const Field& status) {
    const Field job = cronJob["spec"]["jobTemplate"]["spec"];
    std::vector<std::chrono::seconds> bounds;
    for (const Field& deadline : {job["activeDeadlineSeconds"], job["template"]["spec"]["activeDeadlineSeconds"]})
        if (const auto seconds = deadline.integer({0, std::numeric_limits<std::int64_t>::max()}))
            bounds.emplace_back(*seconds);
    const auto started = parseTimestamp(status["lastScheduleTime"].text());
    const auto ended = parseTimestamp(status["lastSuccessfulTime"].text());
    if (started && ended && *ended > *started)
        bounds.push_back(*ended - *started);
    return bounds.empty() ? std::nullopt : std::optional(std::ranges::min(bounds));
}

} // namespace

void readJob(const Object& object, Reading& reading) {
    const Field status = statusOf(object, reading);
    addRun(object, {"spec"}, status, hasCondition(status, "Complete") || hasCondition(status, "Failed"), reading);
}

void readCronJob(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.expectKeys({"schedule", "jobTemplate", "concurrencyPolicy", "failedJobsHistoryLimit",
                     "startingDeadlineSeconds", "successfulJobsHistoryLimit", "suspend", "timeZone"});
    const bool suspended = spec["suspend"].flag();
    addRun(object, {"spec", "jobTemplate", "spec"}, object.root.with(Value()), suspended, reading);
    if (suspended)
        return object.root.report(Severity::Info, "cron-job",
                                  "CronJob " + object.name() + " is suspended, so it has no pods",
                                  "change its replicas to plan it otherwise");
    if (auto shift = shiftOfRuns(object, spec["schedule"], runLengthOf(object, statusOf(object, reading)), reading))
        reading.project.workloads.back().shifts.push_back(std::move(*shift));
}

} // namespace cutlist
