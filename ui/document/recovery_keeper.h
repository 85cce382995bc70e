#pragma once

#include "document/context.h"

#include <QDateTime>
#include <QTimer>

class QLockFile;

namespace cutlist::ui {

/// Unsaved work that a window left behind.
struct Orphan {
    QString file;
    QDateTime time;
    QStringList names;              ///< Of the files that were edited.
    std::optional<Finding> problem; ///< Why it cannot be restored.
};

/// Keeps the document's unsaved work in a recovery file, locked for as long as this window lives.
class RecoveryKeeper : public QObject {
    Q_OBJECT

public:
    explicit RecoveryKeeper(Context& context);
    /// The file stays unless the work was saved or given up: ending the program is not consent to lose it.
    ~RecoveryKeeper() override;

    /// The user has chosen to lose the present edits.
    void giveUp();
    /// Takes over a recovery file whose work is now in the document.
    void adopt(const QString& file);

    /// Recovery files that no living window holds, newest first. It reads them, so keep it off the UI thread.
    static std::vector<Orphan> findOrphans();

private:
    void keep();

    Context& m_context;
    QString m_file;
    std::unique_ptr<QLockFile> m_lock;
    QTimer m_pause;
    std::unique_ptr<JobRunner> m_runner;
};

} // namespace cutlist::ui
