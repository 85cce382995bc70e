#pragma once

#include "document/context.h"

#include <QWidget>

#include <set>

namespace cutlist::ui {

class TableModel;
class TableView;

/// What was assumed, left out or wrong. Activating a finding opens its place in the input. One that stands for several
/// objects unfolds into a row for each.
class FindingsView : public QWidget {
    Q_OBJECT

public:
    explicit FindingsView(Context& context, QWidget* parent = nullptr);

    /// "1 error, 3 warnings"; empty when there is no finding.
    QString summary() const { return m_summary; }

signals:
    void summaryChanged(const QString& summary);

private:
    void refresh();
    void showRows();
    void setUnfolded(const QModelIndex& row, bool unfolded);
    const Finding& findingAt(const QModelIndex& row) const;

    Context& m_context;
    Findings m_findings;
    std::vector<const Finding*> m_rows; ///< Into m_findings.
    std::set<std::string> m_unfolded;
    QString m_summary;
    TableModel* m_model;
    TableView* m_table;
    QWidget* m_none;
    JobRunner m_runner;
};

} // namespace cutlist::ui
