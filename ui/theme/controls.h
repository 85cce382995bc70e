#pragma once

#include "theme/icons.h"

#include <QAbstractButton>

class QButtonGroup;
class QLineEdit;
class QPushButton;
class QToolButton;

namespace cutlist::ui {

/// An on/off switch that takes effect at once, with its text to the right.
class Switch : public QAbstractButton {
public:
    explicit Switch(const QString& text = {}, QWidget* parent = nullptr);

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// A few choices side by side, of which one is on.
class Segmented : public QWidget {
    Q_OBJECT

public:
    explicit Segmented(const QStringList& choices, QWidget* parent = nullptr);

    int current() const;
    /// Emits nothing.
    void setCurrent(int index);
    QAbstractButton* button(int index) const;

signals:
    /// The user chose.
    void chosen(int index);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QButtonGroup* m_buttons;
};

/// An icon that stands alone, in one of the theme's tones.
class Glyph : public QWidget {
public:
    Glyph(Icon which, Tone tone, int side = 16, QWidget* parent = nullptr);

    void set(Icon which, Tone tone);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Icon m_which;
    Tone m_tone;
};

/// A rounded panel. Give it a layout. Any tone but Normal tints it.
class Card : public QWidget {
public:
    explicit Card(Tone tone = Tone::Normal, QWidget* parent = nullptr);

    void setTone(Tone tone);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone m_tone;
};

/// Fills the button with the accent colour, as a dialog's default button is.
void makePrimary(QPushButton* button);
/// A flat button. `name` is its tooltip and its accessible name.
QToolButton* makeIconButton(Icon which, const QString& name);
QLineEdit* makeSearchField(const QString& placeholder);

} // namespace cutlist::ui
