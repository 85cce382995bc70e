#include "theme/theme.h"

#include "core/finding.h"
#include "model/instance_type.h"
#include "theme/style.h"

#include <QApplication>
#include <QFontDatabase>
#include <QStyleHints>
#include <QToolTip>
#include <QWidget>

namespace cutlist::ui {
namespace {

QPalette paletteFrom(const Colors& colors) {
    QPalette palette(colors.chrome);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, colors.text);
        palette.setColor(QPalette::Disabled, role, blend(colors.muted, colors.chrome, 0.35));
    }
    palette.setColor(QPalette::Window, colors.chrome);
    palette.setColor(QPalette::Base, colors.background);
    palette.setColor(QPalette::AlternateBase, blend(colors.background, colors.track, 0.3));
    palette.setColor(QPalette::Button, colors.dark ? blend(colors.background, colors.track, 0.6) : colors.background);
    palette.setColor(QPalette::ToolTipBase, colors.dark ? colors.track : colors.background);
    palette.setColor(QPalette::PlaceholderText, colors.muted);
    palette.setColor(QPalette::BrightText, colors.error);
    palette.setColor(QPalette::Highlight, colors.selection);
    palette.setColor(QPalette::Link, colors.accent);
    palette.setColor(QPalette::LinkVisited, colors.accent);
    palette.setColor(QPalette::Light, colors.background);
    palette.setColor(QPalette::Midlight, colors.track);
    palette.setColor(QPalette::Mid, colors.border);
    palette.setColor(QPalette::Dark, colors.outline);
    palette.setColor(QPalette::Shadow, colors.outline);
    return palette;
}

bool isDark(const QPalette& palette) {
    return palette.color(QPalette::Active, QPalette::Base).lightness() < 128;
}

bool systemIsDark() {
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    return QGuiApplication::styleHints()->colorScheme() == Qt::ColorScheme::Dark;
#else
    QApplication::setPalette(QPalette()); // Sets no role, so the platform's colours show through.
    return isDark(QApplication::palette());
#endif
}

/// A desktop's own font is kept. Without a desktop Qt falls back to a wide face, so Inter takes its place if installed.
void chooseFont() {
    QFont font = QApplication::font();
    if ((font.family() != "Sans Serif" && font.family() != "DejaVu Sans") || !QFontDatabase::hasFamily("Inter"))
        return;
    font.setFamily("Inter");
    font.setPointSizeF(9.75);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    QApplication::setFont(font);
}

QFont scaled(QFont font, double factor, QFont::Weight weight) {
    if (font.pointSizeF() > 0)
        font.setPointSizeF(font.pointSizeF() * factor);
    else
        font.setPixelSize(qRound(font.pixelSize() * factor));
    font.setWeight(weight);
    return font;
}

} // namespace

void applyTheme(Appearance appearance) {
    if (!dynamic_cast<Style*>(QApplication::style())) {
        QApplication::setStyle(new Style);
        chooseFont();
    }
    const bool dark = appearance == Appearance::Dark || (appearance == Appearance::System && systemIsDark());
    const QPalette palette = paletteFrom(dark ? darkColors() : lightColors());
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
    QToolTip::setFont(QApplication::font());
}

Tone toneOf(Severity severity) {
    return severity == Severity::Error ? Tone::Error : severity == Severity::Warning ? Tone::Warning : Tone::Accent;
}

QColor Colors::of(Tone tone) const {
    switch (tone) {
    case Tone::Normal:
        return text;
    case Tone::Muted:
        return muted;
    case Tone::Accent:
        return accent;
    case Tone::Good:
        return good;
    case Tone::Warning:
        return warning;
    case Tone::Error:
        return error;
    }
    return text;
}

QColor Colors::of(CapacityType type) const {
    return type == CapacityType::Spot ? spot : type == CapacityType::Reserved ? reserved : onDemand;
}

QColor Colors::wash(Tone tone) const {
    return blend(background, of(tone), dark ? 0.15 : 0.09);
}

const Colors& lightColors() {
    static const Colors colors{.dark = false,
                               .background = 0xFFFFFF,
                               .chrome = 0xF5F6F8,
                               .border = 0xDFE2E7,
                               .outline = 0xC5CAD3,
                               .track = 0xE8EAED,
                               .hover = QColor(30, 45, 70, 14),
                               .selection = 0xD6E5F8,
                               .text = 0x1B1F26,
                               .muted = 0x6B7280,
                               .accent = 0x0B5CAD,
                               .good = 0x17764A,
                               .warning = 0x9A6100,
                               .error = 0xA4161A,
                               .onDemand = 0x0B5CAD,
                               .spot = 0xB87400,
                               .reserved = 0x1F9184,
                               .daemons = 0x9AA1AC};
    return colors;
}

const Colors& darkColors() {
    static const Colors colors{.dark = true,
                               .background = 0x1E2126,
                               .chrome = 0x262A30,
                               .border = 0x373C45,
                               .outline = 0x4A515C,
                               .track = 0x343941,
                               .hover = QColor(220, 230, 255, 16),
                               .selection = 0x2C4568,
                               .text = 0xE6E9EE,
                               .muted = 0x9AA3AF,
                               .accent = 0x5B9BF0,
                               .good = 0x5FD0A0,
                               .warning = 0xF0B429,
                               .error = 0xF0616D,
                               .onDemand = 0x5B9BF0,
                               .spot = 0xF0B429,
                               .reserved = 0x9BE8D8,
                               .daemons = 0x737C89};
    return colors;
}

const Colors& colorsOf(const QPalette& palette) {
    return isDark(palette) ? darkColors() : lightColors();
}

const Colors& colorsOf(const QWidget* widget) {
    return colorsOf(widget ? widget->palette() : QApplication::palette());
}

QColor blend(const QColor& from, const QColor& to, double share) {
    const auto mix = [share](int a, int b) { return qRound(a + (b - a) * share); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

QFont fontFor(TextRole role) {
    const QFont body = QApplication::font();
    switch (role) {
    case TextRole::Caption:
        return scaled(body, 0.92, QFont::Normal);
    case TextRole::Section:
        return scaled(body, 0.92, QFont::DemiBold);
    case TextRole::Body:
        break;
    case TextRole::Strong:
        return scaled(body, 1, QFont::DemiBold);
    case TextRole::Title:
        return scaled(body, 1.23, QFont::DemiBold);
    case TextRole::Figure:
        return scaled(body, 1.7, QFont::DemiBold);
    case TextRole::Code: {
        QFont code = scaled(body, 0.92, QFont::Normal);
        code.setFamilies({QFontDatabase::systemFont(QFontDatabase::FixedFont).family()});
        code.setStyleHint(QFont::Monospace);
        return code;
    }
    }
    return body;
}

void useContentBackground(QWidget* widget) {
    widget->setBackgroundRole(QPalette::Base);
    widget->setAutoFillBackground(true);
}

QWidget* makeRule() {
    auto* rule = new QWidget;
    rule->setBackgroundRole(QPalette::Mid);
    rule->setAutoFillBackground(true);
    rule->setFixedHeight(1);
    return rule;
}

} // namespace cutlist::ui
