#pragma once

#include "answers/snapshot.h"
#include "jobs/job_runner.h"

#include <QWidget>

class QPushButton;

namespace cutlist::ui {

class Banner;
class TableModel;

/// What consolidation did to reach the fleet that is shown. Hidden unless it was asked for.
class ConsolidationPanel : public QWidget {
public:
    explicit ConsolidationPanel(QWidget* parent = nullptr);

    void setSnapshot(const SnapshotPtr& snapshot);

private:
    Banner* m_summary;
    QPushButton* m_toggle;
    TableModel* m_steps;
    std::weak_ptr<const Snapshot> m_shown;
    JobRunner m_runner;
};

} // namespace cutlist::ui
