#pragma once

#include "analysis/cost/cost.h"
#include "views/cost/cost_page.h"

class QComboBox;

namespace cutlist::ui {

class CostBars;
class TableModel;
class TableView;

/// The bill by workload, namespace, pool or zone: bars above their table.
class BreakdownPage : public CostPage {
    Q_OBJECT

public:
    explicit BreakdownPage(Context& context);

protected:
    void refresh(const SnapshotPtr& snapshot) override;
    void followSelection() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void choose(const std::string& group);

    CostGrouping m_shown = CostGrouping::Pool;
    std::vector<CostRow> m_rows;
    bool m_following = false;
    QComboBox* m_grouping;
    CostBars* m_bars;
    TableModel* m_model;
    TableView* m_table;
};

} // namespace cutlist::ui
