#include "remote/cluster/dry_run.h"

#include "core/text.h"
#include "core/wording.h"
#include "formats/export/objects.h"
#include "remote/cluster/client.h"

#include <fmt/core.h>

namespace cutlist {
namespace {

using Action = ObjectChange::Action;
using ErrorKind = RemoteError::Kind;

/// A cause reads: conflict with "kubectl-client-side-apply" using karpenter.sh/v1
std::vector<OwnedField> conflictsOf(const ApiError& error) {
    std::vector<OwnedField> conflicts;
    for (const Value& cause : error.causes()) {
        if (cause["reason"].text() != "FieldManagerConflict")
            continue;
        const std::string& field = cause["field"].text();
        const std::vector<std::string> parts = split(cause["message"].text(), '"');
        conflicts.push_back({field.substr(field.starts_with('.') ? 1 : 0), parts.size() > 2 ? parts[1] : parts[0]});
    }
    return conflicts;
}

void tryOne(ClusterClient& client, ObjectChange& change, const Control& control) {
    change.sent = takesGpuTerms(change.wanted) ? termsToSend(change.wanted, change.live) : change.wanted;
    try {
        change.result = client.apply(change.path, change.sent, {.dryRun = true}, control);
    } catch (const ApiError& error) {
        if (change.conflicts = conflictsOf(error); change.conflicts.empty())
            throw;
        change.forced = true;
        change.result = client.apply(change.path, change.sent, {.dryRun = true, .force = true}, control);
    }
    if (change.live.isNull()) {
        change.action = Action::Create;
        return;
    }
    change.fields = changedFields(managedPart(change.live), managedPart(change.result));
    change.action = change.fields.empty() ? Action::Unchanged : Action::Update;
    if (change.action == Action::Unchanged)
        change.conflicts.clear();
    change.staying = stayingFields(change.wanted, change.result);
    change.deployer = deployerOf(change.live);
}

void addFindings(const ObjectChange& change, Findings& findings) {
    const std::string object = sayObject(change.id);
    if (change.action == Action::Update && !change.deployer.empty())
        findings.push_back({Severity::Warning, "deployed-by-tool",
                            fmt::format("{} belongs to {}, which may undo this change and so replace nodes twice",
                                        object, change.deployer),
                            "export the project, and commit that instead"});
    if (!change.live["metadata"]["deletionTimestamp"].isNull())
        findings.push_back({Severity::Warning, "being-deleted", object + " is being deleted, and will go all the same",
                            "apply again once it has gone"});
    for (const OwnedField& field : change.staying)
        findings.push_back({Severity::Warning, "field-stays",
                            fmt::format("{} of {} is left out here, but will stay, because {} owns it", field.field,
                                        object, field.manager),
                            "remove it with that tool or with kubectl edit, or add it to the project"});
}

} // namespace

std::string apiPathOf(const Value& object, const ObjectId& id) {
    const auto resource = findResource(object["apiVersion"].text(), id.kind);
    if (!resource || id.name.empty() || !(isKarpenterObject(object) || takesGpuTerms(object)))
        throw InputError({}, fmt::format("{} of {} cannot be applied", sayObject(id), object["apiVersion"].text()),
                         "check its apiVersion and name");
    return resource->path(id);
}

void dryRun(ClusterClient& client, Preview& preview, const Control& control) {
    std::vector<std::string> rejections;
    std::int64_t done = 0;
    for (ObjectChange& change : preview.objects) {
        control.report("Dry run", done++, std::ssize(preview.objects));
        try {
            tryOne(client, change, control);
            addFindings(change, preview.findings);
        } catch (const ApiError& error) {
            if (error.kind() != ErrorKind::Rejected && error.kind() != ErrorKind::NotFound)
                throw;
            rejections.push_back(sayObject(change.id) + ": " + error.message());
        }
    }
    if (!rejections.empty())
        throw RemoteError(ErrorKind::Rejected,
                          fmt::format("{} failed the dry run, so nothing was written. {}",
                                      sayCount(std::ssize(rejections), "object"), join(rejections, ". ")));
}

Value withPreconditions(Value wanted, const Value& live) {
    // A stale version is ignored when apply creates, and refused when it would update: so "1" means "create only".
    wanted.ensure({"metadata", "resourceVersion"}) = live.isNull() ? Value("1") : live["metadata"]["resourceVersion"];
    // For that same reason, only the uid keeps a deleted object from being made again.
    if (!live.isNull())
        wanted.ensure({"metadata", "uid"}) = live["metadata"]["uid"];
    return wanted;
}

} // namespace cutlist
