#pragma once

#include "theme/theme.h"

#include <QScrollArea>

class QVBoxLayout;

namespace cutlist::ui {

class Label;
class TableModel;
class TableView;

/// A column of widgets that scrolls as one, for a view that reads like a document.
class Page : public QScrollArea {
public:
    explicit Page(int margin = space::large, QWidget* parent = nullptr);

    void add(QWidget* widget);
    Label* addHeading(const QString& text);
    /// The widgets go later, so a click on one of them may be what calls this.
    void clear();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QVBoxLayout* m_column;
};

/// A table on `model`, whose first column takes the spare width.
TableView* makeTable(TableModel* model, const QString& accessibleName);
/// Margins that line a table's text up with the rest of a view.
QWidget* inset(TableView* table);
/// Lets a click on a heading sort. Until then the rows keep their own order.
void makeSortable(TableView& table);

} // namespace cutlist::ui
