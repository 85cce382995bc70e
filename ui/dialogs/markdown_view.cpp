#include "dialogs/markdown_view.h"

#include "theme/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace cutlist::ui {
namespace {

constexpr int pictureWidth = 720;

bool isCode(const QTextBlock& block) {
    return block.isValid() && block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
}

void styleTable(QTextTable& table, const Colors& colors) {
    QTextTableFormat format = table.format();
    format.setBorder(1);
    format.setBorderCollapse(true);
    format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    format.setBorderBrush(colors.border);
    format.setCellPadding(space::small - 2);
    format.setTopMargin(space::small);
    format.setBottomMargin(space::small);
    table.setFormat(format);
}

void styleBlock(const QTextBlock& block, const Colors& colors) {
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    if (isCode(block)) {
        format.setBackground(colors.chrome);
        format.setNonBreakableLines(false);
        format.setTopMargin(isCode(block.previous()) ? 0 : space::small);
        format.setBottomMargin(isCode(block.next()) ? 0 : space::small);
    } else if (!cursor.currentTable()) {
        format.setTopMargin(format.headingLevel() > 1 ? space::huge : block.textList() ? space::tight : space::small);
        format.setBottomMargin(space::tight);
    }
    cursor.setBlockFormat(format);
}

void styleWords(const QTextBlock& block, const Colors& colors) {
    for (const QTextLayout::FormatRange& words : block.textFormats()) {
        QTextCharFormat format = words.format;
        if (isCode(block) || format.fontFixedPitch())
            format.setFont(fontFor(TextRole::Code));
        if (format.isAnchor())
            format.setForeground(colors.accent);
        if (format.isImageFormat())
            format.setProperty(QTextFormat::ImageWidth, pictureWidth);
        QTextCursor cursor(block);
        cursor.setPosition(block.position() + words.start);
        cursor.setPosition(block.position() + words.start + words.length, QTextCursor::KeepAnchor);
        cursor.setCharFormat(format);
    }
}

} // namespace

MarkdownView::MarkdownView() {
    setFrameShape(NoFrame);
    setOpenLinks(false);
}

void MarkdownView::scrollToHeading(const QString& anchor) {
    static const QRegularExpression punctuation(R"([^\w -])");
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
        if (block.blockFormat().headingLevel() > 0 &&
            block.text().toLower().remove(punctuation).replace(' ', '-') == anchor)
            return verticalScrollBar()->setValue(qRound(document()->documentLayout()->blockBoundingRect(block).top()));
}

void MarkdownView::doSetSource(const QUrl& name, QTextDocument::ResourceType) {
    QTextBrowser::doSetSource(name, QTextDocument::MarkdownResource);
    typeset();
}

void MarkdownView::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        typeset();
}

void MarkdownView::typeset() {
    const Colors& colors = colorsOf(this);
    QTextCursor batch(document());
    batch.beginEditBlock();
    document()->setDocumentMargin(space::huge);
    for (QTextFrame* frame : document()->rootFrame()->childFrames())
        if (auto* table = qobject_cast<QTextTable*>(frame))
            styleTable(*table, colors);
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        styleBlock(block, colors);
        styleWords(block, colors);
    }
    batch.endEditBlock();
}

} // namespace cutlist::ui
