#include "views/findings_view.h"

#include "core/wording.h"
#include "models/table_model.h"
#include "theme/label.h"
#include "theme/table_view.h"
#include "theme/text.h"
#include "views/tables.h"

#include <QBoxLayout>
#include <QFileInfo>

namespace cutlist::ui {
namespace {

struct Listing {
    Findings findings;
    std::vector<Row> rows;
    QString summary;
};

bool isAboutPrices(const Finding& finding) {
    return finding.code == "prices-old" || finding.code == "prices-undated";
}

/// The engine's remedies name flags; where the window has a way of its own, it says that.
QString remedyOf(const Finding& finding) {
    if (isAboutPrices(finding))
        return FindingsView::tr("Refresh them under Plan > Prices");
    if (finding.code == "no-pool")
        return FindingsView::tr("Add one with + beside NodePools");
    if (finding.code == "region-assumed")
        return FindingsView::tr("Add a Scenario, and choose its region");
    return capitalized(qs(finding.remedy));
}

Row rowOf(const Finding& finding, int key) {
    const Tone tone = toneOf(finding.severity);
    const QString message = capitalized(qs(finding.message));
    const QString remedy = remedyOf(finding);
    const QString file = qs(finding.location.file);
    const QString line = finding.location.line > 0 ? ":" + QString::number(finding.location.line) : QString();
    return {.cells = {{.text = message,
                       .icon = glyphOf(tone),
                       .iconTone = tone,
                       .tooltip = remedy.isEmpty() ? message : message + "\n\n" + remedy,
                       .aside = remedy.isEmpty() ? remedy : " — " + remedy},
                      {.text = QFileInfo(file).fileName() + line, .tone = Tone::Muted, .tooltip = file + line}},
            .key = key};
}

QString summarize(const Findings& findings) {
    QStringList counts;
    for (const auto& [severity, noun] : {std::pair(Severity::Error, "error"), std::pair(Severity::Warning, "warning"),
                                         std::pair(Severity::Info, "note")})
        if (const auto count = std::ranges::count(findings, severity, &Finding::severity); count > 0)
            counts << qs(sayCount(count, noun));
    return counts.join(", ");
}

Listing list(const std::optional<Finding>& error, const SnapshotPtr& snapshot) {
    Listing listing;
    if (error)
        listing.findings.push_back(*error);
    if (snapshot)
        listing.findings.insert(listing.findings.end(), snapshot->findings.begin(), snapshot->findings.end());
    for (const Finding& finding : listing.findings)
        listing.rows.push_back(rowOf(finding, static_cast<int>(listing.rows.size())));
    listing.summary = summarize(listing.findings);
    return listing;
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

    connect(m_table, &TableView::activated, this, [this](const QModelIndex& index) {
        const Finding& finding = m_findings[static_cast<std::size_t>(m_model->keyAt(index))];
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
        [this](Listing listing) {
            if (listing.findings == m_findings)
                return;
            m_findings = std::move(listing.findings);
            m_model->setRows(std::move(listing.rows));
            m_table->setVisible(!m_findings.empty());
            m_none->setVisible(m_findings.empty());
            m_summary = listing.summary;
            emit summaryChanged(m_summary);
        });
}

} // namespace cutlist::ui
