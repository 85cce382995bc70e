#include "views/headline/settling_strip.h"

#include "models/analysis_tables.h"
#include "theme/table_view.h"
#include "theme/text.h"
#include "theme/theme.h"
#include "views/tables.h"

#include <QBoxLayout>

namespace cutlist::ui {

SettlingStrip::SettlingStrip(Context& context, QWidget* parent)
    : QWidget(parent), m_context(context), m_model(new TableModel({{tr("Step")}}, this)) {
    constexpr int mostRows = 3;
    TableView* table = makeTable(m_model, tr("On the way to rest"));
    table->setHeaderHidden(true);
    table->setWraps(true);
    table->setFitsRows(true, mostRows);
    table->setSelectionMode(QAbstractItemView::SingleSelection);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(space::small, space::tight, space::small, space::tight);
    layout->setSpacing(0);
    layout->addWidget(makeRule());
    layout->addWidget(table);
    hide();

    connect(table, &TableView::activated, this,
            [this](const QModelIndex& row) { open(m_steps[static_cast<std::size_t>(m_model->keyAt(row))]); });
    connect(&context, &Context::snapshotChanged, this, &SettlingStrip::refresh);
}

void SettlingStrip::refresh() {
    m_runner.run(
        [snapshot = m_context.snapshot()](const Control&) {
            return snapshot ? settlingOf(snapshot->project, snapshot->plan) : std::vector<SettlingStep>();
        },
        [this](std::vector<SettlingStep> steps) {
            m_steps = std::move(steps);
            m_model->setRows(settlingRows(m_steps));
            setVisible(!m_steps.empty());
        });
}

void SettlingStrip::open(const SettlingStep& step) {
    const SnapshotPtr snapshot = m_context.snapshot();
    if (!snapshot)
        return;
    if (const Workload* workload = snapshot->project.findWorkload(step.subject))
        m_context.selection().reveal(workload->origin.id);
    else if (const NodePool* pool = snapshot->project.findPool(step.subject))
        m_context.selection().reveal(pool->origin.id);
}

} // namespace cutlist::ui
