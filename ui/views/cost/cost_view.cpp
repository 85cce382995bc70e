#include "views/cost/cost_view.h"

#include "theme/controls.h"
#include "views/cost/bill_page.h"
#include "views/cost/breakdown_page.h"
#include "views/cost/curve_page.h"
#include "views/cost/quota_page.h"

#include <QBoxLayout>
#include <QStackedWidget>

namespace cutlist::ui {

CostView::CostView(Context& context, QWidget* parent)
    : QWidget(parent), m_switch(new Segmented({tr("Breakdown"), tr("Replicas"), tr("Bill"), tr("Quotas")})),
      m_pages(new QStackedWidget), m_tools(new QStackedWidget) {
    useContentBackground(this);
    setAccessibleName(tr("Cost"));
    for (CostPage* page : std::initializer_list<CostPage*>{new BreakdownPage(context), new CurvePage(context),
                                                           new BillPage(context), new QuotaPage(context)}) {
        m_pages->addWidget(page);
        m_tools->addWidget(page->tools());
    }
    m_tools->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(m_switch, &Segmented::chosen, this, [this](int index) { showPage(static_cast<Page>(index)); });

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(space::large, space::medium, space::large, space::small);
    bar->setSpacing(space::small);
    bar->addWidget(m_switch);
    bar->addWidget(m_tools, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(bar);
    layout->addWidget(m_pages, 1);
}

void CostView::showPage(Page page) {
    const int index = static_cast<int>(page);
    m_switch->setCurrent(index);
    m_pages->setCurrentIndex(index);
    m_tools->setCurrentIndex(index);
}

} // namespace cutlist::ui
