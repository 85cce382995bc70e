#include "shell/file_notices.h"

#include "shell/file_commands.h"
#include "shell/inset.h"
#include "shell/preferences.h"
#include "theme/notices.h"
#include "theme/text.h"

#include <QPushButton>
#include <QVBoxLayout>

namespace cutlist::ui {

FileNotices::FileNotices(Context& context, FileCommands& files, QWidget* parent)
    : QWidget(parent), m_files(files), m_layout(new QVBoxLayout(this)), m_refused(addBanner("openRefused")),
      m_failed(addBanner("failure")), m_conflict(addBanner("diskConflict")), m_orphan(addBanner("recoveryOffer")),
      m_restore(m_orphan->addButton(tr("Restore"))), m_discard(m_orphan->addButton(tr("Discard"))) {
    m_layout->setContentsMargins({});
    m_layout->setSpacing(0);
    watchOpening();
    watchDisk();
    watchRecovery();

    Banner* stale = addBanner("staleRepository");
    connect(&files.repositoryWatcher().runner(), &JobRunner::failed, this, [stale](const Finding& reason) {
        stale->showMessage(
            Tone::Error,
            tr("The repository has changed, and the plan shown is from before. %1").arg(qs(describe(reason))));
    });
    connect(&context.repository(), &RepositoryState::opened, this, [stale] { stale->showMessage(Tone::Error, {}); });

    m_failed->addCloseButton();
    connect(&files.saver(), &Saver::failed, this, [this](const Findings& reasons) {
        const QString more = reasons.size() > 1 ? tr(" (and %1 more)").arg(reasons.size() - 1) : QString();
        showFailure(tr("Not saved. %1%2").arg(qs(describe(reasons.front())), more));
    });
    connect(&context.document(), &Document::refused, this, [this](const Finding& reason) {
        showFailure(tr("That change was not made. %1").arg(qs(describe(reason))));
    });
    connect(&files.saver(), &Saver::saved, this, [this] { showFailure({}); });
    connect(&context.document(), &Document::replaced, this, [this] {
        showFailure({});
        m_refused->showMessage(Tone::Error, {});
    });
}

Banner* FileNotices::addBanner(const char* name) {
    auto* banner = new Banner;
    banner->setObjectName(name);
    m_layout->addWidget(inset(banner));
    return banner;
}

void FileNotices::showFailure(const QString& text) {
    m_failed->showMessage(Tone::Error, text);
}

void FileNotices::watchOpening() {
    QPushButton* anyway = m_refused->addButton(tr("Open anyway"));
    m_refused->addCloseButton();
    connect(anyway, &QPushButton::clicked, this,
            [this] { m_files.guardWork([this] { m_files.opener().openAnyway(); }); });
    connect(&m_files.opener(), &Opener::refused, this, [this, anyway](const Finding& reason) {
        anyway->setVisible(m_files.opener().canOpenAnyway());
        m_refused->showMessage(toneOf(reason.severity), qs(describe(reason)));
    });
    connect(&m_files.opener().runner(), &JobRunner::busyChanged, this, [this](bool busy) {
        if (busy)
            m_refused->showMessage(Tone::Error, {});
    });
}

void FileNotices::watchDisk() {
    DiskWatcher* watcher = &m_files.watcher();
    connect(m_conflict->addButton(tr("Reload")), &QPushButton::clicked, watcher, &DiskWatcher::takeTheirs);
    connect(m_conflict->addButton(tr("Keep mine")), &QPushButton::clicked, watcher, &DiskWatcher::keepMine);
    connect(watcher, &DiskWatcher::conflictsChanged, this, [this, watcher] {
        QStringList paths;
        for (const auto& [path, file] : watcher->conflicts())
            paths.append(qs(path));
        const QString text =
            tr("Another program changed %1, which you have also edited here. Undo can take back a reload.");
        m_conflict->showMessage(Tone::Warning, paths.isEmpty() ? QString() : text.arg(nameOfPaths(paths)));
    });
}

void FileNotices::watchRecovery() {
    makePrimary(m_restore);
    m_orphan->addCloseButton();
    connect(m_restore, &QPushButton::clicked, this, [this] { m_files.restore(m_orphans.front().file); });
    connect(m_discard, &QPushButton::clicked, this, [this] {
        QFile::remove(m_orphans.front().file);
        m_orphans.erase(m_orphans.begin());
        offerNextOrphan();
    });
    connect(&m_files.opener(), &Opener::restored, this, [this](const QString& file, const QStringList& changed) {
        std::erase_if(m_orphans, [&](const Orphan& orphan) { return orphan.file == file; });
        offerNextOrphan();
        if (!changed.isEmpty())
            m_failed->showMessage(Tone::Warning,
                                  tr("%1 changed on disk since. Your edits were made again where they fit; any that "
                                     "did not are comments at the end of the file.")
                                      .arg(nameOfPaths(changed)));
    });
}

void FileNotices::offerRecovery() {
    m_runner.run([](const Control&) { return RecoveryKeeper::findOrphans(); },
                 [this](std::vector<Orphan> orphans) {
                     m_orphans = std::move(orphans);
                     std::ranges::stable_partition(m_orphans, [](const Orphan& orphan) { return !orphan.problem; });
                     offerNextOrphan();
                 });
}

void FileNotices::offerNextOrphan() {
    if (m_orphans.empty())
        return m_orphan->showMessage(Tone::Accent, {});
    const Orphan& orphan = m_orphans.front();
    m_restore->setVisible(!orphan.problem);
    m_discard->setVisible(!orphan.problem);
    if (orphan.problem)
        return m_orphan->showMessage(Tone::Warning,
                                     tr("Unsaved work cannot be restored. %1").arg(qs(describe(*orphan.problem))));
    m_orphan->showMessage(Tone::Accent,
                          tr("Cutlist ended with unsaved changes to %1, on %2.")
                              .arg(nameOfPaths(orphan.names), QLocale().toString(orphan.time, QLocale::ShortFormat)));
}

} // namespace cutlist::ui
