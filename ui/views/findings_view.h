#pragma once

#include "document/context.h"

#include <QWidget>

namespace cutlist::ui {

class TableModel;
class TableView;

/// What was assumed, left out or wrong. Activating a finding opens its place in the input.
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

    Context& m_context;
    Findings m_findings;
    QString m_summary;
    TableModel* m_model;
    TableView* m_table;
    QWidget* m_none;
    JobRunner m_runner;
};

} // namespace cutlist::ui
