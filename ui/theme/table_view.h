#pragma once

#include <QTreeView>

namespace cutlist::ui {

class CellDelegate;

/// Roles that TableView and its sorting understand.
enum TableRole {
    /// A cell's raw number. A cell that has one is right-aligned, and sorts by it.
    FigureRole = Qt::UserRole + 100,
    /// A Tone, as an int.
    ToneRole,
    /// True for a total or a heading.
    StrongRole,
    /// How many characters at the end of the text are an aside, and muted.
    AsideRole,
};

/// Rows under a quiet header, flat or nested. Copy puts the selected rows, or all, on the clipboard as text.
/// A model aligns a column's heading through headerData(Qt::TextAlignmentRole).
class TableView : public QTreeView {
public:
    explicit TableView(QWidget* parent = nullptr);

    /// This column takes the spare width, and the others fit their content.
    void setStretchColumn(int column);
    /// Breaks long text in the stretch column into lines, unless there are hundreds of rows.
    void setWraps(bool wraps);
    /// The headings and rows, with tabs between cells, safe to paste into a spreadsheet.
    QString toText(bool selectedOnly = false) const;
    /// Makes it as tall as its rows, for use inside a scrolling page. Past `mostRows` it scrolls itself.
    void setFitsRows(bool fits, int mostRows = 50);

    void reset() override;
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    void fitColumns();
    void stretch();

    CellDelegate* m_delegate;
    QList<int> m_contentWidths;
    int m_stretchColumn = -1;
    bool m_wraps = false;
    bool m_fitsRows = false;
    int m_mostRows = 0;
};

} // namespace cutlist::ui
