#include "report/revisions_report.h"

#include "core/merge_findings.h"
#include "core/text.h"
#include "core/wording.h"
#include "report/analysis_reports.h"
#include "report/comparison_parts.h"
#include "report/findings_note.h"
#include "simulate/planner.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <set>

namespace cutlist::report {
namespace {

using Presence = EnvironmentChange::How;

// A comment is read in passing, and GitHub takes 65,536 characters of it.
constexpr std::size_t mostRowsInComment = 10;
constexpr std::size_t mostEnvironmentsInDetail = 6;
constexpr std::size_t mostFieldsOfAnEdit = 3;

std::string sayPlaceOfEdit(const Location& location) {
    const std::string file = std::filesystem::path(location.file).lexically_normal().string();
    return location.line > 0 ? fmt::format("{}:{}", file, location.line) : file;
}

std::string nameInEdits(const ObjectId& id) {
    return id.ns.empty() ? id.name : id.ns + "/" + id.name;
}

Value fieldEditValue(const FieldEdit& change) {
    const auto stated = [](const std::string& text) { return text.empty() ? Value() : Value(text); };
    return Value::map({{"field", change.field},
                       {"before", stated(change.before)},
                       {"after", stated(change.after)},
                       {"file", change.location.file},
                       {"line", change.location.line}});
}

Value environmentValue(const EnvironmentChange& change) {
    const auto editValue = [&](const ObjectEdit& edit) {
        const Change* effect = change.effectOf(edit);
        return Value::map({{"kind", edit.object.kind},
                           {"name", nameInEdits(edit.object)},
                           {"change", std::string(toString(edit.how))},
                           {"file", edit.location.file},
                           {"line", edit.location.line},
                           {"fields", listOf(edit.fields, fieldEditValue)},
                           {"perMonthChange", effect ? moneyValue(effect->perMonthChange()) : Value()}});
    };
    return Value::map({{"name", change.environment.name},
                       {"root", change.environment.root},
                       {"change", std::string(toString(change.how))},
                       {"comparison", toValue(change.comparison)},
                       {"edits", listOf(change.edits, editValue)},
                       {"excludesAdded", Value::strings(change.excludesAdded)},
                       {"excludesRemoved", Value::strings(change.excludesRemoved)}});
}

std::string sayFieldEdit(const FieldEdit& change) {
    const auto stated = [](const std::string& text) { return text.empty() ? "unset" : text; };
    return fmt::format("{}: {} → {}", change.label, stated(change.before), stated(change.after));
}

Row editRow(const ObjectEdit& edit, const Change* effect) {
    std::vector<std::string> what;
    std::vector<std::string> where{sayPlaceOfEdit(edit.location)};
    for (const FieldEdit& field : edit.fields) {
        if (what.size() == mostFieldsOfAnEdit || (field.isMinor && !what.empty()))
            break;
        what.push_back(sayFieldEdit(field));
        if (!std::ranges::any_of(
                edit.fields.data(), &field,
                [&](const FieldEdit& earlier) { return earlier.location.file == field.location.file; }) &&
            what.size() > 1)
            where.push_back(sayPlaceOfEdit(field.location));
    }
    if (what.size() < edit.fields.size())
        what.push_back(fmt::format("{} more", edit.fields.size() - what.size()));
    return {edit.object.kind + " " + nameInEdits(edit.object),
            what.empty() ? std::string(toString(edit.how)) : join(what, "; "), Cell(join(where, ", "), Tone::Muted),
            effect ? moneyChangeCell(effect->perMonthChange()) : Cell()};
}

Table editsTable(const EnvironmentChange& change) {
    Table table{.columns = {"Object", "Edit", "Where", "Its cost a month"}, .mostRows = mostRowsInComment};
    for (const ObjectEdit& edit : change.edits)
        if (!edit.isMinor() || change.edits.front().isMinor() || !change.comparison.rollouts.empty())
            table.rows.push_back(editRow(edit, change.effectOf(edit)));
    return table;
}

class CommentWriter {
public:
    explicit CommentWriter(const RevisionComparison& compared)
        : m_compared(compared), m_before(compared.total(&Comparison::before)),
          m_after(compared.total(&Comparison::after)) {
        for (const EnvironmentChange& change : compared.environments) {
            (change.how == Presence::Unchanged ? m_unchanged : m_changed).push_back(&change);
            for (const Unread& source : change.comparison.unread)
                if (std::ranges::count(m_unread, source) == 0)
                    m_unread.push_back(source);
        }
    }

    Report write(const std::vector<std::string>& failedGates, Format format) {
        m_report.title = "The cost of this change";
        addFigures();
        addLeftOutChanges();
        // The terminal is told of these apart from the report.
        const bool standsAlone = format == Format::Markdown || format == Format::Html;
        if (standsAlone && !failedGates.empty())
            addGates(failedGates);
        if (isSeveral() && !m_changed.empty())
            m_report.addSection().emplace_back(environmentsTable());
        const std::size_t detailed = std::min(m_changed.size(), mostEnvironmentsInDetail);
        for (std::size_t index = 0; index < detailed; ++index)
            addEnvironment(*m_changed[index]);
        if (m_changed.empty())
            m_report.addSection().emplace_back(Note{m_unread.empty()
                                                        ? "The two plans are the same."
                                                        : "The two plans are the same, as far as they were read."});
        if (standsAlone)
            addFindings();
        for (std::size_t index = 0; index < detailed; ++index)
            addBreakdown(*m_changed[index]);
        if (const Figure unread = unreadFigure(m_unread); !m_unread.empty())
            addFolded(unread.value + " " + unread.label,
                      shortened({standsAlone ? "" : "Not read", {unreadTable(m_unread)}}, mostRowsShown));
        addFootnotes();
        addData(failedGates);
        return std::move(m_report);
    }

private:
    bool isSeveral() const { return m_compared.environments.size() > 1; }

    std::string titled(const std::string& title, const EnvironmentChange& change) const {
        return isSeveral() ? fmt::format("{}: {}", change.environment.name, title) : title;
    }

    void addFigures() {
        std::int64_t replaced = 0;
        for (const EnvironmentChange* change : m_changed)
            replaced += change->comparison.replacedNodes();
        m_report.figures = changeFigures(m_before, m_after, replaced);
        if (!m_unread.empty())
            m_report.figures.push_back(unreadFigure(m_unread));
    }

    void addLeftOutChanges() {
        Table table = unreadChangesTable({});
        std::set<std::string> excludes;
        for (const EnvironmentChange* change : m_changed) {
            for (Row& row : unreadChangesTable(change->comparison.unreadChanges).rows) {
                if (isSeveral())
                    row.emplace(row.begin(), change->environment.name);
                table.rows.push_back(std::move(row));
            }
            for (const std::string& pattern : change->excludesAdded)
                excludes.insert(fmt::format("The Scenario now excludes {}, which may still run.", pattern));
            for (const std::string& pattern : change->excludesRemoved)
                excludes.insert(fmt::format("The Scenario no longer excludes {}, which may have run before.", pattern));
        }
        if (isSeveral())
            table.columns.insert(table.columns.begin(), "Environment");
        table.mostRows = 2 * mostRowsInComment;
        if (table.rows.empty() && excludes.empty())
            return;
        std::vector<Block>& blocks = m_report.addSection("Changes that these figures leave out");
        if (!table.rows.empty())
            blocks.emplace_back(std::move(table));
        for (const std::string& text : excludes)
            blocks.emplace_back(Note{text, Tone::Bad});
    }

    void addGates(std::vector<std::string> clauses) {
        std::ranges::transform(clauses, clauses.begin(), sentence);
        m_report.addSection("Gates that failed").emplace_back(Bullets{std::move(clauses)});
    }

    Table environmentsTable() const {
        Table table{.columns = {"Environment", "Change", "Before", "After", "Nodes", "Pending"},
                    .mostRows = mostRowsShown};
        for (const EnvironmentChange* change : m_changed) {
            const Headline& before = change->comparison.before.headline;
            const Headline& after = change->comparison.after.headline;
            const std::string note =
                change->how == Presence::Changed ? "" : fmt::format(" ({})", toString(change->how));
            table.rows.push_back({change->environment.name + note, moneyChangeCell(after.perMonth - before.perMonth),
                                  moneyCell(before.perMonth), moneyCell(after.perMonth),
                                  stepCell(before.nodes, after.nodes),
                                  stepCell(before.pendingPods, after.pendingPods, Tone::Bad)});
        }
        return table;
    }

    static Section shortened(Section section, std::size_t mostRows = mostRowsInComment) {
        for (Block& block : section.blocks)
            if (Table* table = std::get_if<Table>(&block))
                table->mostRows = mostRows;
        return section;
    }

    void addEnvironment(const EnvironmentChange& change) {
        if (Table edits = editsTable(change); !edits.rows.empty())
            m_report.addSection(titled(isSeveral() ? "what was edited" : "What was edited", change))
                .emplace_back(std::move(edits));
        for (Section& section : consequencesOf(change.comparison)) {
            section.title = titled(isSeveral() ? lowerCase(section.title) : section.title, change);
            m_report.sections.push_back(shortened(std::move(section)));
        }
    }

    void addFindings() {
        Bullets warnings;
        Bullets notes;
        for (const Finding& finding : newFindingsOf(m_compared)) {
            std::vector<std::string>& items = (finding.severity == Severity::Info ? notes : warnings).items;
            std::ranges::move(linesOf(finding), std::back_inserter(items));
        }
        for (Bullets* list : {&warnings, &notes})
            if (list->items.size() > mostRowsShown) {
                list->items.resize(mostRowsShown);
                list->items.emplace_back("… and more, which the JSON report has.");
            }
        if (!warnings.items.empty())
            m_report.addSection("New warnings").emplace_back(std::move(warnings));
        if (!notes.items.empty())
            addFolded("New notes", {"", {std::move(notes)}});
    }

    void addFolded(std::string fold, Section section) {
        section.fold = std::move(fold);
        m_report.sections.push_back(std::move(section));
    }

    void addBreakdown(const EnvironmentChange& change) {
        for (Section& section : breakdownOf(change.comparison)) {
            section.title = titled(isSeveral() ? lowerCase(section.title) : section.title, change);
            addFolded(titled(isSeveral() ? "by pool, type and workload" : "By pool, type and workload", change),
                      shortened(std::move(section)));
        }
    }

    void addFootnotes() {
        const std::string commit = m_compared.commit.substr(0, 7);
        std::string text = m_compared.commit.starts_with(m_compared.base)
                               ? fmt::format("Compared with {}.", commit)
                               : fmt::format("Compared with {} ({}).", m_compared.base, commit);
        std::vector<std::string> unchanged;
        for (const EnvironmentChange* change : m_unchanged)
            unchanged.push_back(change->environment.name);
        if (isSeveral() && !unchanged.empty())
            text += fmt::format(" No change in {}.", join(unchanged, ", "));
        if (!m_compared.leftOut.empty())
            text += fmt::format(" Not compared: {}.", join(m_compared.leftOut, ", "));
        m_report.footnotes.push_back(std::move(text));
    }

    void addData(const std::vector<std::string>& failedGates) {
        Value& json = m_report.json = isSeveral() ? Value::map() : toValue(m_compared.environments.front().comparison);
        json.set("base", m_compared.base);
        json.set("commit", m_compared.commit);
        json.set("perMonthChange", moneyValue(m_after.perMonth - m_before.perMonth));
        json.set("nodesChange", m_after.nodes - m_before.nodes);
        json.set("pendingChange", m_after.pendingPods - m_before.pendingPods);
        json.set("unread", toValue(m_unread));
        json.set("environments", listOf(m_compared.environments, environmentValue));
        json.set("failedGates", Value::strings(failedGates));
        json.set("findings", toValue(newFindingsOf(m_compared)));
        notePrices(m_report, m_compared.environments.front().after.planner->catalog());

        Table& records = m_report.records.emplace(recordsOf({}));
        records.columns.insert(records.columns.begin(), "environment");
        for (const EnvironmentChange& change : m_compared.environments)
            for (Row& row : recordsOf(change.comparison).rows) {
                row.emplace(row.begin(), change.environment.name);
                records.rows.push_back(std::move(row));
            }
    }

    const RevisionComparison& m_compared;
    Headline m_before;
    Headline m_after;
    std::vector<const EnvironmentChange*> m_changed;
    std::vector<const EnvironmentChange*> m_unchanged;
    std::vector<Unread> m_unread; ///< Of the working tree.
    Report m_report;
};

} // namespace

Findings newFindingsOf(const RevisionComparison& compared) {
    Findings all;
    std::vector<std::vector<std::string>> environments;
    std::map<std::string, std::size_t> places;
    for (const EnvironmentChange& change : compared.environments)
        for (const Finding& finding : change.newFindings) {
            const auto [place, isFirst] = places.try_emplace(describe(finding), all.size());
            if (isFirst) {
                all.push_back(finding);
                environments.emplace_back();
            }
            environments[place->second].push_back(change.environment.name);
        }
    for (std::size_t index = 0; index < all.size(); ++index)
        if (environments[index].size() < compared.environments.size())
            all[index].message += fmt::format(" (in {})", join(environments[index], ", "));
    mergeRepeats(all);
    return all;
}

Report revisionsReport(const RevisionComparison& compared, const std::vector<std::string>& failedGates, Format format) {
    return CommentWriter(compared).write(failedGates, format);
}

} // namespace cutlist::report
