#include "views/nodes/consolidation_panel.h"

#include "analysis/cost/consolidation_saving.h"
#include "core/wording.h"
#include "models/cost_tables.h"
#include "theme/notices.h"
#include "theme/table_view.h"
#include "theme/text.h"

#include <QBoxLayout>
#include <QPushButton>

namespace cutlist::ui {

ConsolidationPanel::ConsolidationPanel(QWidget* parent)
    : QWidget(parent), m_summary(new Banner), m_toggle(m_summary->addButton(tr("Steps"))),
      m_steps(new TableModel(consolidationColumns(), this)) {
    auto* table = new TableView;
    table->setAccessibleName(tr("Consolidation steps"));
    table->setModel(m_steps);
    table->setStretchColumn(1);
    table->setMaximumHeight(10 * fontMetrics().height());
    table->hide();
    m_toggle->setCheckable(true);
    connect(m_toggle, &QPushButton::toggled, table, &QWidget::setVisible);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(space::large, 0, space::large, space::small);
    layout->addWidget(m_summary);
    layout->addWidget(table);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    hide();
}

void ConsolidationPanel::setSnapshot(const SnapshotPtr& snapshot) {
    if (std::exchange(m_shown, snapshot).lock() == snapshot)
        return;
    const Plan& plan = snapshot->plan;
    m_runner.cancel();
    setVisible(plan.options.consolidate);
    m_steps->setRows(consolidationRows(plan));
    m_toggle->setVisible(!plan.steps.empty());
    if (plan.steps.empty()) {
        m_toggle->setChecked(false);
        m_summary->showMessage(Tone::Muted, tr("Consolidation changes nothing. Why says what keeps each node."));
        return;
    }
    std::int64_t moves = 0;
    for (const ConsolidationStep& step : plan.steps)
        moves += step.podsMoved;
    const QString work =
        tr("%1, with %2").arg(qs(sayCount(std::ssize(plan.steps), "step")), qs(sayCount(moves, "pod move")));
    m_runner.run(
        [snapshot](const Control& control) {
            return consolidationSaving(*snapshot->planner, snapshot->project, snapshot->plan, *snapshot->bill, control);
        },
        [this, work](double saving) {
            if (saving >= 0.005)
                m_summary->showMessage(Tone::Good,
                                       tr("Consolidation saves %1/month in %2.").arg(qs(sayMoney(saving)), work));
            else
                m_summary->showMessage(Tone::Warning,
                                       tr("Consolidation takes %1, but does not lower your bill.").arg(work));
        });
}

} // namespace cutlist::ui
