#pragma once

#include "formats/timeline/calendar.h"

// What autoscalers and jobs do over time, read from their objects. These throw InputError.
namespace cutlist {

/// Without its load.
AutoscalerRules readAutoscalerRules(const AutoscalerSpec& autoscaler, Calendar& calendar);
/// Whether it is a ScaledObject that has cron triggers and no other.
bool followsOnlyCron(const AutoscalerSpec& autoscaler);

/// Whether its pods finish: a Job, a CronJob, a RayJob or the like.
bool runsToCompletion(const Workload& workload);

struct JobReading {
    JobRules rules;
    bool scheduled = false;
    bool lengthAssumed = false;
};

/// With no `runsFor`, a pod runs as long as the last run or its deadline, else for an hour or half the time between
/// two runs. One with no schedule starts at 0.
JobReading readJobRules(const Workload& workload, std::optional<Millis> runsFor, Calendar& calendar);

} // namespace cutlist
