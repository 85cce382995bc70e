#pragma once

#include "theme/theme.h"

#include <QProxyStyle>

namespace cutlist::ui {

inline constexpr const char* primaryProperty = "cutlistPrimary";

/// The height of a button or a one-line field.
int controlHeight(const QFontMetrics& metrics);
/// Focus is drawn only once the keyboard has moved it.
bool hasKeyboardFocus(const QWidget* widget);
/// A rounded rectangle with a crisp edge. An invalid colour leaves out the fill or the edge.
void paintPanel(QPainter& painter, const QRectF& box, const QColor& fill, const QColor& edge,
                double radius = cornerRadius);

/// Fusion's behaviour with flat, quiet surfaces. It paints from the palette, so it needs no style sheet.
class Style : public QProxyStyle {
public:
    Style();

    using QProxyStyle::polish;
    void polish(QWidget* widget) override;
    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override;
    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override;
    QIcon standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const override;
    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                           const QWidget* widget) const override;
    QRect subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const override;
    QRect subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                         const QWidget* widget) const override;

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override;
    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override;
    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override;
};

} // namespace cutlist::ui
