#pragma once

#include "analysis/cost.h"
#include "views/snapshot_view.h"

class QComboBox;
class QSpinBox;

namespace cutlist::ui {

class Chart;
class CostBars;
class CurveChart;
class Label;
class ProgressLine;
class TableModel;
class TableView;

/// A page of the Cost view. Its controls sit in the view's own tool row.
class CostPage : public SnapshotView {
public:
    QWidget* tools() const { return m_tools; }

protected:
    explicit CostPage(Context& context);

    void addTool(QWidget* tool);
    void addSaveButton(Chart* chart);

private:
    QWidget* m_tools;
};

class BreakdownPage : public CostPage {
    Q_OBJECT

public:
    explicit BreakdownPage(Context& context);

protected:
    void refresh(const SnapshotPtr& snapshot) override;
    void followSelection() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void choose(const std::string& group);

    CostGrouping m_shown = CostGrouping::Pool;
    std::vector<CostRow> m_rows;
    bool m_following = false;
    QComboBox* m_grouping;
    CostBars* m_bars;
    TableModel* m_model;
    TableView* m_table;
};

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

class BillPage : public CostPage {
    Q_OBJECT

public:
    explicit BillPage(Context& context);

protected:
    void refresh(const SnapshotPtr& snapshot) override;

private:
    TableModel* m_model;
    Label* m_notes;
};

class QuotaPage : public CostPage {
    Q_OBJECT

public:
    explicit QuotaPage(Context& context);

protected:
    void refresh(const SnapshotPtr& snapshot) override;

private:
    TableModel* m_model;
};

} // namespace cutlist::ui
