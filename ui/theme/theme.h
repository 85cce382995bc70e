#pragma once

#include <QColor>
#include <QFont>

#include <cstdint>

class QPalette;
class QWidget;

namespace cutlist {
enum class CapacityType : std::uint8_t;
enum class Severity : std::uint8_t;
} // namespace cutlist

namespace cutlist::ui {

enum class Appearance : std::uint8_t { System, Light, Dark };

/// Gives the application its style, font and palette. Call it again to switch; open windows follow.
void applyTheme(Appearance appearance);

/// What a colour means. A tone always comes with a word or a glyph.
enum class Tone : std::uint8_t { Normal, Muted, Accent, Good, Warning, Error };

Tone toneOf(Severity severity);

struct Colors {
    bool dark = false;
    QColor background; ///< Content: views, fields, cards. QPalette::Base.
    QColor chrome;     ///< Around content: bars, side panes, dialogs. QPalette::Window.
    QColor border;     ///< Hairlines between areas.
    QColor outline;    ///< Around controls.
    QColor track;      ///< The empty part of a bar.
    QColor hover;      ///< Translucent.
    QColor selection;  ///< Behind selected rows; text keeps its colour.
    QColor text;
    QColor muted;
    QColor accent;
    QColor good;
    QColor warning;
    QColor error;
    QColor onDemand;
    QColor spot;
    QColor reserved;
    QColor daemons;

    QColor of(Tone tone) const;
    QColor of(CapacityType type) const;
    /// The tone as a pale background.
    QColor wash(Tone tone) const;
};

/// Ask at each paint, so that a switch of theme needs no signal. Whoever keeps a colour handles QEvent::PaletteChange.
const Colors& colorsOf(const QPalette& palette);
const Colors& colorsOf(const QWidget* widget);
const Colors& lightColors();
const Colors& darkColors();

/// `from` moved toward `to` by a share between 0 and 1.
QColor blend(const QColor& from, const QColor& to, double share);

/// The type scale, relative to the application's font.
enum class TextRole : std::uint8_t { Caption, Section, Body, Strong, Title, Figure, Code };

QFont fontFor(TextRole role);

/// Margins and gaps, in device-independent pixels.
namespace space {
inline constexpr int tight = 4;
inline constexpr int small = 8;
inline constexpr int medium = 12;
inline constexpr int large = 16;
inline constexpr int huge = 24;
} // namespace space

inline constexpr double cornerRadius = 5;

/// Paints the widget in the content background rather than the chrome's.
void useContentBackground(QWidget* widget);
/// A one-pixel line between areas.
QWidget* makeRule();

} // namespace cutlist::ui
