#pragma once

#include <QString>

class QWidget;

namespace cutlist::ui {

class TableModel;
class TableView;

/// A table on `model`, whose first column takes the spare width.
TableView* makeTable(TableModel* model, const QString& accessibleName);
/// Margins that line a table's text up with the rest of a view.
QWidget* alignedWithView(TableView* table);
/// Lets a click on a heading sort. Until then the rows keep their own order.
void makeSortable(TableView& table);

} // namespace cutlist::ui
