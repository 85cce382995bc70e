#include "theme/table_view.h"

#include "theme/style.h"
#include "theme/theme.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QRegularExpression>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace cutlist::ui {
namespace {

class CellDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (index.data(FigureRole).isValid() && !index.data(Qt::TextAlignmentRole).isValid())
            option->displayAlignment = Qt::AlignRight | Qt::AlignVCenter;
        if (const QVariant tone = index.data(ToneRole); tone.isValid())
            for (const auto role : {QPalette::Text, QPalette::HighlightedText})
                option->palette.setColor(role, colorsOf(option->palette).of(static_cast<Tone>(tone.toInt())));
        if (index.data(StrongRole).toBool())
            option->font.setWeight(QFont::DemiBold);
    }
};

/// A spreadsheet would run a name such as `=1+1`, and take a leading quote as quoting.
QString pasteable(const QString& cell) {
    static const QRegularExpression formula(R"(^[=+@"-])");
    static const QRegularExpression figure(R"(^[+-]\$?[\d,.]*%?$)");
    const QString text = cell.simplified();
    return text.contains(formula) && !text.contains(figure) ? "'" + text : text;
}

void appendRows(QString& text, const TableView& view, const QModelIndex& parent, bool selectedOnly) {
    const QAbstractItemModel& model = *view.model();
    for (int row = 0; row < model.rowCount(parent); ++row) {
        const QModelIndex first = model.index(row, 0, parent);
        if (!selectedOnly || view.selectionModel()->isSelected(first)) {
            QStringList cells;
            for (int column = 0; column < model.columnCount(parent); ++column)
                if (!view.isColumnHidden(column))
                    cells << pasteable(first.siblingAtColumn(column).data().toString());
            text += cells.join('\t') + '\n';
        }
        appendRows(text, view, first, selectedOnly);
    }
}

} // namespace

TableView::TableView(QWidget* parent) : QTreeView(parent) {
    constexpr int rowsMeasured = 60;
    setFrameShape(QFrame::NoFrame);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setSelectionMode(ExtendedSelection);
    setVerticalScrollMode(ScrollPerPixel);
    setItemDelegate(new CellDelegate(this));
    header()->setSectionsMovable(false);
    header()->setResizeContentsPrecision(rowsMeasured);
}

void TableView::setStretchColumn(int column) {
    m_stretchColumn = column;
    header()->setStretchLastSection(false);
    fitColumns();
}

void TableView::setFitsRows(bool fits, int mostRows) {
    m_fitsRows = fits;
    m_mostRows = mostRows;
    setSizePolicy(QSizePolicy::Expanding, fits ? QSizePolicy::Fixed : QSizePolicy::Expanding);
}

QString TableView::toText(bool selectedOnly) const {
    if (!model())
        return {};
    QStringList headings;
    for (int column = 0; column < model()->columnCount(); ++column)
        if (!isColumnHidden(column))
            headings << pasteable(model()->headerData(column, Qt::Horizontal).toString());
    QString text = headings.join('\t') + '\n';
    appendRows(text, *this, {}, selectedOnly);
    return text;
}

void TableView::reset() {
    QTreeView::reset();
    updateGeometry();
    // The header learns of the reset after the view does.
    QMetaObject::invokeMethod(this, &TableView::fitColumns, Qt::QueuedConnection);
}

QSize TableView::sizeHint() const {
    if (!m_fitsRows || !model())
        return QTreeView::sizeHint();
    const int rows = std::min(model()->rowCount(), m_mostRows);
    const int scrollBar = horizontalScrollBar()->maximum() > 0 ? horizontalScrollBar()->sizeHint().height() : 0;
    return {QTreeView::sizeHint().width(), (isHeaderHidden() ? 0 : header()->sizeHint().height()) +
                                               (rows > 0 ? rows * sizeHintForRow(0) : 0) + scrollBar};
}

QSize TableView::minimumSizeHint() const {
    return m_fitsRows ? QSize(0, sizeHint().height()) : QTreeView::minimumSizeHint();
}

void TableView::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy) && model())
        QGuiApplication::clipboard()->setText(toText(selectionModel()->hasSelection()));
    else
        QTreeView::keyPressEvent(event);
}

void TableView::contextMenuEvent(QContextMenuEvent* event) {
    QMenu menu(this);
    menu.addActions(actions());
    menu.addSeparator();
    menu.addAction(tr("Copy Rows"), [this] { QGuiApplication::clipboard()->setText(toText(true)); })
        ->setEnabled(model() && selectionModel()->hasSelection());
    menu.addAction(tr("Copy Table"), [this] { QGuiApplication::clipboard()->setText(toText()); });
    menu.exec(event->globalPos());
}

void TableView::resizeEvent(QResizeEvent* event) {
    QTreeView::resizeEvent(event);
    stretch();
}

void TableView::showEvent(QShowEvent* event) {
    QTreeView::showEvent(event);
    fitColumns();
}

void TableView::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QTreeView::drawRow(painter, option, index);
    const Colors& colors = colorsOf(this);
    painter->fillRect(QRect(0, option.rect.bottom(), viewport()->width(), 1),
                      blend(colors.background, colors.border, 0.5));
}

void TableView::fitColumns() {
    constexpr int widest = 360;
    if (m_stretchColumn < 0 || !isVisible())
        return;
    for (int column = 0; column < header()->count(); ++column)
        if (column != m_stretchColumn && !isColumnHidden(column))
            setColumnWidth(column,
                           std::min(widest, std::max(sizeHintForColumn(column), header()->sectionSizeHint(column))));
    stretch();
}

void TableView::stretch() {
    constexpr int narrowest = 130;
    if (m_stretchColumn < 0 || m_stretchColumn >= header()->count())
        return;
    const int others = header()->length() - columnWidth(m_stretchColumn);
    setColumnWidth(m_stretchColumn, std::max(narrowest, viewport()->width() - others));
    if (m_fitsRows)
        updateGeometry();
}

} // namespace cutlist::ui
