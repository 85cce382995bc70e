#include "editors/yaml/find_bar.h"

#include "theme/controls.h"
#include "theme/label.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QToolButton>

namespace cutlist::ui {

FindBar::FindBar(QPlainTextEdit& editor)
    : m_editor(editor), m_wanted(makeSearchField(tr("Find"))), m_count(new Label({}, TextRole::Caption, Tone::Muted)) {
    m_count->setAccessibleName(tr("Matches"));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(space::small, space::tight, space::tight, space::tight);
    layout->setSpacing(space::tight);
    layout->addWidget(m_wanted, 1);
    layout->addWidget(m_count);
    const auto addButton = [&](Icon which, const QString& name, auto action) {
        QToolButton* button = makeIconButton(which, name);
        connect(button, &QToolButton::clicked, this, action);
        layout->addWidget(button);
    };
    addButton(Icon::ChevronUp, tr("Previous match"), [this] { find(Step::Previous); });
    addButton(Icon::ChevronDown, tr("Next match"), [this] { find(Step::Next); });
    addButton(Icon::Close, tr("Close the search"), [this] { dismiss(); });
    connect(m_wanted, &QLineEdit::textChanged, this, [this] { find(Step::Stay); });
    hide();
}

void FindBar::open() {
    if (const QString selected = m_editor.textCursor().selectedText();
        !selected.isEmpty() && !selected.contains(QChar::ParagraphSeparator))
        m_wanted->setText(selected);
    show();
    m_wanted->setFocus();
    m_wanted->selectAll();
}

void FindBar::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        dismiss();
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        find(event->modifiers() & Qt::ShiftModifier ? Step::Previous : Step::Next);
    else
        QWidget::keyPressEvent(event);
}

void FindBar::find(Step step) {
    const QString wanted = m_wanted->text();
    const QString text = m_editor.document()->toRawText();
    std::vector<int> starts;
    for (qsizetype at = 0; !wanted.isEmpty() && (at = text.indexOf(wanted, at, Qt::CaseInsensitive)) >= 0;
         at += wanted.size())
        starts.push_back(static_cast<int>(at));
    m_count->setTone(starts.empty() ? Tone::Error : Tone::Muted);
    if (starts.empty())
        return m_count->setText(wanted.isEmpty() ? QString() : tr("No match"));

    QTextCursor cursor = m_editor.textCursor();
    const int from = step == Step::Next ? cursor.selectionEnd() : cursor.selectionStart();
    const auto next = static_cast<std::size_t>(std::ranges::lower_bound(starts, from) - starts.begin());
    const std::size_t match = (step == Step::Previous ? next + starts.size() - 1 : next) % starts.size();
    cursor.setPosition(starts[match]);
    cursor.setPosition(starts[match] + static_cast<int>(wanted.size()), QTextCursor::KeepAnchor);
    m_editor.setTextCursor(cursor);
    m_count->setText(tr("%L1 of %L2").arg(match + 1).arg(starts.size()));
}

void FindBar::dismiss() {
    m_editor.setFocus();
    hide();
}

} // namespace cutlist::ui
