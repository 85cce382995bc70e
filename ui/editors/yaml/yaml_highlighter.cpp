#include "editors/yaml/yaml_highlighter.h"

#include "theme/theme.h"

#include <QRegularExpression>

namespace cutlist::ui {
namespace {

enum Token { Comment = 1, Key, Quoted, Literal, Anchor, Punctuation };

/// One group for each Token, and last a plain word, which is skipped whole.
const QRegularExpression& tokens() {
    static const QRegularExpression pattern(R"(((?<!\S)#.*))"
                                            R"(|("[^"]*"(?=\s*:)|[^\s"'#:,{}\[\]&*-][^\s:,{}\[\]]*(?=:(?:\s|$))))"
                                            R"(|("(?:[^"\\]|\\.)*+"?|'[^']*'?))"
                                            R"(|((?:-?\d[\d.]*|true|false|null)(?=[\s,}\]]|$)))"
                                            R"(|([&*!][^\s,{}\[\]]+))"
                                            R"(|(^---|[-:](?=\s|$)|[,{}\[\]]))"
                                            R"(|[^\s,{}\[\]]+)");
    return pattern;
}

} // namespace

YamlHighlighter::YamlHighlighter(QTextDocument* document, const QWidget* editor)
    : QSyntaxHighlighter(document), m_editor(editor) {}

void YamlHighlighter::highlightBlock(const QString& line) {
    constexpr qsizetype longestLine = 4000;
    const Colors& colors = colorsOf(m_editor);
    const QColor byToken[] = {colors.text,    colors.muted,   colors.accent, colors.good,
                              colors.warning, colors.warning, colors.muted};
    for (auto matches = tokens().globalMatch(line.left(longestLine)); matches.hasNext();) {
        const QRegularExpressionMatch match = matches.next();
        QTextCharFormat format;
        format.setForeground(byToken[match.lastCapturedIndex()]);
        format.setFontItalic(match.lastCapturedIndex() == Comment);
        setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()), format);
    }
}

} // namespace cutlist::ui
