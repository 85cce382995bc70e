#pragma once

#include "theme/theme.h"

#include <QAbstractButton>

namespace cutlist::ui {

/// A figure, a bar and what they stand for, on one line: a step of a funnel, or one of a few sums to compare.
class BarRow : public QAbstractButton {
public:
    /// `widestFigure` is that of the rows that it lines up with. `share` is from 0 to 1.
    BarRow(const QString& figure, const QString& widestFigure, double share, const QString& label, Tone tone);

    /// Makes it look and act like a link.
    void setClickable(const QString& hint);
    QSize sizeHint() const override;
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    int barWidth(int width) const;
    int labelLeft(int width) const;

    QString m_figure;
    int m_figureWidth;
    double m_share;
    QString m_label;
    Tone m_tone;
};

} // namespace cutlist::ui
