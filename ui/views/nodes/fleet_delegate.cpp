#include "views/nodes/fleet_delegate.h"

#include <QAbstractItemView>
#include <QHelpEvent>
#include <QToolTip>

namespace cutlist::ui {

FleetDelegate::FleetDelegate(const FleetModel& model, const Spotlight& light, QObject* parent)
    : QStyledItemDelegate(parent), m_model(model), m_light(light) {}

bool FleetDelegate::helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                              const QModelIndex& index) {
    const std::optional<FillBar> bar = barAt(option.rect, index, event->pos());
    if (!bar)
        return QStyledItemDelegate::helpEvent(event, view, option, index);
    QToolTip::showText(event->globalPos(), bar->tooltipAt(event->pos().x()), view->viewport(),
                       bar->box().adjusted(0, -space::tight, 0, space::tight));
    return true;
}

std::optional<FillBar> FleetDelegate::barAt(const QRect& cell, const QModelIndex& index, const QPoint& position) const {
    if (m_model.itemAt(index))
        for (const FillBar& bar : barsIn(cell, index))
            if (bar.box().adjusted(0, -space::tight, 0, space::tight).contains(position))
                return bar;
    return std::nullopt;
}

bool FleetDelegate::editorEvent(QEvent* event, QAbstractItemModel*, const QStyleOptionViewItem& option,
                                const QModelIndex& index) {
    const FleetItem* item = m_model.itemAt(index);
    if (event->type() != QEvent::MouseButtonDblClick || !item || !item->parts.empty())
        return false;
    const QPoint position = static_cast<QMouseEvent*>(event)->pos();
    const std::optional<FillBar> bar = barAt(option.rect, index, position);
    if (const int workload = bar ? bar->workloadAt(position.x()) : -1; workload >= 0)
        emit workloadActivated(m_model.fleet()->snapshot->project.workloads[static_cast<std::size_t>(workload)].name);
    else
        emit itemActivated();
    return true;
}

} // namespace cutlist::ui
