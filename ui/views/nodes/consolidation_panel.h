#pragma once

#include "model/plan.h"

#include <QWidget>

class QPushButton;

namespace cutlist::ui {

class Banner;
class TableModel;

/// What consolidation did to reach the fleet that is shown. Hidden unless it was asked for.
class ConsolidationPanel : public QWidget {
public:
    explicit ConsolidationPanel(QWidget* parent = nullptr);

    void setPlan(const Plan& plan);

private:
    Banner* m_summary;
    QPushButton* m_toggle;
    TableModel* m_steps;
};

} // namespace cutlist::ui
