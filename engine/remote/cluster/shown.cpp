#include "remote/cluster/shown.h"

#include "core/among.h"
#include "core/text.h"

#include <algorithm>
#include <cctype>

namespace cutlist {
namespace {

constexpr std::string_view shownFields[] = {
    "apiVersion", "kind", "metadata.name", "metadata.namespace",
    // NodePool
    "spec.weight", "spec.replicas", "spec.limits.*", "spec.disruption.consolidat*", "spec.disruption.budgets.*",
    "spec.template.metadata.labels.*", "spec.template.metadata.annotations.karpenter.sh/do-not-disrupt",
    "spec.template.spec.nodeClassRef.*", "spec.template.spec.requirements.*", "spec.template.spec.taints.*",
    "spec.template.spec.startupTaints.*", "spec.template.spec.expireAfter", "spec.template.spec.terminationGracePeriod",
    // EC2NodeClass
    "spec.role", "spec.instanceProfile", "spec.amiFamily", "spec.amiSelectorTerms.*", "spec.subnetSelectorTerms.*",
    "spec.securityGroupSelectorTerms.*", "spec.capacityReservationSelectorTerms.*", "spec.placementGroupSelector.*",
    "spec.associatePublicIPAddress", "spec.detailedMonitoring", "spec.instanceStorePolicy", "spec.ipPrefixCount",
    "spec.kubelet.*", "spec.metadataOptions.*", "spec.networkInterfaces.*", "spec.connectionTracking.*",
    "spec.cpuOptions.*", "spec.blockDeviceMappings.deviceName", "spec.blockDeviceMappings.rootVolume",
    "spec.blockDeviceMappings.ebs.volume*", "spec.blockDeviceMappings.ebs.iops",
    "spec.blockDeviceMappings.ebs.throughput", "spec.blockDeviceMappings.ebs.encrypted",
    "spec.blockDeviceMappings.ebs.deleteOnTermination", "spec.blockDeviceMappings.ebs.snapshotID",
    // Auto Mode's NodeClass
    "spec.ephemeralStorage.size", "spec.ephemeralStorage.iops", "spec.ephemeralStorage.throughput",
    "spec.podSubnetSelectorTerms.*", "spec.podSecurityGroupSelectorTerms.*", "spec.snatPolicy", "spec.networkPolicy",
    "spec.networkPolicyEventLogs",
    // A workload's GPU terms
    "spec.template.spec.affinity.nodeAffinity.*", "spec.template.spec.nodeSelector.*",
    "spec.template.spec.tolerations.*", "spec.template.spec.containers.name",
    "spec.template.spec.containers.resources.*"};

std::string under(const std::string& field, const std::string& key) {
    return field.empty() ? key : field + "." + key;
}

void hide(Value& value, const std::string& field) {
    if (value.isScalar() && !isShown(field))
        value = notShown;
    for (Value& item : value.items())
        hide(item, field);
    for (Value::Member& member : value.members())
        hide(member.value, under(field, member.key));
}

/// Visits each run of letters and digits that is long enough to tell anything.
template <typename Visit>
void forEachWord(std::string_view text, Visit visit) {
    constexpr std::size_t shortest = 4;
    const auto isLetter = [](unsigned char byte) { return byte > 127 || std::isalnum(byte) != 0; };
    for (std::size_t begin = 0; begin < text.size();) {
        std::size_t end = begin;
        while (end < text.size() && isLetter(static_cast<unsigned char>(text[end])))
            ++end;
        if (end - begin >= shortest)
            visit(text.substr(begin, end - begin));
        begin = end + 1;
    }
}

} // namespace

bool isShown(std::string_view field) {
    // A CronJob has a Job's fields further down.
    if (constexpr std::string_view job = "spec.jobTemplate."; field.starts_with(job))
        field.remove_prefix(job.size());
    return std::ranges::any_of(shownFields, [&](std::string_view pattern) { return globMatches(pattern, field); });
}

Value shownPart(Value value, const std::string& field) {
    hide(value, field);
    return value;
}

void QuoteFilter::learn(const Value& object) {
    if (object.find("metadata"))
        learn(object, {});
}

void QuoteFilter::learn(const Value& value, const std::string& field) {
    if (isAmong(field, {"status", "metadata.managedFields"}))
        return;
    if (value.isScalar()) {
        auto& words = isShown(field) ? m_shown : m_hidden;
        forEachWord(value.text(), [&](std::string_view word) { words.emplace(word); });
    }
    for (const Value& item : value.items())
        learn(item, field);
    for (const Value::Member& member : value.members()) {
        forEachWord(member.key, [&](std::string_view word) { m_shown.emplace(word); });
        learn(member.value, under(field, member.key));
    }
}

std::string QuoteFilter::filtered(std::string_view text) const {
    const auto isHidden = [&](std::string_view word) { return m_hidden.contains(word) && !m_shown.contains(word); };
    std::string result;
    std::size_t copied = 0;
    forEachWord(text, [&](std::string_view word) {
        const auto at = static_cast<std::size_t>(word.data() - text.data());
        // An escape, such as \n or \u003c, runs into the word that follows it.
        const std::size_t escape = at == 0 || text[at - 1] != '\\' ? 0 : word.front() == 'u' ? 5 : 1;
        if (!isHidden(word) && !isHidden(word.substr(std::min(escape, word.size()))))
            return;
        result.append(text.substr(copied, at - copied)).append("***");
        copied = at + word.size();
    });
    return result.append(text.substr(copied));
}

} // namespace cutlist
