#include "theme/cell_delegate.h"

#include "theme/table_view.h"
#include "theme/theme.h"

#include <QPainter>
#include <QTextLayout>

namespace cutlist::ui {
namespace {

/// Breaks the text into lines, and returns their height.
int flow(QTextLayout& layout, int width) {
    double height = 0;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(width);
        line.setPosition({0, height});
        height += line.height();
    }
    layout.endLayout();
    return qRound(height);
}

} // namespace

CellDelegate::CellDelegate(QTreeView* view) : QStyledItemDelegate(view), m_view(view) {}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const int aside = index.data(AsideRole).toInt();
    const bool wraps = index.column() == m_wrappedColumn;
    if (aside == 0 && !wraps) {
        QStyledItemDelegate::paint(painter, option, index);
        return;
    }
    QStyleOptionViewItem cell = option;
    initStyleOption(&cell, index);
    const QRect room = textRoom(cell);
    QTextLayout::FormatRange muted{static_cast<int>(cell.text.size()) - aside, aside, {}};
    muted.format.setForeground(colorsOf(cell.palette).muted);
    QTextLayout layout(wraps ? cell.text : cell.fontMetrics.elidedText(cell.text, Qt::ElideRight, room.width()),
                       cell.font);
    layout.setFormats({muted});
    const int height = flow(layout, wraps ? room.width() : QWIDGETSIZE_MAX);

    cell.text.clear();
    m_view->style()->drawControl(QStyle::CE_ItemViewItem, &cell, painter, m_view);
    painter->save();
    painter->setClipRect(option.rect, Qt::IntersectClip);
    painter->setPen(cell.palette.color(QPalette::Text));
    layout.draw(painter, QPoint(room.left(), option.rect.top() + (option.rect.height() - height) / 2));
    painter->restore();
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const QSize size = QStyledItemDelegate::sizeHint(option, index);
    if (index.column() != m_wrappedColumn)
        return size;
    QStyleOptionViewItem cell = option;
    initStyleOption(&cell, index);
    cell.rect = {0, 0, m_view->columnWidth(index.column()), size.height()};
    QTextLayout layout(cell.text, cell.font);
    return size.expandedTo({0, flow(layout, textRoom(cell).width()) + space::small + 2});
}

void CellDelegate::initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const {
    QStyledItemDelegate::initStyleOption(option, index);
    if (index.data(FigureRole).isValid() && !index.data(Qt::TextAlignmentRole).isValid())
        option->displayAlignment = Qt::AlignRight | Qt::AlignVCenter;
    if (const QVariant tone = index.data(ToneRole); tone.isValid() && m_view->isEnabled())
        for (const auto role : {QPalette::Text, QPalette::HighlightedText})
            option->palette.setColor(role, colorsOf(option->palette).of(static_cast<Tone>(tone.toInt())));
    if (index.data(StrongRole).toBool())
        option->font.setWeight(QFont::DemiBold);
}

QRect CellDelegate::textRoom(const QStyleOptionViewItem& cell) const {
    const int iconRoom = cell.icon.isNull() ? 0 : cell.decorationSize.width() + space::small;
    return cell.rect.adjusted(space::small + iconRoom, 0, -space::small, 0);
}

} // namespace cutlist::ui
