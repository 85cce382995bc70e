#include "report/cluster_reports.h"

#include "analysis/reasons/reasons.h"
#include "core/text.h"
#include "core/wording.h"
#include "formats/export/objects.h"
#include "report/common.h"

#include <fmt/core.h>

namespace cutlist::report {
namespace {

using Outcome = AppliedObject::Outcome;

Cell outcomeCell(Outcome outcome) {
    switch (outcome) {
    case Outcome::Created:
        return {"created", Tone::Good};
    case Outcome::Updated:
        return {"updated", Tone::Good};
    case Outcome::Unchanged:
        return {"unchanged", Tone::Muted};
    case Outcome::Failed:
        return {"failed", Tone::Bad};
    case Outcome::Unknown:
        return {"unknown", Tone::Bad};
    case Outcome::NotAttempted:
        break;
    }
    return {"skipped", Tone::Muted};
}

Cell conditionsCell(const AppliedObject& object) {
    if (!object.conditions || object.conditions->empty())
        return {object.conditions ? "none reported yet" : "not read back", Tone::Muted};
    std::vector<std::string> parts;
    bool failing = false;
    for (const Condition& condition : *object.conditions) {
        std::string& part = parts.emplace_back(condition.type + "=" + condition.status);
        if (const std::string& why = condition.message.empty() ? condition.reason : condition.message;
            condition.status != "True" && !why.empty())
            part += " (" + why + ")";
        if (condition.stale)
            part += " (from before this change)";
        failing = failing || condition.status == "False";
    }
    return {join(parts, ", "), failing ? Tone::Bad : Tone::Plain};
}

Value objectValue(const AppliedObject& object) {
    Value conditions = object.conditions ? Value::list() : Value();
    for (const Condition& condition : object.conditions.value_or(std::vector<Condition>()))
        conditions.append(Value::map({{"type", condition.type},
                                      {"status", condition.status},
                                      {"reason", condition.reason},
                                      {"message", condition.message},
                                      {"stale", condition.stale}}));
    return Value::map({{"kind", object.id.kind},
                       {"namespace", object.id.ns},
                       {"name", object.id.name},
                       {"outcome", outcomeCell(object.outcome).text},
                       {"conditions", conditions}});
}

std::vector<std::string> objectsThatAre(const ApplyResult& result, std::initializer_list<Outcome> outcomes) {
    std::vector<std::string> names;
    for (const AppliedObject& object : result.objects)
        if (std::ranges::count(outcomes, object.outcome) > 0)
            names.push_back(sayObject(object.id));
    return names;
}

Row rightsRow(const char* task, const std::vector<std::string>& missing) {
    return {task, missing.empty() ? Cell("allowed", Tone::Good) : Cell("may not " + join(missing, ", "), Tone::Bad)};
}

} // namespace

std::string sayOutcome(const Preview& preview, const ApplyResult& result) {
    const std::vector<std::string> written = objectsThatAre(result, {Outcome::Created, Outcome::Updated});
    if (result.failure.empty())
        return written.empty()
                   ? "No changes: nothing was written."
                   : fmt::format("{} {} in context {}.", preview.rollsBackTo.empty() ? "Applied" : "Restored",
                                 sayCount(std::ssize(written), "object"), preview.context);
    std::string text =
        fmt::format("Stopped: {}. Applied: {}.", result.failure, written.empty() ? "nothing" : join(written, ", "));
    if (const auto unsure = objectsThatAre(result, {Outcome::Unknown}); !unsure.empty())
        text += " Sent but not confirmed: " + join(unsure, ", ") + ".";
    if (const auto left = objectsThatAre(result, {Outcome::Failed, Outcome::NotAttempted}); !left.empty())
        text += " Not applied: " + join(left, ", ") + ".";
    return text + " Running it again finishes the job.";
}

Report applyReport(const Preview& preview, const ApplyResult& result) {
    Report report{.title = fmt::format("Result in context {} ({})", preview.context, preview.server)};
    Table table{{"Object", "Outcome", "Conditions"}};
    Value objects = Value::list();
    for (const AppliedObject& object : result.objects) {
        table.rows.push_back({sayObject(object.id), outcomeCell(object.outcome), conditionsCell(object)});
        objects.append(objectValue(object));
    }
    report.addSection().emplace_back(std::move(table));
    report.json = Value::map({{"context", preview.context},
                              {"server", preview.server},
                              {"finished", result.failure.empty()},
                              {"failure", result.failure},
                              {"objects", objects},
                              {"preview", previewReport(preview).json},
                              {"findings", toValue(result.findings)}});
    return report;
}

Report importReport(const ClusterAccess& access, const ClusterImport& imported) {
    Report report{.title = fmt::format("Import of context {} ({})", access.context, access.server)};
    Table table{{"Kind", "Objects", "Gap"}};
    Value kinds = Value::list();
    for (const ImportedKind& kind : imported.kinds) {
        const bool listed = kind.gap.empty();
        if (kind.count > 0 || !listed)
            table.rows.push_back({kind.kind, listed ? countCell(kind.count) : Cell(), {kind.gap, Tone::Bad}});
        if (listed && isAmong(kind.kind, {"NodePool", "Node", "Pod"}))
            report.figures.push_back(countFigure(kind.count, kind.kind == "NodePool" ? "pool" : lowerCase(kind.kind)));
        kinds.append(Value::map({{"apiVersion", kind.apiVersion},
                                 {"kind", kind.kind},
                                 {"count", listed ? Value(kind.count) : Value()},
                                 {"gap", kind.gap}}));
    }
    if (std::ranges::all_of(imported.kinds, &std::string::empty, &ImportedKind::gap)) {
        table.columns.pop_back();
        for (Row& row : table.rows)
            row.pop_back();
    }
    report.addSection().emplace_back(std::move(table));
    report.json = Value::map({{"context", access.context},
                              {"server", access.server},
                              {"kinds", kinds},
                              {"findings", toValue(imported.findings)}});
    return report;
}

Report connectionReport(const ClusterAccess& access, const ConnectionTest& test) {
    Report report{.title = fmt::format("Context {} ({})", access.context, access.server)};
    report.addSection().emplace_back(
        Table{{"Check", "Result"},
              {{"Signed in as", test.user.empty() ? "a user that the server does not name" : test.user},
               {"Kubernetes", test.kubernetesVersion},
               {"Karpenter", test.karpenterApi},
               test.mayReadAnything ? rightsRow("Import", test.missingToRead) : rightsRow("Import", {"list anything"}),
               rightsRow("Diff and apply", test.missingToApply)}});
    if (!test.missingToRead.empty())
        report.footnotes.emplace_back("The ClusterRole cutlist-reader allows an import.");
    if (!test.missingToApply.empty())
        report.footnotes.emplace_back("The ClusterRole cutlist-applier allows diff, apply and rollback.");
    report.json = Value::map({{"context", access.context},
                              {"server", access.server},
                              {"user", test.user},
                              {"kubernetesVersion", test.kubernetesVersion},
                              {"karpenterApi", test.karpenterApi},
                              {"missingToRead", Value::strings(test.missingToRead)},
                              {"missingToApply", Value::strings(test.missingToApply)}});
    return report;
}

void addFindings(Report& report, const Findings& findings) {
    if (findings.empty())
        return;
    Section section;
    for (const Finding& finding : findings)
        section.blocks.emplace_back(
            Note{capitalized(std::string(toString(finding.severity))) + ": " + describe(finding),
                 finding.severity == Severity::Info ? Tone::Muted : Tone::Bad});
    report.sections.insert(report.sections.begin(), std::move(section));
}

} // namespace cutlist::report
