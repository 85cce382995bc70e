#include "views/nodes/nodes_view.h"

#include "core/wording.h"
#include "theme/controls.h"
#include "theme/text.h"
#include "views/nodes/consolidation_panel.h"
#include "views/nodes/fleet_legend.h"
#include "views/nodes/node_cards.h"
#include "views/nodes/node_map.h"
#include "views/nodes/node_rows.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSplitter>

#include <array>

namespace cutlist::ui {
namespace {

constexpr std::size_t mostCards = 40;
constexpr std::size_t fewestForMap = 1000;

/// By FleetModel::Column.
constexpr std::array sortOfColumn{FleetSort::Type, FleetSort::Cpu,    FleetSort::Memory, FleetSort::Accelerators,
                                  FleetSort::Pods, FleetSort::Offcut, FleetSort::Cost};

NodesView::Mode modeFor(std::size_t nodes) {
    using enum NodesView::Mode;
    return nodes <= mostCards ? Cards : nodes < fewestForMap ? Rows : Map;
}

/// A replan must not throw the reader back to the top.
void setFleetInPlace(QAbstractItemView& view, FleetModel& model, const FleetPtr& fleet) {
    const int scrolled = view.verticalScrollBar()->value();
    model.setFleet(fleet);
    if (scrolled > 0) {
        view.doItemsLayout();
        view.verticalScrollBar()->setValue(scrolled);
    }
}

} // namespace

NodesView::NodesView(Context& context, QWidget* parent)
    : SnapshotView(context, parent), m_eachNode(new FleetModel(FleetModel::Shape::EachNode, this)),
      m_collapsed(new FleetModel(FleetModel::Shape::Collapsed, this)), m_cards(new NodeCards(*m_eachNode, m_light)),
      m_rows(new NodeRows(*m_collapsed, m_light)), m_map(new NodeMap(m_light)), m_consolidation(new ConsolidationPanel),
      m_legend(new FleetLegend), m_modes(new Segmented({tr("Cards"), tr("Rows"), tr("Map")})), m_sort(new QComboBox) {
    setAccessibleName(tr("Nodes"));
    addTools();
    auto* panes = new QSplitter(Qt::Vertical);
    panes->setChildrenCollapsible(false);
    for (QWidget* pane : std::initializer_list<QWidget*>{m_cards, m_map, m_rows})
        panes->addWidget(pane);
    panes->setSizes({1000, 1000, 1000});
    content()->addWidget(m_consolidation);
    content()->addWidget(panes, 1);
    content()->addWidget(makeRule());
    content()->addWidget(m_legend);

    watch(*m_cards, *m_cards->delegate(), *m_eachNode);
    watch(*m_rows, *m_rows->delegate(), *m_collapsed);
    connect(m_map, &NodeMap::nodeChosen, &context.selection(), &Selection::selectNode);
    connect(m_map, &NodeMap::nodeActivated, &context.selection(), &Selection::askWhy);
    connect(m_rows->header(), &QHeaderView::sectionClicked, this, [this](int column) {
        const FleetSort sort = sortOfColumn[static_cast<std::size_t>(column)];
        setSort(sort, sort == m_options.sort ? !m_options.descending : sort != FleetSort::Type);
    });
    setSort(m_options.sort, m_options.descending);
    showMode(Mode::Cards);
}

NodesView::Mode NodesView::mode() const {
    return static_cast<Mode>(m_modes->current());
}

void NodesView::chooseMode(Mode mode) {
    m_modeChosen = true;
    showMode(mode);
    followSelection();
}

void NodesView::refresh(const SnapshotPtr& snapshot) {
    runner().run(
        [snapshot, options = m_options](const Control& control) { return arrangeFleet(snapshot, options, control); },
        [this](FleetPtr fleet) { showFleet(std::move(fleet)); });
}

void NodesView::followSelection() {
    if (!m_fleet)
        return;
    const Selection& selection = context().selection();
    m_light = Spotlight::onWorkload(*m_fleet->snapshot, selection.workload());

    const QScopedValueRollback following(m_following, true);
    const auto follow = [&](QAbstractItemView& view, const FleetModel& model) {
        QModelIndex index = model.findNode(selection.node());
        // A closed row stands for the nodes in it.
        if (index.parent().isValid() && (!m_rows->isExpanded(index.parent()) || view.currentIndex() == index.parent()))
            index = index.parent();
        if (!index.isValid())
            view.selectionModel()->clear();
        else if (!view.selectionModel()->isSelected(index))
            view.setCurrentIndex(index);
        view.viewport()->update();
    };
    follow(*m_cards, *m_eachNode);
    follow(*m_rows, *m_collapsed);
    m_map->setSelected(selection.node());
    m_map->relight();
}

void NodesView::forget() {
    m_modeChosen = false;
}

void NodesView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        context().selection().clear();
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        context().selection().askWhy();
    else
        SnapshotView::keyPressEvent(event);
}

void NodesView::addTools() {
    QLineEdit* filter = makeSearchField(tr("Filter nodes"));
    filter->setToolTip(tr("By type, pool, zone, capacity type, GPU or workload"));
    filter->setMaximumWidth(260);
    connect(filter, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_options.filter = text.toStdString();
        invalidate();
    });
    connect(&context().document(), &Document::replaced, filter, &QLineEdit::clear);

    auto* grouping = new QComboBox;
    grouping->setAccessibleName(tr("Group nodes"));
    grouping->addItems({tr("Ungrouped"), tr("By pool"), tr("By zone"), tr("By capacity type")});
    grouping->setCurrentIndex(static_cast<int>(m_options.grouping));
    connect(grouping, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_options.grouping = static_cast<FleetGrouping>(index);
        invalidate();
    });

    m_sort->setAccessibleName(tr("Sort nodes"));
    m_sort->addItems({tr("Sort: cost"), tr("Sort: offcut"), tr("Sort: pods"), tr("Sort: CPU"), tr("Sort: memory"),
                      tr("Sort: GPU"), tr("Sort: type")});
    connect(m_sort, &QComboBox::currentIndexChanged, this, [this](int index) {
        const auto sort = static_cast<FleetSort>(index);
        setSort(sort, sort != FleetSort::Type);
    });

    m_modes->setAccessibleName(tr("Show nodes as"));
    connect(m_modes, &Segmented::chosen, this, [this](int index) { chooseMode(static_cast<Mode>(index)); });

    QHBoxLayout* tools = addToolRow();
    tools->addWidget(filter, 3);
    tools->addWidget(grouping);
    tools->addWidget(m_sort);
    tools->addStretch(0);
    tools->addWidget(m_modes);
}

void NodesView::watch(QAbstractItemView& view, FleetDelegate& delegate, FleetModel& model) {
    Selection& selection = context().selection();
    connect(view.selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this, &model, &selection](const QItemSelection& chosen) {
                if (const FleetItem* item = model.itemAt(chosen.indexes().value(0)); item && !m_following)
                    selection.selectNode(model.fleet()->nodeOf(*item).name);
            });
    connect(&delegate, &FleetDelegate::workloadActivated, &selection, &Selection::selectWorkload);
    connect(&delegate, &FleetDelegate::itemActivated, &selection, &Selection::askWhy);
}

void NodesView::setSort(FleetSort sort, bool descending) {
    m_options.sort = sort;
    m_options.descending = descending;
    const QSignalBlocker quiet(m_sort);
    m_sort->setCurrentIndex(static_cast<int>(sort));
    m_rows->header()->setSortIndicator(static_cast<int>(std::ranges::find(sortOfColumn, sort) - sortOfColumn.begin()),
                                       descending ? Qt::DescendingOrder : Qt::AscendingOrder);
    invalidate();
}

void NodesView::showFleet(FleetPtr fleet) {
    m_fleet = std::move(fleet);
    m_light = {}; // It indexes the plan that has gone.
    const Plan& plan = m_fleet->snapshot->plan;
    m_map->setFleet(m_fleet);
    setFleetInPlace(*m_rows, *m_collapsed, m_fleet);
    showMode(m_modeChosen ? mode() : modeFor(plan.nodes.size()));
    m_consolidation->setSnapshot(m_fleet->snapshot);
    m_legend->setPlan(plan);

    // After a replan the view stays where the reader left it, even if the selected node has moved.
    for (QAbstractItemView* view : std::initializer_list<QAbstractItemView*>{m_cards, m_rows})
        view->setAutoScroll(false);
    followSelection();
    for (QAbstractItemView* view : std::initializer_list<QAbstractItemView*>{m_cards, m_rows})
        view->setAutoScroll(true);

    if (m_fleet->shownNodes > 0)
        showContent();
    else
        explainEmptiness();
}

void NodesView::showMode(Mode mode) {
    m_modes->setCurrent(static_cast<int>(mode));
    // Laying out cards takes time for each, so they are made only while they are shown.
    if (const FleetPtr shown = mode == Mode::Cards ? m_fleet : nullptr; shown != m_eachNode->fleet())
        setFleetInPlace(*m_cards, *m_eachNode, shown);
    m_cards->setVisible(mode == Mode::Cards);
    m_map->setVisible(mode == Mode::Map);
    m_rows->setVisible(mode != Mode::Cards);
}

void NodesView::explainEmptiness() {
    const Snapshot& snapshot = *m_fleet->snapshot;
    if (!snapshot.plan.nodes.empty())
        showMessage(Icon::Search, tr("No node matches"),
                    tr("The filter looks at each node's type, pool, zone, capacity type, GPU and workloads."));
    else if (snapshot.project.pools.empty())
        showMessage(Icon::Pool, tr("No nodes yet"), tr("Add a NodePool to say which instances Karpenter may launch."));
    else if (snapshot.plan.pending.empty())
        showMessage(Icon::Workload, tr("No nodes yet"), tr("Add a workload, and the nodes that it needs appear here."));
    else
        showMessage(Icon::Warning, tr("Nothing can be launched"),
                    tr("No pool takes the %1. Pending shows what stands in the way.")
                        .arg(qs(sayCount(snapshot.plan.pendingCount(), "pending pod"))));
}

} // namespace cutlist::ui
