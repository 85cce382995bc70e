#include "views/cost/quota_page.h"

#include "models/cost_tables.h"
#include "theme/label.h"
#include "theme/table_view.h"
#include "views/page.h"
#include "views/progress_line.h"
#include "views/tables.h"

#include <QBoxLayout>

namespace cutlist::ui {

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
    addScenarioButton(tr("State Your Quotas"), {"spec", "quotas"});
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
