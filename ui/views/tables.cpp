#include "views/tables.h"

#include "models/table_model.h"
#include "theme/table_view.h"

#include <QBoxLayout>
#include <QHeaderView>

namespace cutlist::ui {

TableView* makeTable(TableModel* model, const QString& accessibleName) {
    auto* table = new TableView;
    table->setAccessibleName(accessibleName);
    table->setModel(model);
    table->setStretchColumn(0);
    if (!model->QObject::parent())
        model->setParent(table);
    return table;
}

QWidget* alignedWithView(TableView* table) {
    auto* frame = new QWidget;
    auto* layout = new QVBoxLayout(frame);
    layout->setContentsMargins(space::small, 0, space::small, 0);
    layout->addWidget(table);
    return frame;
}

void makeSortable(TableView& table) {
    table.header()->setSortIndicator(-1, Qt::AscendingOrder);
    table.setSortingEnabled(true);
}

} // namespace cutlist::ui
