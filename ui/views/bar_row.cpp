#include "views/bar_row.h"

#include "theme/icons.h"
#include "theme/style.h"
#include "theme/text.h"

#include <QPainter>

namespace cutlist::ui {
namespace {

constexpr int rowBarHeight = 10;
constexpr int barRowPadding = 3;
constexpr int chevron = 16;

} // namespace

BarRow::BarRow(const QString& figure, const QString& widestFigure, double share, const QString& label, Tone tone)
    : m_figure(figure),
      m_figureWidth(QFontMetrics(fontFor(TextRole::Strong)).horizontalAdvance(widestFigure) + space::small),
      m_share(share), m_label(label), m_tone(tone) {
    setText(withoutMnemonic(figure + ' ' + label));
    setFocusPolicy(Qt::NoFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
}

void BarRow::setClickable(const QString& hint) {
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setToolTip(plainTooltip(hint));
}

QSize BarRow::sizeHint() const {
    return {200, fontMetrics().height() + 2 * barRowPadding};
}

int BarRow::heightForWidth(int width) const {
    const QRect room(0, 0, std::max(40, width - labelLeft(width) - chevron), 0);
    return std::max(fontMetrics().height(), fontMetrics().boundingRect(room, Qt::TextWordWrap, m_label).height()) +
           2 * barRowPadding;
}

void BarRow::paintEvent(QPaintEvent*) {
    const Colors& colors = colorsOf(this);
    const bool clickable = focusPolicy() != Qt::NoFocus;
    QPainter painter(this);
    if (clickable && (underMouse() || hasFocus()))
        paintPanel(painter, rect(), colors.hover, hasFocus() ? colors.accent : QColor());

    const QRect line(0, barRowPadding, m_figureWidth, fontMetrics().height());
    QRect bar(line.right() + space::small, line.center().y() - rowBarHeight / 2 + 1, barWidth(width()), rowBarHeight);
    paintPanel(painter, bar, m_tone == Tone::Error ? colors.wash(m_tone) : colors.track,
               m_tone == Tone::Error ? colors.error : QColor(), 2);
    bar.setWidth(std::max(2, qRound(bar.width() * std::min(1.0, m_share))));
    if (m_share > 0)
        paintPanel(painter, bar, m_tone == Tone::Muted ? colors.daemons : colors.of(m_tone), {}, 2);

    painter.setPen(m_tone == Tone::Error ? colors.error : colors.text);
    painter.drawText(rect().adjusted(labelLeft(width()), barRowPadding, -chevron, 0), Qt::TextWordWrap, m_label);
    painter.setFont(fontFor(TextRole::Strong));
    painter.drawText(line, Qt::AlignRight, m_figure);
    if (clickable)
        paintIcon(painter, QRect(width() - chevron, line.top(), chevron - 2, line.height()), Icon::ChevronRight,
                  colors.muted);
}

int BarRow::barWidth(int width) const {
    return std::clamp((width - 200) * 2 / 5, 40, 420);
}

int BarRow::labelLeft(int width) const {
    return m_figureWidth + barWidth(width) + space::small + space::medium - 2;
}

} // namespace cutlist::ui
