#pragma once

#include "theme/theme.h"

#include <QLabel>

namespace cutlist::ui {

/// A label whose text is never read as markup, in one of the theme's sizes and tones.
class Label : public QLabel {
public:
    explicit Label(const QString& text = {}, TextRole role = TextRole::Body, Tone tone = Tone::Normal,
                   QWidget* parent = nullptr);

    void setTone(Tone tone);
    /// Lets the label shrink: one line that ends in an ellipsis, with the whole text as its tooltip.
    void setElided(bool elided);
    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    Tone m_tone;
    bool m_elided = false;
};

/// A wrapping label whose text can be selected.
Label* makeParagraph(const QString& text = {}, Tone tone = Tone::Normal, TextRole role = TextRole::Body);

} // namespace cutlist::ui
