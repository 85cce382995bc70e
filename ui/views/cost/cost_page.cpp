#include "views/cost/cost_page.h"

#include "charts/chart.h"
#include "formats/editing/scenario_edits.h"
#include "theme/controls.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QToolButton>

namespace cutlist::ui {

CostPage::CostPage(Context& context) : SnapshotView(context, nullptr), m_tools(new QWidget(this)) {
    auto* row = new QHBoxLayout(m_tools);
    row->setContentsMargins({});
    row->addStretch();
}

void CostPage::addTool(QWidget* tool) {
    m_tools->layout()->addWidget(tool);
}

void CostPage::addSaveButton(Chart* chart) {
    QToolButton* save = makeIconButton(Icon::Export, tr("Save the chart as PNG or PDF"));
    connect(save, &QToolButton::clicked, chart, &Chart::offerToSave);
    addTool(save);
}

void CostPage::addScenarioButton(const QString& text, const Path& field) {
    auto* button = new QPushButton(text);
    addTool(button);
    connect(button, &QPushButton::clicked, this, [&context = context(), field] {
        context.document().whenSettled([&context, field] {
            const Scenario scenario = context.snapshot() ? context.snapshot()->project.scenario : Scenario();
            auto [id, edits] = ensureScenario(context.document().objects(), scenario.region);
            context.document().apply(std::move(edits), tr("Add Scenario"));
            context.selection().reveal(id, field);
        });
    });
}

} // namespace cutlist::ui
