#include "views/progress_line.h"

#include "jobs/job_runner.h"
#include "theme/theme.h"

#include <QPainter>
#include <QTimer>

namespace cutlist::ui {

ProgressLine::ProgressLine(const JobRunner& runner, QWidget* parent) : QWidget(parent), m_delay(new QTimer(this)) {
    setFixedHeight(2);
    m_delay->setSingleShot(true);
    m_delay->setInterval(150);
    connect(m_delay, &QTimer::timeout, this, [this] {
        m_shown = true;
        update();
    });
    connect(&runner, &JobRunner::busyChanged, this, [this](bool busy) {
        m_shown = false;
        m_share = 0;
        busy ? m_delay->start() : m_delay->stop();
        update();
    });
    connect(&runner, &JobRunner::progressed, this, [this](const QString&, qint64 done, qint64 total) {
        m_share = total > 0 ? static_cast<double>(done) / static_cast<double>(total) : 0;
        update();
    });
}

void ProgressLine::paintEvent(QPaintEvent*) {
    if (!m_shown)
        return;
    const Colors& colors = colorsOf(this);
    QPainter painter(this);
    painter.fillRect(rect(), colors.selection);
    painter.fillRect(0, 0, qRound(width() * m_share), height(), colors.accent);
}

} // namespace cutlist::ui
