#include "formats/timeline/manifest_rules.h"

#include "core/among.h"
#include "core/quantity.h"
#include "core/span.h"
#include "core/text.h"
#include "core/timestamp.h"
#include "formats/reading/field.h"

#include <algorithm>
#include <set>

namespace cutlist {
namespace {

/// An object of the project, to be read again. Its warnings were given the first time.
class WrittenObject {
public:
    explicit WrittenObject(const Origin& origin)
        : m_root(origin.written ? *origin.written : m_nothing, origin.location.file, m_ignored,
                 origin.location.line - (origin.written ? origin.written->span.line : 0)) {}

    Field operator[](std::string_view key) const { return m_root[key]; }

private:
    Value m_nothing;
    Findings m_ignored;
    Field m_root;
};

std::optional<Millis> secondsField(const Field& field) {
    const auto seconds = field.integer({0, std::numeric_limits<std::int64_t>::max()});
    return seconds ? std::optional(std::min(*seconds, 100 * limit::replaySpan) * millisPerSecond) : std::nullopt;
}

ScalingRules readScalingRules(const Field& field, ScalingRules rules) {
    using Select = ScalingRules::Select;
    rules.window = secondsField(field["stabilizationWindowSeconds"]).value_or(rules.window);
    const std::string select = field["selectPolicy"].oneOf({"Max", "Min", "Disabled"});
    rules.select = select == "Min" ? Select::Min : select == "Disabled" ? Select::Disabled : Select::Max;
    if (const auto thousandths = field["tolerance"].quantity(resource::cpu))
        rules.tolerance = static_cast<double>(*thousandths) / 1000;
    if (!field["policies"].items().empty())
        rules.policies.clear();
    for (const Field& policy : field["policies"].items())
        rules.policies.push_back({policy["type"].required().oneOf({"Pods", "Percent"}) == "Percent",
                                  policy["value"].required().integer().value(),
                                  secondsField(policy["periodSeconds"].required()).value()});
    return rules;
}

/// The defaults are those of Kubernetes' SetDefaults_HorizontalPodAutoscalerBehavior.
std::optional<AutoscalerRules::Behavior> readBehavior(const Field& field) {
    if (!field)
        return std::nullopt;
    return AutoscalerRules::Behavior{
        readScalingRules(field["scaleUp"], {.policies = {{false, 4, 15'000}, {true, 100, 15'000}}}),
        readScalingRules(field["scaleDown"], {.window = 300'000, .policies = {{true, 100, 15'000}}})};
}

/// Demand is one figure, so it stands for the first metric.
void readHpaMetric(const Field& spec, AutoscalerRules& rules) {
    constexpr std::int64_t defaultPercent = 80;
    const std::vector<Field> metrics = spec["metrics"].items();
    if (metrics.empty()) {
        rules.targetPercent = spec["targetCPUUtilizationPercentage"].integer({1}).value_or(defaultPercent);
        return;
    }
    const Field& metric = metrics.front();
    rules.perPodMetric = !isAmong(metric["type"].text(), {"External", "Object"});
    for (const char* source : {"resource", "containerResource"})
        if (const auto percent = metric[source]["target"]["averageUtilization"].integer({1}))
            rules.targetPercent = percent;
}

Steps highestOf(const Steps& first, const Steps& second, double secondTimes) {
    std::set<Millis> times;
    for (const Steps* steps : {&first, &second})
        for (const SeriesStep& step : *steps)
            times.insert(step.at);
    Steps highest;
    for (const Millis at : times)
        appendStep(highest, at, std::max(valueAt(first, at), valueAt(second, at) * secondTimes));
    return highest;
}

void readKeda(const Field& spec, Calendar& calendar, AutoscalerRules& rules) {
    AutoscalerRules::Keda& keda = rules.keda.emplace(AutoscalerRules::Keda());
    keda.pollingInterval =
        std::max(secondsField(spec["pollingInterval"]).value_or(keda.pollingInterval), millisPerSecond);
    keda.cooldown = secondsField(spec["cooldownPeriod"]).value_or(keda.cooldown);
    rules.behavior = readBehavior(spec["advanced"]["horizontalPodAutoscalerConfig"]["behavior"]);
    bool onlyResources = true;
    bool measured = false;
    rules.perPodMetric = false;
    for (const Field& trigger : spec["triggers"].items()) {
        const Field metadata = trigger["metadata"];
        const bool ofPods = isAmong(trigger["type"].text(), {"cpu", "memory"});
        onlyResources = onlyResources && ofPods;
        if (trigger["type"].text() == "cron") {
            const auto start = Cron::parse(metadata["start"].text());
            const auto end = Cron::parse(metadata["end"].text());
            const auto replicas = parseInteger(trim(metadata["desiredReplicas"].text()));
            if (start && end && replicas)
                keda.cron = highestOf(
                    keda.cron,
                    calendar.windows(*start, *end, metadata["timezone"].text(), metadata["timezone"].location()),
                    static_cast<double>(std::clamp<std::int64_t>(*replicas, 0, maxPods)));
        } else if (!std::exchange(measured, true) && ofPods) {
            rules.perPodMetric = true;
            const auto percent = parseInteger(metadata["value"].text());
            if (trigger["metricType"].text(metadata["type"].text()) == "Utilization" && percent > 0)
                rules.targetPercent = percent;
        }
    }
    // KEDA cannot measure CPU or memory without a pod, so those alone never take a workload to zero.
    if (!onlyResources)
        keda.idleReplicas = spec["idleReplicaCount"].count();
    if (!onlyResources && spec["minReplicaCount"].count().value_or(0) == 0)
        keda.idleReplicas = 0;
}

bool ignoresDisruption(const Field& policy) {
    for (const Field& rule : policy["rules"].items())
        for (const Field& condition : rule["onPodConditions"].items())
            if (condition["type"].text() == "DisruptionTarget")
                return rule["action"].text() == "Ignore";
    return false;
}

std::vector<Millis> hitsOfJob(const Workload& workload, const Field& spec, Calendar& calendar) {
    // Reading has warned of a schedule that is no cron.
    const auto cron = Cron::parse(workload.shifts.empty() ? spec["schedule"].text() : workload.shifts.front().starts);
    return cron ? calendar.hits(*cron, spec["timeZone"].text(), spec["timeZone"].location()) : std::vector<Millis>();
}

Millis assumedLength(const Field& status, const Field& job, const JobRules& rules) {
    const auto started = parseTimestamp(status["lastScheduleTime"].text());
    const auto ended = parseTimestamp(status["lastSuccessfulTime"].text());
    const std::int64_t waves =
        (rules.completions + rules.parallelism - 1) / std::max<std::int64_t>(rules.parallelism, 1);
    Millis whole = millisPerHour;
    for (std::size_t at = 1; at < rules.starts.size(); ++at)
        whole = std::min(whole, (rules.starts[at] - rules.starts[at - 1]) / 2);
    if (started && ended && *ended > *started)
        whole = (*ended - *started).count() * millisPerSecond;
    else if (rules.activeDeadline)
        whole = *rules.activeDeadline;
    const auto podDeadline = secondsField(job["template"]["spec"]["activeDeadlineSeconds"]);
    return std::max(podDeadline.value_or(whole / std::max<std::int64_t>(waves, 1)), millisPerSecond);
}

} // namespace

AutoscalerRules readAutoscalerRules(const AutoscalerSpec& autoscaler, Calendar& calendar) {
    const WrittenObject object(autoscaler.origin);
    AutoscalerRules rules{.origin = autoscaler.origin, .most = std::max<std::int64_t>(autoscaler.most, 1)};
    rules.least = std::clamp<std::int64_t>(autoscaler.least, 1, rules.most);
    if (autoscaler.origin.id.kind == "ScaledObject") {
        readKeda(object["spec"], calendar, rules);
    } else {
        readHpaMetric(object["spec"], rules);
        rules.behavior = readBehavior(object["spec"]["behavior"]);
    }
    return rules;
}

bool followsOnlyCron(const AutoscalerSpec& autoscaler) {
    const WrittenObject object(autoscaler.origin);
    const std::vector<Field> triggers = object["spec"]["triggers"].items();
    return !triggers.empty() &&
           std::ranges::all_of(triggers, [](const Field& one) { return one["type"].text() == "cron"; });
}

bool runsToCompletion(const Workload& workload) {
    return workload.origin.id.kind.ends_with("Job") || workload.origin.id.kind.ends_with("SparkApplication");
}

JobReading readJobRules(const Workload& workload, std::optional<Millis> runsFor, Calendar& calendar) {
    using Concurrency = JobRules::Concurrency;
    const WrittenObject object(workload.origin);
    const Field spec = object["spec"];
    const Field job = spec["jobTemplate"] ? spec["jobTemplate"]["spec"] : spec;
    JobReading reading{.scheduled = static_cast<bool>(spec["schedule"]), .lengthAssumed = !runsFor};
    JobRules& rules = reading.rules;
    rules.starts = reading.scheduled ? hitsOfJob(workload, spec, calendar) : std::vector<Millis>{0};
    rules.parallelism = workload.replicas;
    rules.completions =
        std::max(job["completions"].integer().value_or(0) - object["status"]["succeeded"].integer().value_or(0),
                 rules.parallelism);
    rules.backoffLimit = job["backoffLimit"].integer().value_or(rules.backoffLimit);
    rules.ignoresDisruption = ignoresDisruption(job["podFailurePolicy"]);
    rules.activeDeadline = secondsField(job["activeDeadlineSeconds"]);
    const std::string concurrency = spec["concurrencyPolicy"].text();
    rules.concurrency = concurrency == "Forbid"    ? Concurrency::Forbid
                        : concurrency == "Replace" ? Concurrency::Replace
                                                   : Concurrency::Allow;
    rules.startingDeadline = secondsField(spec["startingDeadlineSeconds"]);
    rules.runsFor = runsFor ? *runsFor : assumedLength(object["status"], job, rules);
    return reading;
}

} // namespace cutlist
