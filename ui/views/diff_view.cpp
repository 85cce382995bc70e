#include "views/diff_view.h"

#include "theme/theme.h"

#include <QSyntaxHighlighter>
#include <QTextDocument>

namespace cutlist::ui {
namespace {

class DiffHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& line) override {
        if (document()->firstBlock().text().startsWith("- "))
            return; // A patch for a kustomization, which is a YAML list.
        const Colors& colors = colorsOf(nullptr);
        const bool heading = line.startsWith("@@") || line.startsWith("+++ ") || line.startsWith("--- ");
        const Tone tone = heading                ? Tone::Muted
                          : line.startsWith('+') ? Tone::Good
                          : line.startsWith('-') ? Tone::Error
                                                 : Tone::Normal;
        QTextCharFormat format;
        format.setForeground(colors.of(tone));
        if (tone == Tone::Good || tone == Tone::Error)
            format.setBackground(colors.wash(tone));
        setFormat(0, static_cast<int>(line.size()), format);
    }
};

} // namespace

DiffView::DiffView(const QString& diff)
    : QPlainTextEdit(diff.trimmed()), m_highlighter(new DiffHighlighter(document())) {
    constexpr int mostLines = 22;
    setAccessibleName(tr("Changes to the YAML"));
    setReadOnly(true);
    setFont(fontFor(TextRole::Code));
    setLineWrapMode(NoWrap);
    setFixedHeight(std::min(blockCount(), mostLines) * (fontMetrics().lineSpacing() + 1) + space::huge);
}

void DiffView::changeEvent(QEvent* event) {
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        m_highlighter->rehighlight();
}

} // namespace cutlist::ui
