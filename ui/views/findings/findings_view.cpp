#include "views/findings/findings_view.h"

#include "core/wording.h"
#include "models/table_model.h"
#include "theme/label.h"
#include "theme/table_view.h"
#include "theme/text.h"
#include "views/remedies.h"
#include "views/tables.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QScrollBar>

#include <algorithm>

namespace cutlist::ui {
namespace {

bool isAboutPrices(const Finding& finding) {
    return finding.code == "prices-old" || finding.code == "prices-undated";
}

QString remedyOf(const Finding& finding) {
    if (isAboutPrices(finding))
        return FindingsView::tr("Refresh them under Plan > Prices");
    if (finding.code == "no-pool")
        return FindingsView::tr("Add one with + beside NodePools");
    if (finding.code == "region-assumed")
        return FindingsView::tr("Add a Scenario, and choose its region");
    return remedyInWindow(finding.remedy);
}

/// It stays the same through an edit that changes how many objects a finding has.
std::string groupOf(const Finding& finding) {
    return finding.code + '\n' + (finding.cause.empty() ? finding.remedy : finding.cause);
}

Cell placeCell(const Location& location) {
    const QString file = qs(location.file);
    const QString line = location.line > 0 ? ":" + QString::number(location.line) : QString();
    return {.text = QFileInfo(file).fileName() + line, .tone = Tone::Muted, .tooltip = file + line};
}

Cell messageCell(const QString& message, const QString& remedy, Icon glyph, Tone tone) {
    return {.text = message,
            .icon = glyph,
            .iconTone = tone,
            .tooltip = remedy.isEmpty() ? message : message + "\n\n" + remedy,
            .aside = remedy.isEmpty() ? remedy : " — " + remedy};
}

std::vector<Cell> cellsOf(const Finding& finding, bool unfolded) {
    const Tone tone = toneOf(finding.severity);
    const Cell toggle{.text = unfolded ? FindingsView::tr("Hide")
                                       : FindingsView::tr("Show all %1").arg(qs(sayCount(std::ssize(finding.objects)))),
                      .tone = Tone::Accent};
    return {messageCell(capitalized(qs(finding.message)), remedyOf(finding), glyphOf(tone), tone),
            finding.objects.empty() ? placeCell(finding.location) : toggle};
}

/// Leaves out what the row above has said.
std::vector<Cell> cellsOf(const Finding& object, const Finding& group) {
    const bool named = !group.cause.empty() && !object.object.empty();
    return {messageCell(named ? qs(object.object) : capitalized(qs(object.message)),
                        object.remedy == group.remedy ? QString() : remedyOf(object), Icon::File, Tone::Muted),
            placeCell(object.location)};
}

QString summarize(const Findings& findings) {
    QStringList counts;
    for (const auto& [severity, noun] : {std::pair(Severity::Error, "error"), std::pair(Severity::Warning, "warning"),
                                         std::pair(Severity::Info, "note")})
        if (const auto count = std::ranges::count(findings, severity, &Finding::severity); count > 0)
            counts << qs(sayCount(count, noun));
    return counts.join(", ");
}

Findings list(const std::optional<Finding>& error, const SnapshotPtr& snapshot) {
    Findings findings;
    if (error)
        findings.push_back(*error);
    if (snapshot)
        findings.insert(findings.end(), snapshot->findings.begin(), snapshot->findings.end());
    return findings;
}

} // namespace

FindingsView::FindingsView(Context& context, QWidget* parent)
    : QWidget(parent), m_context(context), m_model(new TableModel({{tr("Finding")}, {tr("Where"), true}}, this)),
      m_table(makeTable(m_model, tr("Findings"))),
      m_none(new Label(tr("Nothing was assumed, left out or wrong."), TextRole::Body, Tone::Muted)) {
    useContentBackground(this);
    m_table->setHeaderHidden(true);
    m_table->setWraps(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_table);
    layout->addWidget(m_none, 0, Qt::AlignCenter);
    m_table->hide();

    connect(m_table, &TableView::clicked, this,
            [this](const QModelIndex& row) { setUnfolded(row, !m_unfolded.contains(groupOf(findingAt(row)))); });
    connect(m_table, &TableView::activated, this, [this](const QModelIndex& row) {
        const Finding& finding = findingAt(row);
        setUnfolded(row, true);
        if (isAboutPrices(finding))
            emit m_context.pricesRequested();
        else if (!finding.location.file.empty())
            m_context.selection().reveal(finding.location);
    });
    connect(&context, &Context::snapshotChanged, this, &FindingsView::refresh);
    refresh();
}

void FindingsView::refresh() {
    m_runner.run(
        [error = m_context.error(), snapshot = m_context.snapshot()](const Control&) { return list(error, snapshot); },
        [this](Findings findings) {
            if (findings == m_findings)
                return;
            m_findings = std::move(findings);
            showRows();
            m_table->setVisible(!m_findings.empty());
            m_none->setVisible(m_findings.empty());
            m_summary = summarize(m_findings);
            emit summaryChanged(m_summary);
        });
}

void FindingsView::showRows() {
    m_rows.clear();
    std::vector<Row> rows;
    const auto add = [&](const Finding& finding, std::vector<Cell> cells) {
        rows.push_back({std::move(cells), static_cast<int>(m_rows.size())});
        m_rows.push_back(&finding);
    };
    for (const Finding& finding : m_findings) {
        const bool unfolded = m_unfolded.contains(groupOf(finding));
        add(finding, cellsOf(finding, unfolded));
        if (unfolded)
            for (const Finding& object : finding.objects)
                add(object, cellsOf(object, finding));
    }
    m_model->setRows(std::move(rows));
}

void FindingsView::setUnfolded(const QModelIndex& row, bool unfolded) {
    const Finding& finding = findingAt(row);
    if (finding.objects.empty() || m_unfolded.contains(groupOf(finding)) == unfolded)
        return;
    if (unfolded)
        m_unfolded.insert(groupOf(finding));
    else
        m_unfolded.erase(groupOf(finding));
    const int place = row.row();
    const int scrolled = m_table->verticalScrollBar()->value();
    showRows();
    m_table->setCurrentIndex(m_model->index(place, 0));
    m_table->verticalScrollBar()->setValue(scrolled);
}

const Finding& FindingsView::findingAt(const QModelIndex& row) const {
    return *m_rows.at(static_cast<std::size_t>(m_model->keyAt(row)));
}

} // namespace cutlist::ui
