#include "formats/reading/intake.h"

#include "core/text.h"
#include "core/wording.h"
#include "formats/limits.h"
#include "formats/reading/workloads.h"

#include <fmt/core.h>

#include <utility>

namespace cutlist {
namespace {

Finding unknownKind(const std::string& kind, const std::string& apiVersion, std::int64_t count, Location location) {
    std::string remedy = "if it runs pods, add what it creates, or a Deployment like them";
    if (const auto near = nearest(kind, kindNames()); near && *near != kind && findKind(apiVersion, *near))
        remedy = fmt::format("did you mean \"{}\"?", *near);
    else if (near == kind)
        remedy = "check its apiVersion; " + remedy;
    return {Severity::Warning, "unknown-kind",
            fmt::format("the kind {}{} is not understood, so any pods that it runs are not planned{}", kind,
                        apiVersion.empty() ? "" : " of " + apiVersion,
                        count > 1 ? " (" + sayCount(count, "object") + ")" : ""),
            std::move(remedy), std::move(location)};
}

/// Whether a dump has so many of its sort that their values must not outlast their reading.
bool isMany(const DigestedObject& object) {
    return !object.owner.kind.empty() || object.id.kind == "Node";
}

} // namespace

void Intake::take(Digest& digest, const std::string& path, int line, Reading& reading) {
    const std::string& file = *m_files.insert(path).first;
    const int lineShift = line - digest.line;
    for (Finding finding : digest.findings) {
        finding.location.line += lineShift;
        if (finding.code == "not-an-object" && ++m_strays > limit::strayDocuments)
            throw InputError(finding.location,
                             "more than " + sayCount(limit::strayDocuments, "document") + " have no kind",
                             "give Kubernetes manifests, not other data");
        reading.project.findings.push_back(std::move(finding));
    }
    for (DigestedObject& object : digest.objects)
        takeObject(object, file, lineShift, reading);
}

void Intake::takeObject(DigestedObject& digested, const std::string& file, int lineShift, Reading& reading) {
    Entry entry{digested.owner, &file, digested.line + lineShift, m_count++};
    if (static_cast<std::size_t>(m_count) > limit::objects)
        throw tooManyObjects(entry.location());
    Findings& findings = reading.project.findings;
    if (digested.pod) {
        PodRecord& record = *digested.pod;
        if (record.pod)
            entry.spec = reading.state<PodSpecs>().add(record.pod, entry.location());
        entry.nodeName = record.nodeName;
        entry.created = record.created;
        entry.daemon = record.daemon;
    }
    ObjectId id = digested.id;
    if (hasGeneratedName(id) && m_objects.contains(id))
        id.name += std::to_string(entry.order);

    if (digested.pod) {
        const std::size_t before = m_objects.size();
        auto& entered = enter(id, std::move(entry), findings);
        if (m_objects.size() > before)
            m_pods.push_back(&entered);
    } else if (digested.kind) {
        const Object object{Field(*digested.value, file, findings, lineShift),
                            {id, entry.location(), isMany(digested) ? nullptr : digested.value},
                            digested.apiVersion,
                            entry.order};
        if (read(digested, object, reading))
            enter(id, std::move(entry), findings);
    } else if (!isIrrelevantKind(digested.apiVersion, id.kind) && m_objects.try_emplace(id, std::move(entry)).second) {
        m_unknown.emplace_back(id, digested.apiVersion);
    }
}

bool Intake::read(const DigestedObject& digested, const Object& object, Reading& reading) {
    const std::size_t workloads = reading.project.workloads.size();
    try {
        if (object["$patch"])
            throw OnlyAPatch();
        if (object["kind"])
            object.root.suspectKeys({"apiVersion", "kind", "metadata", "spec", "status"});
        digested.kind->read(object, reading);
    } catch (const OnlyAPatch&) {
        object.root.warn("patch",
                         fmt::format("{} {} is not whole, so it is taken for a kustomize patch and adds nothing",
                                     object.origin.id.kind, object.name()),
                         "give the output of `kubectl kustomize`, or complete the object");
        return false;
    }
    // Its origin keeps its value alive.
    if (reading.project.workloads.size() > workloads && object.origin.written)
        m_kept.insert_or_assign(object.origin.id, object);
    return true;
}

Intake::Register::value_type& Intake::enter(const ObjectId& id, Entry entry, Findings& findings) {
    const auto [place, isNew] = m_objects.try_emplace(id);
    if (!isNew)
        findings.push_back({Severity::Warning, "duplicate-object",
                            fmt::format("{} {} is also at {}:{}, and only this last one counts", id.kind, id.name,
                                        *place->second.file, place->second.line),
                            "rename or remove one", entry.location()});
    place->second = std::move(entry);
    return *place;
}

void Intake::reportUnknownKinds(Reading& reading) {

    if (m_unknown.empty())
        return;
    // In a dump, what an unknown kind runs is there too.
    std::set<std::string> owningKinds;
    for (const auto& [id, entry] : m_objects)
        if (!entry.owner.kind.empty())
            owningKinds.insert(entry.owner.kind);
    std::map<std::string, std::int64_t> counts;
    for (const auto& [id, apiVersion] : m_unknown)
        ++counts[id.kind];
    for (const auto& [id, apiVersion] : m_unknown)
        if (const std::int64_t count = std::exchange(counts[id.kind], 0); count > 0 && !owningKinds.contains(id.kind))
            reading.project.findings.push_back(unknownKind(id.kind, apiVersion, count, m_objects.at(id).location()));
}

const Object* Intake::findKept(const ObjectId& id) const {
    const auto found = m_kept.find(id);
    return found == m_kept.end() ? nullptr : &found->second;
}

} // namespace cutlist
