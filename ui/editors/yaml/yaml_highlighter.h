#pragma once

#include <QSyntaxHighlighter>

namespace cutlist::ui {

/// Colours YAML and JSON a line at a time, so it copes with text that is half typed.
class YamlHighlighter : public QSyntaxHighlighter {
public:
    /// It takes its colours from `editor`'s theme.
    YamlHighlighter(QTextDocument* document, const QWidget* editor);

protected:
    void highlightBlock(const QString& line) override;

private:
    const QWidget* m_editor;
};

} // namespace cutlist::ui
