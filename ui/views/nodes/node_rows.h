#pragma once

#include "theme/table_view.h"
#include "views/nodes/fleet_delegate.h"

namespace cutlist::ui {

/// A row for each type, which opens into its sets of identical nodes.
class NodeRows : public TableView {
public:
    NodeRows(FleetModel& model, const Spotlight& light, QWidget* parent = nullptr);

    FleetDelegate* delegate() const { return m_delegate; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QString identityOf(const QModelIndex& index) const;
    void restoreRows();
    void shareWidth();

    FleetModel& m_model;
    FleetDelegate* m_delegate;
    QSet<QString> m_open; ///< Rows stay open through a replan.
};

} // namespace cutlist::ui
