#pragma once

#include <QPlainTextEdit>

class QSyntaxHighlighter;

namespace cutlist::ui {

/// A unified diff in colour, as tall as its lines up to a limit.
class DiffView : public QPlainTextEdit {
public:
    explicit DiffView(const QString& diff);

protected:
    void changeEvent(QEvent* event) override;

private:
    QSyntaxHighlighter* m_highlighter;
};

} // namespace cutlist::ui
