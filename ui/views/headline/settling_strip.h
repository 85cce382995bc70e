#pragma once

#include "analysis/reasons/settling.h"
#include "document/context.h"

#include <QWidget>

namespace cutlist::ui {

class TableModel;

/// What happens to a running cluster on its way to rest. It is hidden when nothing does.
/// Activating a step opens its workload or pool.
class SettlingStrip : public QWidget {
public:
    explicit SettlingStrip(Context& context, QWidget* parent = nullptr);

private:
    void refresh();
    void open(const SettlingStep& step);

    Context& m_context;
    std::vector<SettlingStep> m_steps;
    TableModel* m_model;
    JobRunner m_runner;
};

} // namespace cutlist::ui
