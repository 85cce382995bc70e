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

} // namespace cutlist::ui
