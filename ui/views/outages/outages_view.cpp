#include "views/outages/outages_view.h"

#include "answers/questions.h"
#include "core/wording.h"
#include "models/analysis_tables.h"
#include "report/analysis_reports.h"
#include "theme/label.h"
#include "theme/table_view.h"
#include "theme/text.h"
#include "views/tables.h"

#include <QBoxLayout>

namespace cutlist::ui {

OutagesView::OutagesView(Context& context, QWidget* parent)
    : SearchView(context, parent), m_losses(new TableModel(columnsOf(report::outagesTable({})), this)),
      m_impacts(new TableModel(impactColumns(), this)), m_matrix(makeTable(m_losses, tr("Outages"))),
      m_impactTitle(new Label({}, TextRole::Strong)) {
    constexpr int mostRows = 9;
    setAccessibleName(tr("Outages"));
    m_matrix->setStretchColumn(m_losses->columnCount() - 1);
    m_matrix->setWraps(true);
    m_matrix->setFitsRows(true, mostRows);
    m_matrix->setSelectionMode(QAbstractItemView::SingleSelection);
    makeSortable(*m_matrix);
    TableView* impacts = makeTable(m_impacts, tr("Workloads under the loss"));
    impacts->setStretchColumn(3);
    impacts->setWraps(true);
    m_impactTitle->setElided(true);
    m_impactTitle->setContentsMargins(space::large, space::large, space::large, 0);
    content()->addWidget(alignedWithView(m_matrix));
    content()->addWidget(m_impactTitle);
    content()->addWidget(alignedWithView(impacts), 1);

    connect(m_matrix->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &OutagesView::showImpacts);
    connect(impacts, &TableView::activated, this, [this](const QModelIndex& row) {
        this->context().selection().selectWorkload(
            chosen()->impacts[static_cast<std::size_t>(m_impacts->keyAt(row))].workload);
    });
}

void OutagesView::refresh(const SnapshotPtr& snapshot) {
    runner().run([snapshot](const Control& control) { return answers::findOutages(*snapshot, control); },
                 [this](Outages outages) { showOutages(std::move(outages)); });
}

void OutagesView::showOutages(Outages outages) {
    const std::string wasChosen = chosen() ? chosen()->title : std::string();
    m_outages = std::move(outages);
    const std::vector<Outage>& losses = m_outages.losses;
    const report::Table table = report::outagesTable(m_outages);
    m_losses->setTable(columnsOf(table), rowsOf(table));
    if (losses.empty()) {
        setSummary({});
        showMessage(
            Icon::Outage, tr("Nothing to lose"),
            tr("Once the plan has nodes, this shows what happens without spot, a zone, a family or a GPU model."));
        return;
    }
    const auto fatal = std::ranges::count_if(losses, &Outage::isSinglePointOfFailure);
    const QString tried = qs(sayCount(std::ssize(losses), "loss"));
    setSummary(fatal == 0 ? tr("%1 tried. Every pod finds another node.").arg(tried)
                          : tr("%1 tried. %2 of failure.").arg(tried, qs(sayCount(fatal, "single point"))));
    const QModelIndex again =
        m_losses->findKey(static_cast<int>(std::ranges::find(losses, wasChosen, &Outage::title) - losses.begin()));
    m_matrix->setCurrentIndex(again.isValid() ? again : m_losses->index(0, 0));
    showContent();
}

void OutagesView::showImpacts() {
    const Outage* loss = chosen();
    m_impacts->setRows(loss ? impactRows(*loss) : std::vector<Row>());
    m_impactTitle->setText(loss ? tr("%1 lost: the fleet becomes %2, at %3/month")
                                      .arg(qs(loss->title), qs(sayCount(loss->headline.nodes, "node")),
                                           qs(sayMoney(loss->headline.perMonth)))
                                : QString());
}

const Outage* OutagesView::chosen() const {
    const int key = m_losses->keyAt(m_matrix->currentIndex());
    return key < 0 ? nullptr : &m_outages.losses[static_cast<std::size_t>(key)];
}

} // namespace cutlist::ui
