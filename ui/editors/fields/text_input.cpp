#include "editors/fields/text_input.h"

#include "core/text.h"
#include "editors/fields/input_habits.h"
#include "theme/text.h"

#include <QAbstractItemView>
#include <QAction>
#include <QCompleter>
#include <QKeyEvent>
#include <QStringListModel>
#include <QToolTip>

#include <limits>

namespace cutlist::ui {

SuggestingEdit::SuggestingEdit(Suggestions suggestions, bool several)
    : m_suggestions(std::move(suggestions)), m_several(several) {
    setMaxLength(std::numeric_limits<int>::max());
    if (!m_suggestions)
        return;
    QAction* arrow = addAction(icon(Icon::ChevronDown, Tone::Muted), TrailingPosition);
    arrow->setText(tr("Suggestions"));
    connect(arrow, &QAction::triggered, this, [this] {
        setFocus();
        offer({});
    });
    connect(this, &QLineEdit::textEdited, this, [this] { offer(text().mid(partStart()).trimmed()); });
}

qsizetype SuggestingEdit::partStart() const {
    return m_several ? text().lastIndexOf(',') + 1 : 0;
}

void SuggestingEdit::offer(const QString& prefix) {
    if (!m_completer) {
        m_words = new QStringListModel(this);
        m_completer = new QCompleter(m_words, this);
        m_completer->setWidget(this);
        m_completer->setCaseSensitivity(Qt::CaseInsensitive);
        m_completer->setFilterMode(Qt::MatchContains);
        m_completer->setMaxVisibleItems(12);
        connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this, &SuggestingEdit::take);
    }
    const QStringList used = m_several ? text().remove(' ').split(',') : QStringList();
    QStringList words;
    for (const std::string& word : m_suggestions())
        if (qs(word) == prefix || !used.contains(qs(word)))
            words.append(qs(word));
    m_words->setStringList(words);
    m_completer->setCompletionPrefix(prefix);

    QAbstractItemView* popup = m_completer->popup();
    if (!hasFocus() || (m_completer->completionCount() == 1 && m_completer->currentCompletion() == prefix))
        return popup->hide();
    m_completer->complete({0, 0, std::max(width(), popup->sizeHintForColumn(0) + 2 * space::large), height()});
}

void SuggestingEdit::take(const QString& word) {
    // From the whole list, a word joins those that are there; otherwise it completes the last.
    const bool adding = m_several && m_completer->completionPrefix().isEmpty();
    QStringList parts = text().left(adding ? text().size() : partStart()).split(',');
    for (QString& part : parts)
        part = part.trimmed();
    parts.removeAll(QString());
    setText((parts << word).join(", "));
    emit suggestionTaken();
}

void SuggestingEdit::keyPressEvent(QKeyEvent* event) {
    const bool offering = m_completer && m_completer->popup()->isVisible();
    const int key = event->key();
    if (offering && (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Escape))
        event->ignore(); // The completer takes it.
    else if (!offering && m_suggestions && key == Qt::Key_Down)
        offer({});
    else
        QLineEdit::keyPressEvent(event);
}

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
