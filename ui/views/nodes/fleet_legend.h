#pragma once

#include "models/fleet.h"

#include <QWidget>

#include <set>

namespace cutlist::ui {

/// Says in words what the colours of the bars mean.
class FleetLegend : public QWidget {
public:
    explicit FleetLegend(QWidget* parent = nullptr);

    /// Only the capacity types that the plan has are named.
    void setPlan(const Plan& plan);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::set<CapacityType> m_types;
};

} // namespace cutlist::ui
