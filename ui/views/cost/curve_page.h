#pragma once

#include "views/cost/cost_page.h"

class QComboBox;
class QSpinBox;

namespace cutlist::ui {

class CurveChart;
class ProgressLine;

/// The whole bill against one workload's replicas.
class CurvePage : public CostPage {
    Q_OBJECT

public:
    explicit CurvePage(Context& context);

protected:
    void refresh(const SnapshotPtr& snapshot) override;
    void followSelection() override;
    void forget() override;

private:
    void listWorkloads(const Project& project);
    void setWorkload(const std::string& name);

    std::string m_workload;
    bool m_rangeChosen = false;
    QComboBox* m_workloads;
    QSpinBox* m_upTo;
    ProgressLine* m_progress;
    CurveChart* m_chart;
};

} // namespace cutlist::ui
