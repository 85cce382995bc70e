#pragma once

#include "editors/fields/inputs.h"

#include <QLineEdit>

class QCompleter;
class QStringListModel;

namespace cutlist::ui {

/// A line of text that offers suggestions as it is typed, and all of them on Down or a click on its arrow.
class SuggestingEdit : public QLineEdit {
    Q_OBJECT

public:
    /// With `several`, each part between commas is completed by itself.
    SuggestingEdit(Suggestions suggestions, bool several);

signals:
    void suggestionTaken();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    qsizetype partStart() const;
    void offer(const QString& prefix);
    void take(const QString& word);

    Suggestions m_suggestions;
    bool m_several;
    QStringListModel* m_words = nullptr;
    QCompleter* m_completer = nullptr;
};

/// The field behind every typed value.
class TextInput : public Field {
public:
    struct Options {
        TextFormat format;
        QString placeholder;
        Suggestions suggestions;
        bool several = false;
        bool required = false;
        bool deferred = false; ///< Applies the text when the user leaves it, not at each key.
    };

    explicit TextInput(Options options);

    void display(const Value& value) override;
    bool reveal(const Path& path) override;
    QLineEdit* lineEdit() const { return m_edit; }

private:
    void submit();
    void finish();
    void markInvalid(bool invalid);

    Options m_options;
    Value m_value;
    Value m_beforeTyping;
    bool m_typing = false;
    SuggestingEdit* m_edit;
    QAction* m_problem = nullptr;
};

/// Any text.
TextFormat plainText();

} // namespace cutlist::ui
