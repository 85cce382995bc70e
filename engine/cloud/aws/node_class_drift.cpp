#include "cloud/aws/node_class_drift.h"

#include <algorithm>

namespace cutlist::aws {
namespace {

using Pins = std::vector<std::string>;

/// Whether the class had resolved to the version of an alias such as al2023@v20250101, which an image's name has.
bool ranVersion(const NodeClass& nodeClass, const std::string& alias) {
    const std::size_t at = alias.find('@');
    if (at == std::string::npos || !nodeClass.origin.written)
        return false;
    return std::ranges::any_of((*nodeClass.origin.written)["status"]["amis"].items(), [&](const Value& image) {
        return image["name"].text().find(alias.substr(at + 1)) != std::string::npos;
    });
}

/// Whether the names in `status.amis` have versions, as those of AWS's images do.
bool namesVersions(const NodeClass& nodeClass) {
    return nodeClass.origin.written &&
           std::ranges::any_of((*nodeClass.origin.written)["status"]["amis"].items(),
                               [](const Value& image) { return image["name"].text().find("-v") != std::string::npos; });
}

/// The ids under `status.amis`, `status.subnets` or `status.securityGroups`, sorted.
Pins resolved(const NodeClass& nodeClass, std::string_view list) {
    Pins ids;
    if (nodeClass.origin.written)
        for (const Value& item : (*nodeClass.origin.written)["status"][list].items())
            ids.push_back(item["id"].text());
    std::ranges::sort(ids);
    return ids;
}

/// The provider's isAMIDrifted, isSubnetDrifted and areSecurityGroupsDrifted. A node has one image and one subnet, so
/// they drift every node only when none of the old ones is left; it has all the security groups.
bool selectsOthers(const std::string& field, const NodeClass& before, const Pins& wanted) {
    const bool groups = field == "securityGroupSelectorTerms";
    const auto stated = before.pinned.find(field);
    Pins had = stated == before.pinned.end() ? Pins() : stated->second;
    if (had == wanted || ranVersion(before, wanted.front()))
        return false;
    if (wanted.front().find('@') == std::string::npos)
        if (Pins ids = resolved(before, groups                        ? "securityGroups"
                                        : field == "amiSelectorTerms" ? "amis"
                                                                      : "subnets");
            !ids.empty())
            had = std::move(ids);
    return !had.empty() && (groups ? had != wanted : std::ranges::find_first_of(had, wanted) == had.end());
}

} // namespace

std::string driftedField(const NodeClass& before, const NodeClass& after) {
    // A class that was only assumed says nothing about the real one.
    if (before.origin.id.kind.empty() || after.origin.id.kind.empty())
        return {};
    if (before.amiFamily != after.amiFamily)
        return "amiFamily";
    for (const Labels* digests : {&before.driftDigests, &after.driftDigests})
        for (const auto& [field, digest] : *digests)
            if (valueOf(before.driftDigests, field) != valueOf(after.driftDigests, field))
                return field;
    for (const auto& [field, wanted] : after.pinned)
        if (selectsOthers(field, before, wanted))
            return field;
    return {};
}

std::string fieldAheadOfStatus(const NodeClass& nodeClass) {
    const NodeClass statusAlone{.origin = nodeClass.origin};
    for (const auto& [field, wanted] : nodeClass.pinned) {
        const std::string& first = wanted.front();
        const bool isOutdated = first.find("@v") == std::string::npos
                                    ? selectsOthers(field, statusAlone, wanted)
                                    : namesVersions(nodeClass) && !ranVersion(nodeClass, first);
        if (isOutdated)
            return field;
    }
    return {};
}

} // namespace cutlist::aws
