#pragma once

#include "document/saver.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace cutlist::ui {

/// Reads the repository again when anything in it changes on disk, and lays the unsaved work over the result.
class RepositoryWatcher : public QObject {
    Q_OBJECT

public:
    RepositoryWatcher(Context& context, const Saver& saver);

    /// Does so now. `then` is called once it has worked.
    void reload(std::function<void()> then = {});
    JobRunner& runner() { return m_runner; }

private:
    void watch();
    void goOn();
    void adopt(const Sources& fresh);

    Context& m_context;
    const Saver& m_saver;
    QFileSystemWatcher m_watcher;
    QTimer m_pause;
    std::function<void()> m_then;
    bool m_awaitsMending = false;
    JobRunner m_runner;
};

} // namespace cutlist::ui
