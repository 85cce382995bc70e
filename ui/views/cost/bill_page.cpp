#include "views/cost/bill_page.h"

#include "catalog/catalog.h"
#include "core/text.h"
#include "core/wording.h"
#include "models/cost_tables.h"
#include "simulate/planner.h"
#include "theme/label.h"
#include "theme/table_view.h"
#include "theme/text.h"
#include "views/page.h"
#include "views/tables.h"

#include <QBoxLayout>

namespace cutlist::ui {

BillPage::BillPage(Context& context)
    : CostPage(context), m_model(new TableModel(billColumns(), this)), m_notes(makeParagraph({}, Tone::Muted)) {
    TableView* table = makeTable(m_model, tr("Bill"));
    table->setFitsRows(true);
    m_notes->setContentsMargins(space::small, space::small, space::small, 0);
    auto* page = new Page(space::small);
    page->add(table);
    page->add(m_notes);
    content()->addWidget(page);
    addScenarioButton(tr("State Discounts and Fees"), {"spec", "billing", "discounts"});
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

} // namespace cutlist::ui
