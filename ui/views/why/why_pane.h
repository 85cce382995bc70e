#pragma once

#include "views/snapshot_view.h"

namespace cutlist::ui {

class ExplanationPage;

/// Explains the selected node or workload.
class WhyPane : public SnapshotView {
    Q_OBJECT

public:
    explicit WhyPane(Context& context, QWidget* parent = nullptr);

protected:
    void refresh(const SnapshotPtr& snapshot) override;
    void followSelection() override;

private:
    std::string m_node;
    std::string m_workload;
    ExplanationPage* m_page;
};

} // namespace cutlist::ui
