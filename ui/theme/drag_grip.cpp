#include "theme/drag_grip.h"

#include "theme/icons.h"
#include "theme/style.h"

#include <QKeyEvent>
#include <QPainter>

namespace cutlist::ui {

DragGrip::DragGrip(int index, std::function<std::vector<QWidget*>()> rows) : m_index(index), m_rows(std::move(rows)) {
    setFixedSize(20, 24);
    setCursor(Qt::OpenHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setAccessibleName(tr("Move choice %1").arg(index + 1));
    setToolTip(tr("Drag to reorder, or press Up or Down"));
}

void DragGrip::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const Colors& colors = colorsOf(this);
    if (hasFocus())
        paintPanel(painter, rect(), {}, colors.accent);
    paintIcon(painter, QRectF(2, 4, 16, 16), Icon::Grip, m_marker ? colors.accent : colors.muted);
}

void DragGrip::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)
        moveTo(m_index + (event->key() == Qt::Key_Up ? -1 : 1));
    else
        QWidget::keyPressEvent(event);
}

void DragGrip::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return endDrag();
    setCursor(Qt::ClosedHandCursor);
    m_marker = new QWidget(m_rows().front()->parentWidget());
    QPalette palette = m_marker->palette();
    palette.setColor(m_marker->backgroundRole(), colorsOf(this).accent);
    m_marker->setPalette(palette);
    m_marker->setAutoFillBackground(true);
    update();
}

void DragGrip::mouseMoveEvent(QMouseEvent* event) {
    if (!m_marker)
        return;
    const int place = placeAt(event->position().toPoint());
    const QRect row = m_rows()[static_cast<std::size_t>(place)]->geometry();
    m_marker->setGeometry(row.left(), place < m_index ? row.top() : row.bottom() - 2, row.width(), 3);
    m_marker->setVisible(place != m_index);
    m_marker->raise();
}

void DragGrip::mouseReleaseEvent(QMouseEvent* event) {
    const bool dragging = !m_marker.isNull();
    endDrag();
    if (dragging)
        moveTo(placeAt(event->position().toPoint()));
}

int DragGrip::placeAt(const QPoint& point) const {
    const std::vector<QWidget*> rows = m_rows();
    const int height = mapTo(rows.front()->parentWidget(), point).y();
    return static_cast<int>(
        std::count_if(rows.begin() + 1, rows.end(), [&](QWidget* row) { return row->y() <= height; }));
}

void DragGrip::moveTo(int place) {
    const std::vector<QWidget*> rows = m_rows();
    if (place == m_index || place < 0 || place >= std::ssize(rows))
        return;
    if (hasFocus())
        rows[static_cast<std::size_t>(place)]->findChild<DragGrip*>()->setFocus(Qt::TabFocusReason);
    emit moved(m_index, place);
}

void DragGrip::endDrag() {
    delete m_marker;
    setCursor(Qt::OpenHandCursor);
    update();
}

} // namespace cutlist::ui
