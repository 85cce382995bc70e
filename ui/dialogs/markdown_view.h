#pragma once

#include <QTextBrowser>

namespace cutlist::ui {

/// A Markdown file in the theme's type and colours. It follows no link by itself.
class MarkdownView : public QTextBrowser {
public:
    MarkdownView();
    /// `anchor` is the heading as a link names it: "own-hardware".
    void scrollToHeading(const QString& anchor);

protected:
    void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override;
    void changeEvent(QEvent* event) override;

private:
    void typeset();
};

} // namespace cutlist::ui
