#pragma once

#include "views/snapshot_view.h"

namespace cutlist::ui {

class Chart;

/// A page of the Cost view. Its controls sit in the view's own tool row.
class CostPage : public SnapshotView {
public:
    QWidget* tools() const { return m_tools; }

protected:
    explicit CostPage(Context& context);

    void addTool(QWidget* tool);
    void addSaveButton(Chart* chart);
    /// A button that opens this field of the Scenario. A project that has no Scenario gets one.
    void addScenarioButton(const QString& text, const Path& field);

private:
    QWidget* m_tools;
};

} // namespace cutlist::ui
