#pragma once

#include "charts/picture.h"
#include "theme/theme.h"

#include <QWidget>

class QCustomPlot;

namespace cutlist::ui {

/// A QCustomPlot in the theme's colours. Its header is slow to compile, so it stays behind this class.
class Chart : public QWidget, public Picture {
    Q_OBJECT

public:
    /// `name` is its accessible name.
    explicit Chart(const QString& name, QWidget* parent = nullptr);

    /// Asks where to save it.
    void offerToSave();

protected:
    /// Adds the plottables to an empty plot.
    virtual void populate(QCustomPlot& plot, const Colors& colors) = 0;
    /// For a place in the plot; empty for none.
    virtual QString tooltipAt(const QCustomPlot& plot, const QPointF& position) const = 0;
    virtual void clickedAt(const QCustomPlot& plot, const QPointF& position);
    void redraw();

    QSize pictureSize() const override;
    void paintPicture(QPaintDevice& device) override;
    void changeEvent(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void build(const Colors& colors);

    QCustomPlot* m_plot;
};

} // namespace cutlist::ui
