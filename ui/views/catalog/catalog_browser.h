#pragma once

#include "formats/editing/pool_type_edits.h"
#include "models/catalog_table.h"
#include "views/snapshot_view.h"

class QComboBox;
class QPushButton;

namespace cutlist::ui {

class Label;
class TableView;

/// The region's instance types, to filter and sort, and to put into a pool.
class CatalogBrowser : public SnapshotView {
    Q_OBJECT

public:
    explicit CatalogBrowser(Context& context, QWidget* parent = nullptr);

protected:
    void refresh(const SnapshotPtr& snapshot) override;
    void followSelection() override;

private:
    void addFilters();
    QWidget* makeFooter();
    void listPools(const Project& project);
    void showListing(std::shared_ptr<const TypeList> types, const CatalogQuery& query, CatalogListing listing);
    void updateFooter();
    void putInPool(TypeChoice choice);

    CatalogQuery m_query;
    CatalogQuery m_listedQuery;
    std::shared_ptr<const TypeList> m_types;
    QString m_count;
    TableModel* m_model;
    TableView* m_table;
    Label* m_status;
    QComboBox* m_pools;
    QPushButton* m_add;
    QPushButton* m_limit;
};

} // namespace cutlist::ui
