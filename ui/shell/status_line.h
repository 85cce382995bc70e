#pragma once

#include "document/context.h"

#include <QStatusBar>

class QToolButton;

namespace cutlist::ui {

class Label;

/// Passing notices, the progress of long work, Karpenter's version, and the age of the prices.
class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusLine(Context& context, QWidget* parent = nullptr);

    /// Shows the runner's progress once it has taken a moment, with a button that cancels it.
    void follow(JobRunner& runner, const QString& activity);

private:
    QWidget* addActivity(const JobRunner& runner, const QString& activity);
    void describePlan();

    Context& m_context;
    Label* m_time;
    QToolButton* m_prices;
};

} // namespace cutlist::ui
