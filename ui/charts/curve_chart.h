#pragma once

#include "analysis/cost/cost_curve.h"
#include "charts/chart.h"

namespace cutlist::ui {

/// The bill against one workload's replicas, as steps.
class CurveChart : public Chart {
public:
    explicit CurveChart(QWidget* parent = nullptr);

    void setCurve(const QString& workload, std::vector<CurvePoint> points, const CurvePoint& now);
    const std::vector<CurvePoint>& points() const { return m_points; }

protected:
    void populate(QCustomPlot& plot, const Colors& colors) override;
    QString tooltipAt(const QCustomPlot& plot, const QPointF& position) const override;

private:
    QString m_workload;
    std::vector<CurvePoint> m_points;
    CurvePoint m_now;
};

} // namespace cutlist::ui
