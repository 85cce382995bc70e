#include "formats/karpenter/buffers.h"

#include "core/among.h"
#include "core/wording.h"
#include "formats/karpenter/feature_gates.h"
#include "formats/reading/pod_specs.h"
#include "model/karpenter_version.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

namespace cutlist {
namespace {

/// They join every trial of consolidation.
constexpr std::int64_t mostSparePods = 20'000;

class BufferReader {
public:
    BufferReader(const Object& object, Reading& reading)
        : m_object(object), m_spec(object["spec"]), m_reading(reading), m_project(reading.project) {}

    std::optional<CapacityBuffer> read() {
        CapacityBuffer buffer{m_object.name(), m_object.origin,
                              m_spec["podTemplateRef"] ? fromPodTemplate() : fromWorkload()};
        if (!buffer.spec)
            return std::nullopt;
        const std::int64_t replicas = m_workload ? m_workload->replicas : 0;
        std::string atPeak;
        buffer.pods = countFor(*buffer.spec, replicas, buffer.basis);
        buffer.podsAtPeak =
            countFor(*buffer.spec, std::max(replicas, m_workload ? m_workload->peakReplicas.value_or(0) : 0), atPeak);
        return buffer;
    }

private:
    PodSpecPtr fromPodTemplate() {
        const std::string name = m_object.origin.id.ns + "/" + m_spec["podTemplateRef"]["name"].text();
        const auto& podTemplates = m_reading.state<BufferObjects>().podTemplates;
        const auto found = podTemplates.find(name);
        return found == podTemplates.end() ? missing("PodTemplate " + name)
                                           : sparePod(found->second["template"].required());
    }

    // apps.ResolveScalableRef
    PodSpecPtr fromWorkload() {
        const Field reference = m_spec["scalableRef"];
        const ObjectId id{reference["kind"].text(), m_object.origin.id.ns, reference["name"].text()};
        if (!isAmong(id.kind, {"Deployment", "StatefulSet", "ReplicaSet"})) {
            (reference ? reference : m_spec)
                .warn(
                    "buffer-unresolved",
                    fmt::format("CapacityBuffer {} names no PodTemplate, Deployment, StatefulSet or ReplicaSet, so it "
                                "keeps no room",
                                m_object.name()),
                    "name one of those under podTemplateRef or scalableRef");
            return nullptr;
        }
        const auto found =
            std::ranges::find(m_project.workloads, id, [](const Workload& each) { return each.origin.id; });
        if (found == m_project.workloads.end() || !found->origin.written)
            return missing(fmt::format("{} {}/{}", id.kind, id.ns, id.name));
        m_workload = &*found;
        Findings repeated;
        const Field workload(*found->origin.written, found->origin.location.file, repeated);
        return followingGpuList(sparePod(workload["spec"]["template"]));
    }

    /// A GPU list changes its workload's template, and so the buffer's pods.
    PodSpecPtr followingGpuList(PodSpecPtr spare) const {
        const PodSpec& own = *m_workload->sets.front().spec;
        if (m_project.gpuPreferences.empty() ||
            (own.requiredTerms == spare->requiredTerms && own.nodeSelector == spare->nodeSelector))
            return spare;
        auto changed = std::make_shared<PodSpec>(*spare);
        std::tie(changed->nodeSelector, changed->requiredTerms, changed->preferredTerms, changed->tolerations) =
            std::tie(own.nodeSelector, own.requiredTerms, own.preferredTerms, own.tolerations);
        return changed;
    }

    // BuildVirtualPods. They are never created, so no default, webhook or volume applies to them.
    PodSpecPtr sparePod(const Field& podTemplate) {
        PodTemplate pod = readPodTemplate(podTemplate, m_object.origin.id.ns, PodSource::Buffer);
        pod.admitted = true;
        pod.claims.clear();
        pod.sharedClaims.clear();
        pod.claimTemplates.clear();
        if (!m_project.scenario.karpenter.rules.bufferPodsHaveLabels)
            pod.spec.labels.clear();
        const auto onlyLimited = [](const Container& container) {
            return std::ranges::any_of(container.limits,
                                       [&](const auto& limit) { return !container.requests.contains(limit.first); });
        };
        if (std::ranges::any_of(pod.containers, onlyLimited))
            m_spec.warn("buffer-ignores-limits",
                        fmt::format("the pods of CapacityBuffer {} have a limit with no request, for which Karpenter "
                                    "keeps no room",
                                    m_object.name()),
                        "state each limit of the template under requests too");
        return m_reading.state<PodSpecs>().add(std::move(pod), m_object.origin.location);
    }

    PodSpecPtr missing(const std::string& what) {
        m_reading.leaveUnread(m_object, fmt::format("its {} is not in the input, so its room is not planned", what),
                              "add that to the input, or check its name and namespace");
        return nullptr;
    }

    // computeReplicas
    std::int64_t countFor(const PodSpec& pod, std::int64_t replicas, std::string& basis) const {
        std::optional<std::int64_t> count = m_spec["replicas"].count();
        basis = "its replicas";
        if (const auto percentage = m_spec["percentage"].integer(); percentage && replicas > 0) {
            if (const std::int64_t share = (replicas * *percentage + 99) / 100; !count || share > *count) {
                count = share;
                basis =
                    fmt::format("{}% of the {} of {}", *percentage, sayCount(replicas, "replica"), m_workload->name);
            }
        }
        for (const auto& [name, limit] : m_spec["limits"].resources()) {
            if (name != resource::pods && pod.requests[name] > 0 && (!count || limit / pod.requests[name] < *count)) {
                count = limit / pod.requests[name];
                basis = "its limit on " + name;
            }
        }
        return count.value_or(0);
    }

    const Object& m_object;
    Field m_spec;
    Reading& m_reading;
    Project& m_project;
    const Workload* m_workload = nullptr;
};

} // namespace

void addBuffers(Reading& reading) {
    Project& project = reading.project;
    const KarpenterSettings& settings = project.scenario.karpenter;
    std::int64_t total = 0;
    for (const auto& [name, object] : reading.state<BufferObjects>().buffers) {
        if (!settings.rules.capacityBuffers) {
            object.root.warn("newer-than-karpenter",
                             fmt::format("CapacityBuffer {} keeps no room, since Karpenter {} does not read it", name,
                                         project.scenario.install->version.text()),
                             "upgrade to 1.14, or run a Deployment of low priority in its place");
            continue;
        }
        if (!passesGate(project, object.origin, settings.capacityBufferGate, "CapacityBuffer"))
            continue;
        std::optional<CapacityBuffer> buffer = BufferReader(object, reading).read();
        if (!buffer || std::max(buffer->pods, buffer->podsAtPeak) == 0)
            continue;
        if ((total += std::min(std::max(buffer->pods, buffer->podsAtPeak), maxPods)) > mostSparePods)
            object["spec"].fail(fmt::format("with {}, CapacityBuffers keep room for more than {}", name,
                                            sayCount(mostSparePods, "pod")),
                                "lower their replicas, percentage or limits");
        project.buffers.push_back(std::move(*buffer));
    }
}

} // namespace cutlist
