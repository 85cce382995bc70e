#pragma once

#include <QPointer>
#include <QWidget>

#include <functional>

namespace cutlist::ui {

/// The handle by which one of a column of rows is dragged to another place. With the focus, Up and Down move it too.
class DragGrip : public QWidget {
    Q_OBJECT

public:
    /// `rows` gives all the rows, top to bottom. They share a parent, and the one at `index` holds this grip.
    DragGrip(int index, std::function<std::vector<QWidget*>()> rows);

signals:
    /// Rows do not move by themselves: whoever owns them changes what they show.
    void moved(int from, int to);

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    int placeAt(const QPoint& point) const;
    void moveTo(int place);
    void endDrag();

    int m_index;
    std::function<std::vector<QWidget*>()> m_rows;
    QPointer<QWidget> m_marker; ///< The line where the row would go; it exists while a drag does.
};

} // namespace cutlist::ui
