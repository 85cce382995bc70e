#include "views/cost/cost_pages.h"

#include "catalog/catalog.h"
#include "charts/cost_bars.h"
#include "charts/curve_chart.h"
#include "core/text.h"
#include "core/wording.h"
#include "models/cost_tables.h"
#include "simulate/planner.h"
#include "theme/controls.h"
#include "theme/label.h"
#include "theme/table_view.h"
#include "theme/text.h"
#include "views/page.h"
#include "views/progress_line.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QScopedValueRollback>
#include <QSpinBox>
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
    content()->addWidget(inset(m_table), 1);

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

CurvePage::CurvePage(Context& context)
    : CostPage(context), m_workloads(new QComboBox), m_upTo(new QSpinBox), m_progress(new ProgressLine(runner())),
      m_chart(new CurveChart) {
    m_workloads->setAccessibleName(tr("Workload of the curve"));
    m_workloads->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_workloads->setMinimumContentsLength(12);
    m_upTo->setAccessibleName(tr("Most replicas of the curve"));
    m_upTo->setPrefix(tr("Up to "));
    m_upTo->setRange(1, static_cast<int>(maxPods) / 2);
    m_upTo->setKeyboardTracking(false);
    addTool(m_workloads);
    addTool(m_upTo);
    addSaveButton(m_chart);
    content()->addWidget(m_progress);
    content()->addWidget(m_chart, 1);

    connect(m_workloads, &QComboBox::textActivated, this,
            [this](const QString& name) { this->context().selection().selectWorkload(name.toStdString()); });
    connect(m_upTo, &QSpinBox::valueChanged, this, [this] {
        m_rangeChosen = true;
        invalidate();
    });
}

void CurvePage::refresh(const SnapshotPtr& snapshot) {
    const Project& project = snapshot->project;
    if (project.workloads.empty()) {
        runner().cancel();
        m_workloads->clear();
        showMessage(Icon::Workload, tr("No workload to scale"),
                    tr("With one, a curve shows the replica counts at which nodes are added."));
        return;
    }
    const Workload* workload = project.findWorkload(m_workload);
    if (!workload)
        workload = &*std::ranges::max_element(project.workloads, {}, &Workload::replicas);
    m_workload = workload->name;
    listWorkloads(project);

    const auto index = static_cast<int>(workload - project.workloads.data());
    CurveRange range = suggestCurveRange(project, index);
    if (m_rangeChosen)
        range.to = m_upTo->value();
    const QSignalBlocker quiet(m_upTo);
    m_upTo->setValue(static_cast<int>(range.to));

    const bool atPeak = snapshot->plan.options.peak && workload->peakReplicas;
    const CurvePoint now{.replicas = atPeak ? *workload->peakReplicas : workload->replicas,
                         .perMonth = snapshot->bill->perMonth()};
    showContent();
    runner().run(
        [snapshot, index, range](const Control& control) {
            return costCurve(*snapshot->planner, snapshot->project, index, range, snapshot->plan.options, control);
        },
        [this, now](std::vector<CurvePoint> points) { m_chart->setCurve(qs(m_workload), std::move(points), now); });
}

void CurvePage::followSelection() {
    if (const std::string& name = context().selection().workload(); !name.empty() && name != m_workload)
        setWorkload(name);
}

void CurvePage::forget() {
    m_workload.clear();
    m_rangeChosen = false;
    m_chart->setCurve({}, {}, {});
}

void CurvePage::listWorkloads(const Project& project) {
    QStringList names;
    for (const Workload& workload : project.workloads)
        names << qs(workload.name);
    m_workloads->clear();
    m_workloads->addItems(names);
    m_workloads->setCurrentIndex(static_cast<int>(names.indexOf(qs(m_workload))));
}

void CurvePage::setWorkload(const std::string& name) {
    m_workload = name;
    m_rangeChosen = false;
    invalidate();
}

BillPage::BillPage(Context& context)
    : CostPage(context), m_model(new TableModel(billColumns(), this)), m_notes(makeParagraph({}, Tone::Muted)) {
    TableView* table = makeTable(m_model, tr("Bill"));
    table->setFitsRows(true);
    m_notes->setContentsMargins(space::small, space::small, space::small, 0);
    auto* page = new Page(space::small);
    page->add(table);
    page->add(m_notes);
    content()->addWidget(page);
}

void BillPage::refresh(const SnapshotPtr& snapshot) {
    const Bill& bill = *snapshot->bill;
    m_model->setRows(billRows(bill));
    QStringList notes;
    if (bill.spotAtMost > bill.split.spot)
        notes << tr("EC2 chooses among the spot types that Karpenter offers it. This bill assumes the cheapest; with "
                    "the dearest it would be %1.")
                     .arg(qs(sayMoney(bill.perMonthAtMost())));
    if (!bill.leftOut.empty())
        notes << tr("Not in this bill: %1.").arg(qs(join(bill.leftOut, ", ")));
    notes << qs(join(describePrices(snapshot->planner->catalog()), ". ")) + '.';
    m_notes->setText(notes.join("\n\n"));
    showContent();
}

QuotaPage::QuotaPage(Context& context) : CostPage(context), m_model(new TableModel(quotaColumns(), this)) {
    TableView* table = makeTable(m_model, tr("vCPU quotas"));
    table->setWraps(true);
    table->setFitsRows(true);
    Label* notes = makeParagraph(tr("Figures are vCPUs. State your account's quotas in the Scenario, and a launch past "
                                    "one fails in the plan as it would in EC2."),
                                 Tone::Muted);
    notes->setContentsMargins(space::small, space::small, space::small, 0);
    auto* page = new Page(space::small);
    page->add(table);
    page->add(notes);
    content()->addWidget(new ProgressLine(runner()));
    content()->addWidget(page);
}

void QuotaPage::refresh(const SnapshotPtr& snapshot) {
    runner().run(
        [snapshot](const Control& control) {
            return quotaRows(reportQuotas(*snapshot->planner, snapshot->project, snapshot->plan, control));
        },
        [this](std::vector<Row> rows) {
            if (rows.empty())
                showMessage(Icon::Success, tr("No quota is needed"),
                            tr("The plan launches nothing that draws on one."));
            else
                showContent();
            m_model->setRows(std::move(rows));
        });
}

} // namespace cutlist::ui
