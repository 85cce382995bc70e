#pragma once

#include "document/saver.h"

#include <QFileSystemWatcher>
#include <QTimer>

#include <set>

namespace cutlist::ui {

/// Follows the project's files on disk. One that changes is reloaded, as an undo step, unless it has edits here.
class DiskWatcher : public QObject {
    Q_OBJECT

public:
    DiskWatcher(Context& context, const Saver& saver);

    /// Files with edits both here and on disk, as they are on disk.
    const std::map<std::string, SourceFile>& conflicts() const { return m_conflicts; }
    void takeTheirs();
    /// The next save overwrites them.
    void keepMine();
    /// Looks at every file, for file systems that give no notice.
    void checkAll();

signals:
    void conflictsChanged();

private:
    struct Sighting;

    void watch();
    void suspect(const std::string& path);
    void check();
    void judge(const Sighting& sighting);
    void reload(const SourceFile& file);

    Context& m_context;
    const Saver& m_saver;
    QFileSystemWatcher m_watcher;
    QTimer m_pause;
    std::set<std::string> m_paths;
    std::set<std::string> m_suspects;
    std::map<std::string, SourceFile> m_conflicts;
    JobRunner m_runner;
};

} // namespace cutlist::ui
