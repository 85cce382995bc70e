#include "core/text.h"
#include "formats/kinds/table.h"
#include "formats/reading/pod_record.h"
#include "formats/reading/workloads.h"

#include <chrono>

namespace cutlist {
namespace {

/// Unix seconds of "2026-08-09T12:00:00Z"; 0 for anything else.
std::int64_t parseTime(std::string_view text) {
    if (text.size() < 19)
        return 0;
    const auto part = [&](std::size_t at, std::size_t length) {
        return static_cast<int>(parseInteger(text.substr(at, length)).value_or(0));
    };
    const auto date = std::chrono::year(part(0, 4)) / part(5, 2) / part(8, 2);
    if (!date.ok())
        return 0;
    const std::int64_t days = std::chrono::sys_days(date).time_since_epoch().count();
    return ((days * 24 + part(11, 2)) * 60 + part(14, 2)) * 60 + part(17, 2);
}

} // namespace

PodRecord condensePod(const Field& root, const ObjectId& id, const ObjectId& owner) {
    const Field metadata = root["metadata"];
    const std::string phase = root["status"]["phase"].text();
    if (phase == "Succeeded" || phase == "Failed" || metadata["deletionTimestamp"])
        return {};
    PodRecord record{.nodeName = root["spec"]["nodeName"].text(),
                     .created = parseTime(metadata["creationTimestamp"].text()),
                     .daemon = owner.kind == "DaemonSet" || owner.kind == "Node" ||
                               metadata["annotations"]["kubernetes.io/config.mirror"]};
    PodTemplate pod = readPodTemplate(root, id.ns, record.daemon ? PodSource::DaemonPod : PodSource::Pod);
    pod.admitted = !phase.empty() || record.created > 0;
    record.pod = std::make_shared<const PodTemplate>(std::move(pod));
    return record;
}

// A whole Pod is condensed as it is parsed, and never comes here.
void readPod(const Object& object, Reading&) {
    wholeTemplate(object, {});
}

} // namespace cutlist
