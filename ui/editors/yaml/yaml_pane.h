#pragma once

#include "editors/yaml/excerpt.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

namespace cutlist::ui {

class Banner;
class Context;
class FindBar;

/// The text of the selected object, within its file. Each key goes into the document, whether or not the result is
/// YAML.
class YamlPane : public QWidget {
    Q_OBJECT

public:
    explicit YamlPane(Context& context, QWidget* parent = nullptr);

    /// Shows the line and takes the focus. Call it while the pane is visible.
    void reveal(const Location& location);
    /// Opens the search. Call it while the pane is visible.
    void openSearch();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void catchUp();
    void followSelection();
    void followCursor();
    void display(Excerpt excerpt);
    void showFindings();
    void describeLine();
    void typed();
    const SourceFile* findFile(const std::string& path) const;

    Context& m_context;
    CodeEdit* m_edit;
    FindBar* m_search;
    Banner* m_problem;
    Excerpt m_excerpt;   ///< As the document will have it, once it has settled.
    QString m_shown;     ///< The editor's text, as of `m_excerpt`.
    bool m_busy = false; ///< The pane is changing the editor or the selection itself.
    bool m_selectionMoved = true;
    QElapsedTimer m_sinceKey;
    QTimer m_retry;
};

} // namespace cutlist::ui
