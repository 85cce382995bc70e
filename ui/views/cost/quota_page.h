#pragma once

#include "views/cost/cost_page.h"

namespace cutlist::ui {

class Banner;
class TableModel;

/// The vCPU quotas that the plan needs, now and at peak.
class QuotaPage : public CostPage {
    Q_OBJECT

public:
    explicit QuotaPage(Context& context);

protected:
    void refresh(const SnapshotPtr& snapshot) override;

private:
    TableModel* m_model;
    Banner* m_pending;
};

} // namespace cutlist::ui
