#include "answers/questions.h"
#include "core/among.h"
#include "core/text.h"
#include "formats/editing/editing.h"
#include "formats/export/one_file.h"
#include "inputs.h"
#include "options.h"
#include "report/analysis_reports.h"

namespace cutlist::cli {
namespace {

/// The suggestion of that number in the report, or else the best. Null when there is none.
const Suggestion* pickedBy(const Invocation& call, const Advice& advice) {
    if (!call.has("--pick"))
        return advice.suggestions.empty() ? nullptr : &advice.suggestions.front();
    if (const Suggestion* picked = advice.numbered(parseInteger(call.value("--pick")).value_or(0)))
        return picked;
    const std::size_t count = advice.suggestions.size() + advice.risky.size();
    throw UsageError("there is no suggestion \"" + call.value("--pick") + "\"",
                     count == 0 ? "the search found none" : "pick a number up to " + std::to_string(count));
}

Exit runAdvise(Invocation& call) {
    if (call.has("--pick") && !call.has("--to"))
        throw UsageError("--pick chooses what --to writes", "add --to FILE");
    AdviceOptions options;
    for (const Risk risk : allRisks())
        if (isAmong(toString(risk), call.values("--allow")))
            options.accepted.push_back(risk);

    const Snapshot snapshot = snapshotOf(call);
    const Sources& sources = snapshot.sources;
    const Advice advice = answers::advise(snapshot, options, call.control());

    report::Report result = report::adviceReport(advice, sources);
    const Suggestion* picked = pickedBy(call, advice);
    if (call.has("--to"))
        call.tell(
            saveAsOneFile(picked ? applyEdits(sources, picked->edits) : sources, call.value("--to"), call.control()));
    present(call, std::move(result), snapshot.findings, snapshot.planner->catalog());
    if (call.has("--to"))
        call.tell("wrote " + call.value("--to") + (picked ? ": " + picked->title : ", unchanged"));
    return Exit::Done;
}

} // namespace

Command adviseCommand() {
    Option allow{.name = "--allow", .value = "RISK", .help = "Make edits with this risk too", .repeatable = true};
    for (const Risk risk : allRisks())
        allow.choices.emplace_back(toString(risk));
    const Options own{{"--to", "FILE", "Write the whole project here, with the best suggestion applied"},
                      {"--pick", "NUMBER", "Apply this suggestion instead"},
                      allow};
    return {"advise", "Search for NodePool edits that run the same pods for less", pathOperands(),
            own + projectOptions() + planningOptions(), runAdvise};
}

} // namespace cutlist::cli
