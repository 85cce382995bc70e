#include "formats/reading/unknown_kinds.h"

#include "core/suggestion.h"
#include "core/text.h"
#include "formats/kinds/mapped_kinds.h"
#include "formats/reading/intake.h"
#include "formats/reading/unread.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace cutlist {
namespace {

/// A kind that has other objects applied, and does not own them.
struct Deployer {
    std::string_view group;
    std::string_view kind;
    std::string_view reason;
    std::string_view remedy;
};

constexpr std::string_view addRendered = "add the manifests that it deploys, and accept it with --allow-unread";
constexpr std::string_view giveRepository = "give the folder of its repository, or accept it with --allow-unread";
constexpr Deployer deployers[] = {
    {"helm.toolkit.fluxcd.io", "HelmRelease", "the chart of a HelmRelease is not rendered", giveRepository},
    {"helm.cattle.io", "HelmChart", "the chart of a HelmChart is not rendered", addRendered},
    {"kustomize.toolkit.fluxcd.io", "Kustomization", "the source of a Flux Kustomization is not followed",
     giveRepository},
    {"fluxcd.controlplane.io", "ResourceSet", "the resources of a Flux ResourceSet are not built", addRendered},
    {"argoproj.io", "Application", "the source of an Argo CD Application is not followed", giveRepository},
    {"argoproj.io", "ApplicationSet", "an Argo CD ApplicationSet is not expanded", giveRepository},
    {"kustomize.config.k8s.io", "Kustomization", "a kustomization is not built", "give its folder"}};

const Deployer* deployerOf(const ObjectId& id) {
    const auto* found = std::ranges::find_if(
        deployers, [&](const Deployer& deployer) { return deployer.group == id.group && deployer.kind == id.kind; });
    return found == std::end(deployers) ? nullptr : found;
}

Unread unreadOf(const Copy& copy) {
    const DigestedObject& object = copy.object;
    const ObjectId& id = object.id;
    Unread unread{
        .kind = id.kind, .name = id.name, .location = copy.location(), .ns = id.ns, .content = object.stamp.content};
    if (const Deployer* deployer = deployerOf(id)) {
        unread.reason = fmt::format("{}, so its pods are not planned", deployer->reason);
        unread.remedy = deployer->remedy;
        return unread;
    }
    unread.reason = fmt::format("the kind {}{} is not understood, so any pods that it runs are not planned", id.kind,
                                object.apiVersion.empty() ? "" : " of " + object.apiVersion);
    const std::string guess = guessMapping(*object.value);
    unread.remedy = guess.empty()
                        ? fmt::format("if it runs pods, add what it creates, or a Deployment like them, and "
                                      "accept it with --allow-unread; if it runs none, put `kinds: {{{}: []}}` "
                                      "in the Scenario's spec",
                                      mappingKeyOf(id))
                        : fmt::format("put `kinds: {{{}: {}}}` in the Scenario's spec, and check its paths; "
                                      "or accept it with --allow-unread",
                                      mappingKeyOf(id), guess);
    if (const auto near = nearest(id.kind, kindNames()); near && *near != id.kind && findKind(object.apiVersion, *near))
        unread.remedy = didYouMean(*near);
    else if (near == id.kind)
        unread.remedy = "check its apiVersion; " + unread.remedy;
    return unread;
}

/// Who owns whom among the unknown objects, and which of them own what was read.
class Owners {
public:
    Owners(const std::vector<Copy>& copies, const Intake& intake) {
        for (const Copy& copy : copies)
            m_byName[{copy.object.id.kind, copy.object.id.name}].push_back(&copy);
        std::set<std::pair<ObjectId, const std::string*>> owners;
        for (const auto& [id, entry] : intake.objects())
            if (m_byName.contains({entry.owner.kind, entry.owner.name}))
                owners.emplace(entry.owner, entry.file);
        for (const auto& [owner, file] : owners)
            markRunning(owner, *file);
    }

    std::vector<const Copy*> named(const ObjectId& reference) const {
        std::vector<const Copy*> found;
        if (const auto alike = m_byName.find({reference.kind, reference.name}); alike != m_byName.end())
            for (const Copy* copy : alike->second)
                if (const ObjectId& id = copy->object.id;
                    id.ns == reference.ns && (reference.group.empty() || id.group == reference.group))
                    found.push_back(copy);
        return found;
    }

    /// A manifest from another file may ask for more than the dump runs, unless it says what the dump's copy says.
    bool runsInInput(const DigestedObject& object) const {
        return std::ranges::any_of(named(object.id), [&](const Copy* copy) {
            return m_running.contains(copy) && copy->object.stamp.content == object.stamp.content;
        });
    }

private:
    void markRunning(const ObjectId& first, const std::string& file) {
        for (std::vector<ObjectId> waiting{first}; !waiting.empty();) {
            const ObjectId owner = std::move(waiting.back());
            waiting.pop_back();
            for (const Copy* copy : named(owner))
                if ((copy->object.stamp.live || *copy->file == file) && m_running.insert(copy).second)
                    waiting.push_back(copy->object.owner);
        }
    }

    std::map<std::pair<std::string, std::string>, std::vector<const Copy*>> m_byName;
    std::set<const Copy*> m_running;
};

} // namespace

std::map<ObjectId, std::vector<Copy>> sortOutUnknownObjects(const std::vector<Copy>& objects, Reading& reading) {
    if (objects.empty())
        return {};
    const Intake& intake = reading.state<Intake>();
    const Owners owners(objects, intake);
    const bool hasPods = std::ranges::any_of(intake.pods(), [](const auto* pod) { return pod->second.stamp.live; });
    std::set<std::pair<ObjectId, std::uint64_t>> listed;
    std::map<ObjectId, std::vector<Copy>> mapped;
    for (const Copy& copy : objects) {
        const DigestedObject& object = copy.object;
        const bool deploys = deployerOf(object.id) != nullptr;
        // The topmost owner stands for those below it.
        const bool isPart = intake.objects().contains(object.owner) ||
                            std::ranges::any_of(owners.named(object.owner),
                                                [](const Copy* owner) { return owner->object.owner.kind.empty(); });
        if (isPart || owners.runsInInput(object) || (deploys && object.stamp.live && hasPods) ||
            !listed.emplace(object.id, object.stamp.content).second)
            continue;
        if (!isMappedKind(object.id, reading))
            addUnread(reading.project, deploys ? "not-rendered" : "unknown-kind", unreadOf(copy));
        else if (std::vector<Copy>& copies = mapped[object.id]; copies.empty())
            for (const Copy* each : owners.named(object.id))
                copies.push_back(*each);
    }
    return mapped;
}

} // namespace cutlist
