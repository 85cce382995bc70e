#pragma once

#include "core/finding.h"

#include <QPlainTextEdit>

class QSyntaxHighlighter;

namespace cutlist::ui {

/// A YAML editor with line numbers and findings in place. It keeps no undo history: that is the document's.
class CodeEdit : public QPlainTextEdit {
    Q_OBJECT

public:
    CodeEdit();

    /// The text exactly, with "\n" between lines.
    QString rawText() const;
    /// Replaces only the part that differs, so the cursor and the scroll position stay. Lines count from `firstLine`.
    void showText(const QString& text, int firstLine);
    /// Underlines each finding's line. The marks move with the text.
    void setFindings(const Findings& findings);
    /// The worst on that line, or null.
    const Finding* findingAt(const QTextBlock& block) const;
    /// Marks these lines in the margin.
    void setMarkedLines(int first, int last);

    int currentLine() const;
    /// Puts the cursor at the line's first word, and brings it into view.
    void goToLine(int line);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Mark {
        QTextCursor line;
        Finding finding;
    };

    void placeGutter();
    void paintGutter();
    void decorate();
    void breakLine();
    void indent(bool deeper);

    QWidget* m_gutter;
    QSyntaxHighlighter* m_highlighter;
    std::vector<Mark> m_marks;
    int m_firstLine = 1;
    std::pair<int, int> m_markedLines;
};

/// Where two texts differ: `removed` characters at `at` gave way to `inserted`.
struct Splice {
    qsizetype at = 0;
    qsizetype removed = 0;
    QString inserted;
};

Splice spliceBetween(const QString& before, const QString& after);

} // namespace cutlist::ui
