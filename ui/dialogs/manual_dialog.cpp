#include "dialogs/manual_dialog.h"

#include "dialogs/markdown_view.h"
#include "theme/theme.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QFile>
#include <QListWidget>
#include <QRegularExpression>

namespace cutlist::ui {

ManualDialog::ManualDialog(QWidget* parent) : QDialog(parent), m_pages(new QListWidget), m_text(new MarkdownView) {
    setWindowTitle(tr("Cutlist Manual"));
    resize(980, 660);
    m_pages->setAccessibleName(tr("Pages"));
    m_pages->setFrameShape(QFrame::NoFrame);
    m_pages->setFixedWidth(fontMetrics().averageCharWidth() * 22);
    m_pages->viewport()->setBackgroundRole(QPalette::Window);
    m_text->setAccessibleName(tr("Page"));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(space::small, 0, 0, 0);
    layout->addWidget(m_pages);
    layout->addWidget(m_text, 1);

    listPages();
    connect(m_pages, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* page) {
        if (page)
            m_text->setSource(page->data(Qt::UserRole).toUrl());
    });
    connect(m_text, &MarkdownView::anchorClicked, this, &ManualDialog::follow);
    m_pages->setCurrentRow(0);
}

void ManualDialog::listPages() {
    QFile readme(":/manual/README.md");
    readme.open(QIODevice::ReadOnly);
    const QString contents = QString::fromUtf8(readme.readAll()).section("## Manual", 1);
    static const QRegularExpression link(R"(\[([^\]]+)\]\((docs/[\w-]+\.md)\))");
    for (const QRegularExpressionMatch& match : link.globalMatch(contents))
        (new QListWidgetItem(match.captured(1), m_pages))
            ->setData(Qt::UserRole, QUrl("qrc:/manual/" + match.captured(2)));
}

void ManualDialog::follow(const QUrl& link) {
    const QUrl target = m_text->source().resolved(link);
    if (target.scheme() == "https") {
        QDesktopServices::openUrl(target);
        return;
    }
    for (int row = 0; row < m_pages->count(); ++row)
        if (m_pages->item(row)->data(Qt::UserRole).toUrl() == target.adjusted(QUrl::RemoveFragment)) {
            m_pages->setCurrentRow(row);
            m_text->scrollToHeading(target.fragment());
        }
}

} // namespace cutlist::ui
