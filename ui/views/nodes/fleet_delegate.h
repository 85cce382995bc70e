#pragma once

#include "models/fleet_model.h"
#include "views/nodes/fill_bar.h"

#include <QStyledItemDelegate>

namespace cutlist::ui {

/// What cards and rows share: bars that name the pod under the mouse, and select its workload on a double click.
class FleetDelegate : public QStyledItemDelegate {
    Q_OBJECT

public:
    FleetDelegate(const FleetModel& model, const Spotlight& light, QObject* parent);

    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override;
    /// Null when no bar lies at `position` in the cell.
    std::optional<FillBar> barAt(const QRect& cell, const QModelIndex& index, const QPoint& position) const;
    virtual std::vector<FillBar> barsIn(const QRect& cell, const QModelIndex& index) const = 0;

signals:
    void workloadActivated(const std::string& name);
    /// A double click anywhere else on an item.
    void itemActivated();

protected:
    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                     const QModelIndex& index) override;

    const FleetModel& m_model;
    const Spotlight& m_light;
};

} // namespace cutlist::ui
