#include "shell/project_tile.h"

#include "theme/style.h"
#include "theme/text.h"

#include <QPainter>

namespace cutlist::ui {

ProjectTile::ProjectTile(Look look, Icon glyph, const QString& title, const QString& detail)
    : m_card(look == Look::Card), m_glyph(glyph) {
    setAccessibleName(title);
    setAccessibleDescription(detail);
    setToolTip(m_card ? QString() : plainTooltip(detail));
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

QSize ProjectTile::sizeHint() const {
    return {220, fontMetrics().lineSpacing() * (m_card ? 4 : 2) + 2 * padding() + space::tight};
}

void ProjectTile::paintEvent(QPaintEvent*) {
    const Colors& colors = colorsOf(this);
    const bool focused = hasKeyboardFocus(this);
    QPainter painter(this);
    const QColor edge = focused || (m_card && underMouse()) ? colors.accent : m_card ? colors.border : QColor();
    paintPanel(painter, rect(), m_card ? colors.background : underMouse() ? colors.hover : QColor(), edge, 8);

    const int line = fontMetrics().lineSpacing();
    const int side = m_card ? 22 : 16;
    QRect text = rect().adjusted(padding(), padding(), -padding(), -padding());
    paintIcon(painter, QRect(text.left(), text.top() + (line - side) / 2, side, side), m_glyph,
              m_card ? colors.accent : colors.muted);
    text.setLeft(text.left() + side + space::medium);
    painter.setFont(fontFor(m_card ? TextRole::Strong : TextRole::Body));
    painter.setPen(colors.text);
    painter.drawText(text, Qt::AlignTop,
                     painter.fontMetrics().elidedText(accessibleName(), Qt::ElideRight, text.width()));
    text.setTop(text.top() + line + (m_card ? space::tight : 1));
    painter.setFont(fontFor(m_card ? TextRole::Body : TextRole::Caption));
    painter.setPen(colors.muted);
    const auto cut = accessibleDescription().contains(' ') ? Qt::ElideRight : Qt::ElideMiddle;
    if (m_card)
        painter.drawText(text.adjusted(0, 0, 0, padding()), Qt::TextWordWrap, accessibleDescription());
    else
        painter.drawText(text, Qt::TextDontClip,
                         painter.fontMetrics().elidedText(accessibleDescription(), cut, text.width()));
}

} // namespace cutlist::ui
