#include "dialogs/environment_dialog.h"

#include "models/table_model.h"
#include "theme/label.h"
#include "theme/table_view.h"
#include "theme/text.h"
#include "views/tables.h"

#include <QDialogButtonBox>
#include <QPushButton>
#include <QVBoxLayout>

namespace cutlist::ui {

EnvironmentDialog::EnvironmentDialog(const QString& repository, const std::vector<ClusterEnvironment>& environments,
                                     QWidget* parent)
    : QDialog(parent) {
    constexpr int mostRows = 12;
    setWindowTitle(tr("Choose an Environment"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(500);

    std::vector<Row> rows;
    for (const ClusterEnvironment& environment : environments)
        rows.push_back({{textCell(environment.name), textCell(environment.root, Tone::Muted),
                         textCell(environment.layout, Tone::Muted)}});
    auto* model = new TableModel({{tr("Environment")}, {tr("Starts at")}, {tr("Layout")}});
    model->setRows(std::move(rows));
    TableView* table = makeTable(model, tr("Environments"));
    table->setStretchColumn(1);
    table->setFitsRows(true, mostRows);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setCurrentIndex(model->index(0, 0));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Open)->setDefault(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(space::large, space::large, space::large, space::large);
    layout->setSpacing(space::small);
    layout->addWidget(makeParagraph(tr("Which environment of %1?").arg(repository), Tone::Normal, TextRole::Title));
    layout->addWidget(makeParagraph(tr("A plan is for one cluster. You can switch above the outline."), Tone::Muted));
    layout->addWidget(table);
    layout->addStretch();
    layout->addSpacing(space::small);
    layout->addWidget(buttons);

    connect(table, &TableView::doubleClicked, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::accepted, this,
            [this, table] { emit chosen(table->currentIndex().siblingAtColumn(0).data().toString()); });
}

} // namespace cutlist::ui
