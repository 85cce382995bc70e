#include "editors/fields/text_input.h"

#include "editors/fields/input_habits.h"
#include "editors/fields/suggesting_edit.h"
#include "theme/text.h"

#include <QAction>
#include <QToolTip>

namespace cutlist::ui {

TextInput::TextInput(Options options)
    : m_options(std::move(options)), m_edit(new SuggestingEdit(m_options.suggestions, m_options.several)) {
    fillWith(m_edit);
    setFocusProxy(m_edit);
    behaveInForm(m_edit);
    m_edit->setPlaceholderText(m_options.placeholder);
    m_edit->setMinimumWidth(fontMetrics().averageCharWidth() * 7);

    connect(m_edit, &QLineEdit::textEdited, this, [this] {
        if (!std::exchange(m_typing, true))
            m_beforeTyping = m_value;
        if (!m_options.deferred)
            submit();
    });
    connect(m_edit, &SuggestingEdit::suggestionTaken, this, &TextInput::submit);
    connect(m_edit, &QLineEdit::editingFinished, this, &TextInput::finish);
}

void TextInput::display(const Value& value) {
    if (m_typing && value == m_value)
        return;
    m_typing = false;
    m_value = value;
    markInvalid(false);
    const QString text =
        value.isNull() ? QString() : qs(m_options.format.write ? m_options.format.write(value) : value.text());
    if (text == m_edit->text())
        return;
    m_edit->setText(text);
    if (!m_edit->hasFocus())
        m_edit->setCursorPosition(0);
}

bool TextInput::reveal(const Path& path) {
    m_edit->selectAll();
    return Field::reveal(path);
}

void TextInput::submit() {
    const std::string text = m_edit->text().trimmed().toStdString();
    std::optional<Value> value;
    if (!text.empty())
        value = m_options.format.read(text);
    else if (!m_options.required)
        value = Value();
    markInvalid(!value);
    // On the way to "4 Gb", the "4" was applied; it must not stay.
    if (!value && m_typing)
        value = m_beforeTyping;
    if (!value || *value == m_value)
        return;
    m_value = *value;
    commit(std::move(*value), !m_options.deferred);
}

void TextInput::finish() {
    if (!m_typing)
        return;
    submit();
    m_typing = false;
    if (m_problem)
        QToolTip::showText(m_edit->mapToGlobal(m_edit->rect().bottomLeft()), m_problem->toolTip(), m_edit);
}

void TextInput::markInvalid(bool invalid) {
    if (invalid == (m_problem != nullptr))
        return;
    const QString why = m_options.format.expected.isEmpty() ? tr("This needs a value.") : m_options.format.expected;
    m_edit->setAccessibleDescription(invalid ? why : QString());
    if (invalid) {
        m_problem = m_edit->addAction(icon(Icon::Error, Tone::Error), QLineEdit::TrailingPosition);
        m_problem->setToolTip(plainTooltip(tr("Not applied"), why));
    } else {
        delete std::exchange(m_problem, nullptr);
    }
}

TextFormat plainText() {
    return {[](const std::string& text) { return Value(text); }};
}

} // namespace cutlist::ui
