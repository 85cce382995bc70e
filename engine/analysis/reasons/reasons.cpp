#include "analysis/reasons/reasons.h"

#include "analysis/checks/node_class_checks.h"
#include "analysis/cost/fill.h"
#include "analysis/reasons/device_reasons.h"
#include "analysis/reasons/holds.h"
#include "analysis/whatif/replay.h"
#include "core/text.h"
#include "core/wording.h"
#include "model/device_handling.h"
#include "model/requirement_set.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace cutlist {
namespace {

using Reason = Refusal::Reason;
using whatif::requiredBy;

struct ReasonWords {
    Reason reason;
    std::string_view code;
    std::string_view brief;
};

/// From the farthest miss to the nearest.
constexpr std::array reasonWords{
    ReasonWords{Reason::StaticPool, "static-pool", "static pool"},
    ReasonWords{Reason::Taint, "taint", "taint"},
    ReasonWords{Reason::Requirement, "requirement", "not allowed"},
    ReasonWords{Reason::EmptyPool, "empty-pool", "empty pool"},
    ReasonWords{Reason::NoType, "no-type", "no such type"},
    ReasonWords{Reason::Devices, "devices", "no such devices"},
    ReasonWords{Reason::Volume, "volume", "volume's zone"},
    ReasonWords{Reason::HostPort, "host-port", "host port taken"},
    ReasonWords{Reason::NoRoom, "no-room", "too large"},
    ReasonWords{Reason::UnforeseenDevices, "devices-unknown", "devices unknown"},
    ReasonWords{Reason::SharedDevices, "shared-device-claim", "shared claim"},
    ReasonWords{Reason::AttachLimit, "attach-limit", "too many volumes"},
    ReasonWords{Reason::OverlookedDaemon, "overlooked-daemon", "overlooked DaemonSet"},
    ReasonWords{Reason::NodeLimit, "node-limit", "node limit"},
    ReasonWords{Reason::Affinity, "pod-affinity", "pod affinity"},
    ReasonWords{Reason::AntiAffinity, "pod-anti-affinity", "pod anti-affinity"},
    ReasonWords{Reason::Spread, "spread", "topology spread"},
    ReasonWords{Reason::MinValues, "min-values", "minValues"},
    ReasonWords{Reason::SoldOut, "sold-out", "sold out"},
    ReasonWords{Reason::Reservation, "reservation", "reservation used up"},
    ReasonWords{Reason::Quota, "quota", "vCPU quota"},
    ReasonWords{Reason::Limit, "limit", "pool limit"},
};

const ReasonWords& wordsOf(Reason reason) {
    return *std::ranges::find(reasonWords, reason, &ReasonWords::reason);
}

/// "needs …" of one label, or "prefers …" when it requires nothing of it. Empty when it does neither.
std::string sayWanted(const Refusal& refusal, const PodSpec& pod) {
    if (const std::string needed = sayRequirements(requiredBy(pod, refusal.term), refusal.key); !needed.empty())
        return "needs " + needed;
    for (const PreferredTerm& preferred : pod.preferredTerms)
        if (const std::string wished = sayRequirements(preferred.term, refusal.key); !wished.empty())
            return "prefers " + wished;
    return {};
}

std::string sayRequirementClash(const Refusal& refusal, const NodePool& pool, const PodSpec& pod) {
    const std::string wanted = sayWanted(refusal, pod);
    if (wanted.empty())
        return fmt::format("the pool's {} does not suit the pod", sayLabel(refusal.key));
    const std::string offered = sayRequirements(pool.allRequirements(), refusal.key);
    if (RequirementSet(requiredBy(pod, refusal.term)).get(refusal.key).isEmpty() && wanted.find(" and ") != wanted.npos)
        return fmt::format("{}, which no node can be at once", wanted);
    if (offered.empty())
        return fmt::format("{}; the pool does not set that label, and Karpenter cannot know of labels that a "
                           "node gets after it boots",
                           wanted);
    return fmt::format("{}; the pool has {}", wanted, offered);
}

std::string sayVolumeClash(const Refusal& refusal, const NodePool& pool, const PodSpec& pod) {
    std::vector<std::string> places;
    for (const std::vector<Term>& alternatives : pod.volumeTerms)
        for (const Term& term : alternatives)
            if (std::string place = sayRequirements(term, refusal.key); !place.empty())
                places.push_back(std::move(place));
    Term allowed = requiredBy(pod, refusal.term);
    const Term own = pool.allRequirements();
    allowed.insert(allowed.end(), own.begin(), own.end());
    const std::string rest = sayRequirements(allowed, refusal.key);
    return fmt::format("its volumes need {}; {}", join(places, ", "),
                       rest.empty() ? "no node of the pool can be there" : "pod and pool allow only " + rest);
}

std::string sayNoRoom(const Refusal& refusal, const Project& project, const PodSpec& pod) {
    const std::string& name = refusal.key;
    const std::int64_t own = pod.requests[name];
    const std::int64_t daemons = refusal.wanted - own;
    if (name == resource::pods && daemons > 0 && refusal.left == 1)
        return "DaemonSets take the only pod slot";
    if (name == resource::pods && daemons > 0)
        return fmt::format("DaemonSets take all {}", sayCount(std::max<std::int64_t>(refusal.left, 0), "pod slot"));
    if (own == 0)
        return fmt::format("DaemonSets need {}; the largest type has {}", sayAmount(name, daemons),
                           sayAmount(name, refusal.left));

    std::string needs = "needs " + sayAmountOf(name, own);
    if (daemons > 0)
        needs += fmt::format(", and DaemonSets {}", sayAmount(name, daemons));
    std::vector<std::string> devices;
    for (const auto& [other, amount] : pod.requests)
        if (other != name && amount > 0 && isAccelerator(other) && (refusal.left <= 0 || !isAccelerator(name)))
            devices.push_back(sayAmount(other, amount));
    const bool narrowed = !requiredBy(pod, refusal.term).empty();
    const std::string such = !devices.empty() ? " with " + join(devices, " and ")
                             : deviceHandlingOf(pod, project.scenario) == DeviceHandling::Allocated
                                 ? " with its claimed devices"
                             : narrowed ? " that it allows"
                                        : "";
    if (refusal.left <= 0 && name == resource::xilinx && !project.scenario.karpenter.xilinx)
        return needs +
               ", which stock Karpenter does not know; for a build that does, set karpenter.xilinx in the Scenario";
    if (refusal.left <= 0)
        return fmt::format("{}; this pool has no type{} that offers any", needs, such);
    return fmt::format("{}; this pool's largest type{} has {}", needs, such, sayAmount(name, refusal.left));
}

std::string sayLimit(const Refusal& refusal, const NodePool& pool) {
    const std::int64_t limit = pool.limits[refusal.key];
    const auto say = [&](std::int64_t amount) { return sayAmount(refusal.key, amount); };
    if (refusal.left >= limit)
        return fmt::format("the {} limit is {}, and the smallest fit has {}", sayResource(refusal.key), say(limit),
                           say(refusal.wanted));
    return fmt::format("the {} limit is {}, with {} used, and the smallest fit has {}", sayResource(refusal.key),
                       say(limit), say(limit - refusal.left), say(refusal.wanted));
}

std::string saySoldOut(const Refusal& refusal, const Project& project, const PodSpec& pod) {
    const char* state = project.scenario.unavailable.empty() ? "not on offer" : "sold out";
    if (!refusal.domain.empty())
        return fmt::format("topology sends it to {} {}, where {}", sayLabel(refusal.key), refusal.domain,
                           project.scenario.unavailable.empty() ? "no type that fits is on offer"
                                                                : "every type that fits is sold out");
    std::vector<std::string> asked;
    for (const Requirement& requirement : requiredBy(pod, refusal.term))
        asked.push_back(sayRequirement(requirement));
    return fmt::format("every type that fits{} is {}", asked.empty() ? "" : " and has " + join(asked, " and "), state);
}

std::string sayAffinity(const Refusal& refusal, const PodSpec& pod) {
    std::vector<std::string> partners;
    for (const PodAffinityTerm& term : pod.affinity)
        if (term.key == refusal.key && term.weight == 0)
            for (const Requirement& requirement : term.selector.requirements)
                partners.push_back(sayRequirement(requirement));
    const std::string partner = partners.empty() ? "another pod" : "a pod with " + join(partners, ", ");
    if (refusal.key == label::hostname)
        return fmt::format("must share a node with {}; a new node has none, and no other can take it", partner);
    return fmt::format("must share a {0} with {1}, and no {0} of this pool has one", sayLabel(refusal.key), partner);
}

std::string sayRefusal(const Refusal& refusal, const Project& project, const PodSpec& pod) {
    const NodePool& pool = project.pools.at(refusal.pool);
    switch (refusal.reason) {
    case Reason::StaticPool:
        return fmt::format("the pool is static, with {}", sayCount(pool.replicas.value_or(0), "node"));
    case Reason::EmptyPool:
        return "no instance type meets the pool's own requirements";
    case Reason::NodeLimit:
        return fmt::format("the limit of {} is reached", sayCount(pool.nodeLimit.value_or(0), "node"));
    case Reason::Limit:
        return sayLimit(refusal, pool);
    case Reason::Taint:
        return fmt::format("does not tolerate the taint {}", refusal.key);
    case Reason::HostPort:
        return fmt::format("a DaemonSet already takes host port {}", refusal.wanted);
    case Reason::Requirement:
        return sayRequirementClash(refusal, pool, pod);
    case Reason::Volume:
        return sayVolumeClash(refusal, pool, pod);
    case Reason::Spread:
        return fmt::format("its spread over {0} would pass maxSkew in every {0} of this pool", sayLabel(refusal.key));
    case Reason::Affinity:
        return sayAffinity(refusal, pod);
    case Reason::AntiAffinity:
        return fmt::format("every {} of this pool already has a pod that it must stay away from",
                           sayLabel(refusal.key));
    case Reason::NoType:
        if (const std::string wanted = sayWanted(refusal, pod); !wanted.empty())
            return fmt::format("{}; this pool has no such type", wanted);
        return fmt::format("no type of this pool has a {} that suits the pod", sayLabel(refusal.key));
    case Reason::NoRoom:
        return sayNoRoom(refusal, project, pod);
    case Reason::SoldOut:
        return saySoldOut(refusal, project, pod);
    case Reason::MinValues:
        return fmt::format("minValues asks for {} values of {}; the types that fit have {}", refusal.wanted,
                           sayLabel(refusal.key), refusal.left);
    case Reason::Reservation:
        return "other new nodes hold every reserved instance";
    case Reason::OverlookedDaemon:
        return fmt::format("needs {}; Karpenter overlooks a DaemonSet and picks {}, which has {} left",
                           sayAmountOf(refusal.key, refusal.wanted), refusal.domain,
                           sayAmount(refusal.key, refusal.left));
    case Reason::AttachLimit:
        return fmt::format("has {} of {}; the type that Karpenter picks can attach {}",
                           sayCount(refusal.wanted, "volume"), refusal.key, refusal.left);
    case Reason::Devices:
    case Reason::UnforeseenDevices:
    case Reason::SharedDevices:
        return sayDeviceRefusal(refusal, project);
    case Reason::Quota:
        break;
    }
    return fmt::format("the launch would pass the account's {} vCPU quota", refusal.key);
}

} // namespace

std::string_view codeOf(Reason reason) {
    return wordsOf(reason).code;
}

std::string_view sayBriefly(Reason reason) {
    return wordsOf(reason).brief;
}

std::string describe(const Refusal& refusal, const Project& project, const PodSpec& pod) {
    const std::string ofClass = sayClassPart(refusal, project, pod);
    return sayRefusal(refusal, project, pod) + (ofClass.empty() ? "" : "; " + ofClass);
}

const Refusal* nearestRefusal(const Refusals& refusals) {
    const auto nearness = [](const Refusal& refusal) {
        // A pool that has none of a resource was never meant for the pod.
        const bool lacksResource = refusal.reason == Reason::NoRoom && refusal.left <= 0;
        return lacksResource ? -1 : &wordsOf(refusal.reason) - reasonWords.data();
    };
    return refusals.empty() ? nullptr : &*std::ranges::max_element(refusals, {}, nearness);
}

std::string sayWhyPending(const Project& project, const PendingPods& pending) {
    if (pending.hold)
        return describe(*pending.hold);
    if (!pending.spec->ignoredBecause.empty())
        return "Karpenter ignores the pod: " + pending.spec->ignoredBecause;
    if (std::string devices = sayWhyClaimsWait(project, pending); !devices.empty())
        return devices;
    const Refusal* nearest = nearestRefusal(pending.refusals);
    if (!nearest)
        return project.pools.empty() ? "the input has no NodePool" : "no pool can open a node for it";

    const std::string& pool = project.pools.at(nearest->pool).name;
    const std::size_t terms = pending.spec->requiredTerms.size();
    const auto soldOut = std::ranges::count_if(pending.refusals, [&](const Refusal& refusal) {
        return refusal.pool == nearest->pool && refusal.reason == Reason::SoldOut && refusal.domain.empty();
    });
    if (terms > 1 && static_cast<std::size_t>(soldOut) == terms)
        return fmt::format("pool {}: all {} of its choices are sold out", pool, terms);
    return describeWithPool(*nearest, project, *pending.spec);
}

std::string describeWithPool(const Refusal& refusal, const Project& project, const PodSpec& pod) {
    const std::size_t terms = pod.requiredTerms.size();
    return fmt::format("pool {}{}: {}", project.pools.at(refusal.pool).name,
                       terms > 1 ? fmt::format(", choice {} of {}", refusal.term + 1, terms) : "",
                       describe(refusal, project, pod));
}

} // namespace cutlist
