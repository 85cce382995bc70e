#pragma once

#include <QDialog>

class QListWidget;

namespace cutlist::ui {

class MarkdownView;

/// The README and the pages that it lists, built into the program so that they need no browser and no network.
class ManualDialog : public QDialog {
    Q_OBJECT

public:
    explicit ManualDialog(QWidget* parent = nullptr);

private:
    void listPages();
    void follow(const QUrl& link);

    QListWidget* m_pages;
    MarkdownView* m_text;
};

} // namespace cutlist::ui
