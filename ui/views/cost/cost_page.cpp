#include "views/cost/cost_page.h"

#include "charts/chart.h"
#include "theme/controls.h"

#include <QBoxLayout>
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

} // namespace cutlist::ui
