#include "theme/controls.h"

#include "theme/style.h"
#include "theme/text.h"

#include <QButtonGroup>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace cutlist::ui {
namespace {

constexpr QSize switchSize(28, 16);

class Segment : public QAbstractButton {
public:
    explicit Segment(const QString& text) {
        setText(text);
        setCheckable(true);
        setAttribute(Qt::WA_Hover);
    }

    QSize sizeHint() const override {
        return {fontMetrics().horizontalAdvance(text()) + 2 * space::small + 4, controlHeight(fontMetrics()) - 4};
    }

protected:
    void paintEvent(QPaintEvent*) override {
        const Colors& colors = colorsOf(this);
        QPainter painter(this);
        if (isChecked())
            paintPanel(painter, rect(), colors.dark ? colors.outline : colors.background,
                       hasKeyboardFocus(this) ? colors.accent : blend(colors.border, colors.outline, 0.5), 4);
        const QColor color = isChecked() || underMouse() ? colors.text : blend(colors.muted, colors.text, 0.3);
        painter.setPen(isEnabled() ? color : colors.outline);
        painter.drawText(rect(), Qt::AlignCenter, text());
    }
};

} // namespace

Switch::Switch(const QString& text, QWidget* parent) : QAbstractButton(parent) {
    setText(text);
    setCheckable(true);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

QSize Switch::sizeHint() const {
    const QSize words = fontMetrics().size(Qt::TextShowMnemonic, text());
    return {switchSize.width() + 4 + (text().isEmpty() ? 0 : words.width() + space::small),
            std::max(words.height(), switchSize.height()) + 4};
}

void Switch::paintEvent(QPaintEvent*) {
    const Colors& colors = colorsOf(this);
    QPainter painter(this);
    painter.setOpacity(isEnabled() ? 1 : 0.45);
    const QRect track(QPoint(2, (height() - switchSize.height()) / 2), switchSize);
    if (hasKeyboardFocus(this))
        paintPanel(painter, track.adjusted(-2, -2, 2, 2), {}, colors.accent, 10);
    paintPanel(painter, track, isChecked() ? colors.accent : colors.outline, {}, 8);
    paintPanel(painter, QRect(track.left() + (isChecked() ? 14 : 2), track.top() + 2, 12, 12), Qt::white, {}, 6);
    painter.setPen(colors.text);
    painter.drawText(rect().adjusted(track.right() + space::small, 0, 0, 0), Qt::AlignVCenter | Qt::TextHideMnemonic,
                     text());
}

Segmented::Segmented(const QStringList& choices, QWidget* parent) : QWidget(parent), m_buttons(new QButtonGroup(this)) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(2, 2, 2, 2);
    layout->setSpacing(0);
    for (const QString& choice : choices) {
        auto* segment = new Segment(choice);
        m_buttons->addButton(segment, layout->count());
        layout->addWidget(segment);
    }
    setCurrent(0);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    connect(m_buttons, &QButtonGroup::idToggled, this, [this](int index, bool on) {
        if (on)
            emit chosen(index);
    });
}

int Segmented::current() const {
    return m_buttons->checkedId();
}

void Segmented::setCurrent(int index) {
    const QSignalBlocker quiet(this);
    if (QAbstractButton* segment = button(index))
        segment->setChecked(true);
}

QAbstractButton* Segmented::button(int index) const {
    return m_buttons->button(index);
}

void Segmented::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const Colors& colors = colorsOf(this);
    paintPanel(painter, rect(), blend(colors.track, colors.background, 0.2), {}, cornerRadius + 1);
}

Glyph::Glyph(Icon which, Tone tone, int side, QWidget* parent) : QWidget(parent), m_which(which), m_tone(tone) {
    setFixedSize(side, side);
}

void Glyph::set(Icon which, Tone tone) {
    m_which = which;
    m_tone = tone;
    update();
}

void Glyph::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    paintIcon(painter, rect(), m_which, colorsOf(this).of(m_tone));
}

Card::Card(Tone tone, QWidget* parent) : QWidget(parent), m_tone(tone) {}

void Card::setTone(Tone tone) {
    m_tone = tone;
    update();
}

void Card::paintEvent(QPaintEvent*) {
    const Colors& colors = colorsOf(this);
    const bool plain = m_tone == Tone::Normal;
    QPainter painter(this);
    paintPanel(painter, rect(), plain ? colors.background : colors.wash(m_tone),
               plain ? colors.border : blend(colors.background, colors.of(m_tone), 0.3), cornerRadius + 2);
}

void makePrimary(QPushButton* button) {
    button->setProperty(primaryProperty, true);
    button->update();
}

QToolButton* makeIconButton(Icon which, const QString& name) {
    auto* button = new QToolButton;
    button->setIcon(icon(which));
    button->setAutoRaise(true);
    button->setToolTip(plainTooltip(name));
    button->setAccessibleName(name);
    return button;
}

QLineEdit* makeSearchField(const QString& placeholder) {
    auto* field = new QLineEdit;
    field->setPlaceholderText(placeholder);
    field->setAccessibleName(placeholder);
    field->setClearButtonEnabled(true);
    field->addAction(icon(Icon::Search, Tone::Muted), QLineEdit::LeadingPosition);
    return field;
}

} // namespace cutlist::ui
