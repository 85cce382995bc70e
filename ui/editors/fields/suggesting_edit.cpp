#include "editors/fields/suggesting_edit.h"

#include "theme/icons.h"
#include "theme/text.h"

#include <QAbstractItemView>
#include <QAction>
#include <QCompleter>
#include <QKeyEvent>
#include <QStringListModel>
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

} // namespace cutlist::ui
