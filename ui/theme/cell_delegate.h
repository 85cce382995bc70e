#pragma once

#include <QStyledItemDelegate>

class QTreeView;

namespace cutlist::ui {

/// Paints a TableView's cells by their TableRole.
class CellDelegate : public QStyledItemDelegate {
public:
    explicit CellDelegate(QTreeView* view);

    /// -1 for none.
    void setWrappedColumn(int column) { m_wrappedColumn = column; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override;

private:
    QRect textRoom(const QStyleOptionViewItem& cell) const;

    QTreeView* m_view;
    int m_wrappedColumn = -1;
};

} // namespace cutlist::ui
