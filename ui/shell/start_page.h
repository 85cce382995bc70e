#pragma once

#include <QScrollArea>

class QBoxLayout;

namespace cutlist::ui {

class Preferences;

/// What the window shows while no project is open.
class StartPage : public QScrollArea {
    Q_OBJECT

public:
    explicit StartPage(const Preferences& preferences, QWidget* parent = nullptr);

signals:
    void newRequested();
    void openFilesRequested();
    void openFolderRequested();
    void importRequested();
    void chosen(const QStringList& paths);

private:
    QBoxLayout* makeTitle();
    QBoxLayout* makeButtons();
    QBoxLayout* makeExamples();
    void listRecent();

    const Preferences& m_preferences;
    QBoxLayout* m_recent;
};

} // namespace cutlist::ui
