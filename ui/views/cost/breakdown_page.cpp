#include "views/cost/breakdown_page.h"

#include "charts/cost_bars.h"
#include "models/cost_tables.h"
#include "theme/table_view.h"
#include "views/tables.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QScopedValueRollback>

namespace cutlist::ui {

BreakdownPage::BreakdownPage(Context& context)
    : CostPage(context), m_grouping(new QComboBox), m_bars(new CostBars(tr("Cost per month"))),
      m_model(new TableModel(costColumns({}), this)), m_table(makeTable(m_model, tr("Cost breakdown"))) {
    m_grouping->setAccessibleName(tr("Group cost"));
    m_grouping->addItems({tr("By pool"), tr("By workload"), tr("By namespace"), tr("By zone")});
    m_grouping->setCurrentIndex(static_cast<int>(CostGrouping::Workload));
    addTool(m_grouping);
    addSaveButton(m_bars);
    makeSortable(*m_table);

    content()->addWidget(m_bars);
    content()->addWidget(alignedWithView(m_table), 1);

    connect(m_grouping, &QComboBox::currentIndexChanged, this, &BreakdownPage::invalidate);
    connect(m_bars, &CostBars::groupClicked, this, &BreakdownPage::choose);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        const QModelIndexList rows = m_table->selectionModel()->selectedRows();
        const int key = rows.size() == 1 && !m_following ? m_model->keyAt(rows.first()) : -1;
        if (key >= 0 && m_rows[static_cast<std::size_t>(key)].kind == CostRow::Kind::Group)
            choose(m_rows[static_cast<std::size_t>(key)].name);
    });
}

void BreakdownPage::refresh(const SnapshotPtr& snapshot) {
    using Result = std::pair<std::vector<CostRow>, std::vector<Row>>;
    const auto grouping = static_cast<CostGrouping>(m_grouping->currentIndex());
    runner().run(
        [snapshot, grouping](const Control&) {
            const std::vector<CostRow> rows = breakDown(snapshot->project, snapshot->plan, *snapshot->bill, grouping);
            return Result(rows, costRows(rows, snapshot->plan, *snapshot->bill));
        },
        [this, snapshot, grouping](Result result) {
            const QStringList titles{tr("Pool"), tr("Workload"), tr("Namespace"), tr("Zone")};
            const CostSplit& split = snapshot->bill->split;
            m_shown = grouping;
            m_rows = std::move(result.first);
            m_bars->setRows(m_rows);
            m_model->setTable(costColumns(titles[static_cast<int>(grouping)]), std::move(result.second));
            m_table->setColumnHidden(CostReserved, split.reserved == 0);
            followSelection();
            if (snapshot->plan.nodes.empty() && split.total() == 0)
                showMessage(Icon::Cost, tr("Nothing to pay"), tr("The cost appears here once the plan has a node."));
            else
                showContent();
        });
}

void BreakdownPage::followSelection() {
    const Selection& selection = context().selection();
    std::string name;
    if (m_shown == CostGrouping::Workload)
        name = selection.workload();
    else if (m_shown == CostGrouping::Namespace)
        name = selection.workload().substr(0, selection.workload().find('/'));
    else if (m_shown == CostGrouping::Pool && selection.object().kind == "NodePool")
        name = selection.object().name;
    m_bars->setLit(m_shown == CostGrouping::Pool ? std::string() : name); // Only a workload dims the rest.

    const QScopedValueRollback following(m_following, true);
    const auto row = std::ranges::find(m_rows, name, &CostRow::name);
    if (row == m_rows.end())
        m_table->clearSelection();
    else
        m_table->setCurrentIndex(m_model->findKey(static_cast<int>(row - m_rows.begin())));
}

void BreakdownPage::resizeEvent(QResizeEvent*) {
    m_bars->setMaximumHeight(height() * 3 / 5);
}

void BreakdownPage::choose(const std::string& group) {
    const NodePool* pool = context().snapshot() ? context().snapshot()->project.findPool(group) : nullptr;
    if (m_shown == CostGrouping::Workload)
        context().selection().selectWorkload(group);
    else if (m_shown == CostGrouping::Pool && pool)
        context().selection().selectObject(pool->origin.id);
}

} // namespace cutlist::ui
