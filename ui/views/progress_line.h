#pragma once

#include <QWidget>

class QTimer;

namespace cutlist::ui {

class JobRunner;

/// A thin line that shows a runner's progress. It keeps its room, and stays blank for work that ends at once.
class ProgressLine : public QWidget {
public:
    explicit ProgressLine(const JobRunner& runner, QWidget* parent = nullptr);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QTimer* m_delay;
    bool m_shown = false;
    double m_share = 0;
};

} // namespace cutlist::ui
