#pragma once

#include "theme/controls.h"

class QHBoxLayout;

namespace cutlist::ui {

class Label;

/// A message inside a pane, for what does not deserve a dialog. It is hidden until it has one.
class Banner : public Card {
public:
    explicit Banner(QWidget* parent = nullptr);

    /// Empty text hides it.
    void showMessage(Tone tone, const QString& text);
    QString text() const;
    QPushButton* addButton(const QString& text);
    void addCloseButton();

private:
    QHBoxLayout* m_layout;
    Glyph* m_glyph;
    Label* m_text;
};

/// What a view shows when it has nothing to show: why, and what to do next.
class EmptyState : public QWidget {
public:
    EmptyState(Icon which, const QString& title, const QString& text = {}, QWidget* parent = nullptr);

    void set(Icon which, const QString& title, const QString& text = {});
    QString title() const;
    QPushButton* addButton(const QString& text);

private:
    Glyph* m_glyph;
    Label* m_title;
    Label* m_text;
    QHBoxLayout* m_buttons;
};

/// A glyph with a paragraph beside it.
QWidget* makeRemark(Icon which, Tone tone, const QString& text);

} // namespace cutlist::ui
