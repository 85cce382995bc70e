#include "remote/cluster/apply.h"

#include "core/text.h"
#include "core/timestamp.h"
#include "formats/export/objects.h"
#include "remote/cluster/client.h"
#include "remote/cluster/dry_run.h"

#include <fmt/core.h>

#include <utility>

namespace cutlist {
namespace {

using Action = ObjectChange::Action;
using ErrorKind = RemoteError::Kind;
using Outcome = AppliedObject::Outcome;

constexpr int maxAttempts = 4;

/// Keeps the rollback record in step with the writes, so that it is right wherever they stop.
class Journal {
public:
    Journal(const ClusterAccess& access, const ApplyOptions& options)
        : m_path(rollbackRecordPath(options.recordFolder, access)), m_server(access.server),
          m_record(loadRollbackRecord(m_path)), m_beforeLastNote(m_record) {}

    void note(const ObjectChange& change) {
        m_beforeLastNote = m_record;
        if (m_record.finished)
            m_record = {m_server, writeTimestamp(secondsNow()), false};
        const std::string& uid = change.live["metadata"]["uid"].text();
        std::erase_if(m_record.objects, [&](const RollbackRecord::Object& object) {
            return object.id == change.id && !object.previous.isNull() && object.uid != uid;
        });
        auto noted = std::ranges::find(m_record.objects, change.id, &RollbackRecord::Object::id);
        if (noted == m_record.objects.end())
            noted = m_record.objects.insert(noted, {change.id, uid, managedPart(change.live), change.formerOwners});
        if (takesGpuTerms(change.result))
            noted->written = managedPart(change.result);
        saveRollbackRecord(m_path, m_record);
    }

    /// The write was refused, so an earlier apply's record must not be lost to it.
    void takeBackNote() { saveRollbackRecord(m_path, m_record = m_beforeLastNote); }

    void finish() {
        if (!std::exchange(m_record.finished, true))
            saveRollbackRecord(m_path, m_record);
    }

private:
    std::string m_path;
    std::string m_server;
    RollbackRecord m_record;
    RollbackRecord m_beforeLastNote;
};

void refuseConflicts(const Preview& preview) {
    std::vector<std::string> fields;
    for (const ObjectChange& change : preview.objects)
        for (const OwnedField& conflict : change.conflicts)
            fields.push_back(fmt::format("{} owns {} of {}", conflict.manager, conflict.field, sayObject(change.id)));
    if (!fields.empty())
        throw RemoteError(ErrorKind::Conflict, "nothing was written, because of a conflict: " + join(fields, ", "),
                          "change it with that tool, or take the fields over (on the command line, --force-conflicts)");
}

std::vector<Condition> conditionsOf(const Value& object, const ClusterClient& client) {
    const auto generation = parseInteger(object["metadata"]["generation"].text());
    std::vector<Condition> conditions;
    for (const Value& each : object["status"]["conditions"].items()) {
        const auto observed = parseInteger(each["observedGeneration"].text());
        conditions.push_back({each["type"].text(), each["status"].text(), each["reason"].text(),
                              client.quotable(each["message"].text()), observed && observed < generation});
    }
    return conditions;
}

class Applier {
public:
    Applier(ClusterClient& client, const Preview& preview, const ApplyOptions& options, const Control& control)
        : m_client(client), m_preview(preview), m_options(options), m_control(control),
          m_journal(client.access(), options) {
        for (const ObjectChange& change : preview.objects)
            m_result.objects.push_back(
                {change.id, change.action == Action::Unchanged ? Outcome::Unchanged : Outcome::NotAttempted});
    }

    ApplyResult run() {
        for (const ObjectChange& change : m_preview.objects)
            currentState(change);
        try {
            for (std::size_t index = 0; index < m_preview.objects.size(); ++index)
                if (m_preview.objects[index].action != Action::Unchanged)
                    write(m_preview.objects[index], m_result.objects[index].outcome);
            m_journal.finish();
        } catch (const std::exception& error) {
            if (m_sent == 0)
                throw;
            m_result.failure = error.what();
            return std::move(m_result);
        }
        try {
            readBack();
        } catch (const std::exception& error) {
            m_result.findings.push_back({Severity::Warning, "not-read-back",
                                         std::string("all was written, but not read back: ") + error.what()});
        }
        return std::move(m_result);
    }

private:
    /// Karpenter rewrites a pool's status all the time, so a new resourceVersion alone is no change.
    Value currentState(const ObjectChange& change) {
        m_control.report("Checking " + sayObject(change.id), 0, 0);
        Value live = m_client.get(change.path, m_control);
        if (live["metadata"]["uid"] != change.live["metadata"]["uid"] || managedPart(live) != managedPart(change.live))
            throw RemoteError(ErrorKind::Conflict,
                              sayObject(change.id) + " has changed in the cluster since the preview", "preview again");
        return live;
    }

    void write(const ObjectChange& change, Outcome& outcome) {
        const bool recording = m_preview.rollsBackTo.empty();
        for (int attempt = 1;; ++attempt) {
            const Value body = withPreconditions(change.sent, currentState(change));
            m_control.report("Applying " + sayObject(change.id), 0, 0);
            if (recording)
                m_journal.note(change);
            outcome = Outcome::Unknown;
            ++m_sent;
            try {
                m_client.apply(change.path, body, {.dryRun = false, .force = change.forced}, m_control);
                outcome = change.action == Action::Create ? Outcome::Created : Outcome::Updated;
                break;
            } catch (const ApiError& error) {
                if (error.status() >= 500) // A time-out at the server or a proxy: the write may still land.
                    throw;
                outcome = Outcome::Failed;
                if (recording)
                    m_journal.takeBackNote();
                if (error.kind() != ErrorKind::Conflict || !error.causes().empty() || attempt == maxAttempts)
                    throw;
            }
        }
        if (takesGpuTerms(change.wanted))
            release(change, recording ? Release::Devices : Release::AllTerms);
    }

    /// It belongs to the write before it, so a stop does not reach it.
    void release(const ObjectChange& change, Release what) {
        for (int attempt = 1;; ++attempt) {
            try {
                const Value live = m_client.get(change.path, {});
                if (const Value entries = releasedFields(live, change.formerOwners, what); !entries.isNull())
                    m_client.setManagedFields(change.path, live, entries, {});
                return;
            } catch (const RemoteError& error) {
                if (error.kind() == ErrorKind::Conflict && attempt < maxAttempts) // Its controller wrote a status.
                    continue;
                m_result.findings.push_back(
                    {Severity::Warning, "fields-not-released",
                     fmt::format(
                         "{} was written, but its deployer cannot remove the fields that Cutlist still owns: {}",
                         sayObject(change.id), error.message()),
                     "take the manager cutlist out of its metadata.managedFields"});
                return;
            }
        }
    }

    void readBack() {
        constexpr std::chrono::milliseconds interval(500);
        for (std::chrono::milliseconds waited{};; waited += interval) {
            m_control.report("Reading back", 0, 0);
            bool settled = true;
            for (std::size_t index = 0; index < m_preview.objects.size(); ++index) {
                const ObjectChange& change = m_preview.objects[index];
                const auto& conditions = m_result.objects[index].conditions.emplace(
                    conditionsOf(m_client.get(change.path, m_control), m_client));
                if (change.action != Action::Unchanged && isKarpenterObject(change.wanted))
                    settled = settled && std::ranges::any_of(conditions, [](const Condition& condition) {
                                  return condition.type == "Ready" && condition.status != "Unknown" && !condition.stale;
                              });
            }
            if (settled || waited >= m_options.wait)
                return;
            m_client.pause(interval, m_control);
        }
    }

    ClusterClient& m_client;
    const Preview& m_preview;
    const ApplyOptions& m_options;
    const Control& m_control;
    Journal m_journal;
    ApplyResult m_result;
    int m_sent = 0;
};

} // namespace

ApplyResult applyPreview(ClusterClient& client, const Preview& preview, const ApplyOptions& options,
                         const Control& control) {
    if (preview.server != client.access().server)
        throw InputError({}, "the preview is of another cluster", "preview again");
    if (const Finding* blocker = preview.blocker())
        throw InputError(blocker->location, "nothing was written: " + blocker->message, blocker->remedy);
    if (!options.forceConflicts)
        refuseConflicts(preview);
    return Applier(client, preview, options, control).run();
}

} // namespace cutlist
