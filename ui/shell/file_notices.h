#pragma once

#include "document/recovery_keeper.h"

#include <QWidget>

class QPushButton;
class QVBoxLayout;

namespace cutlist::ui {

class Banner;
class FileCommands;

/// Banners across the top of the window, for what happens to files: a refusal, a failed save, a change on disk, and
/// work that can be recovered.
class FileNotices : public QWidget {
    Q_OBJECT

public:
    FileNotices(Context& context, FileCommands& files, QWidget* parent = nullptr);

    /// Offers back what an earlier run left unsaved.
    void offerRecovery();
    void showFailure(const QString& text);

private:
    Banner* addBanner(const char* name);
    void watchOpening();
    void watchDisk();
    void watchRecovery();
    void offerNextOrphan();

    FileCommands& m_files;
    QVBoxLayout* m_layout;
    Banner* m_refused;
    Banner* m_failed;
    Banner* m_conflict;
    Banner* m_orphan;
    QPushButton* m_restore;
    QPushButton* m_discard;
    std::vector<Orphan> m_orphans;
    JobRunner m_runner;
};

} // namespace cutlist::ui
