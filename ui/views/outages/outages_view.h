#pragma once

#include "analysis/whatif/outages.h"
#include "views/search_view.h"

namespace cutlist::ui {

class Label;
class TableModel;
class TableView;

/// The plan under each loss of capacity, worst first, and what the chosen loss does to each workload.
class OutagesView : public SearchView {
    Q_OBJECT

public:
    explicit OutagesView(Context& context, QWidget* parent = nullptr);

protected:
    void refresh(const SnapshotPtr& snapshot) override;

private:
    void showOutages(Outages outages);
    void showImpacts();
    const Outage* chosen() const;

    Outages m_outages;
    TableModel* m_losses;
    TableModel* m_impacts;
    TableView* m_matrix;
    Label* m_impactTitle;
};

} // namespace cutlist::ui
