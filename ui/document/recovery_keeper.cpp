#include "document/recovery_keeper.h"

#include "core/files.h"
#include "core/installation.h"
#include "document/paths.h"
#include "formats/editing/recovery.h"

#include <QDir>
#include <QLockFile>
#include <QUuid>

namespace cutlist::ui {
namespace {

/// At most this much work is lost to a kill.
constexpr int pauseMs = 500;

QString recoveryFolder() {
    return QString::fromStdString(userDataFolder()) + "/recovery";
}

/// Null if a living process holds it.
std::unique_ptr<QLockFile> lockFor(const QString& file) {
    auto lock = std::make_unique<QLockFile>(file + ".lock");
    lock->setStaleLockTime(0);
    return lock->tryLock(0) ? std::move(lock) : nullptr;
}

} // namespace

RecoveryKeeper::RecoveryKeeper(Context& context)
    : m_context(context), m_file(recoveryFolder() + '/' + QUuid::createUuid().toString(QUuid::Id128) + ".json") {
    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &RecoveryKeeper::keep);
    connect(&context.document(), &Document::modifiedChanged, this, [this] {
        if (!m_pause.isActive())
            m_pause.start(pauseMs);
    });
}

RecoveryKeeper::~RecoveryKeeper() {
    m_runner = nullptr;
    if (!m_context.document().isModified())
        giveUp();
}

void RecoveryKeeper::giveUp() {
    m_pause.stop();
    m_runner = nullptr; // Waits for a write that is under way.
    QFile::remove(m_file);
    m_lock = nullptr;
}

void RecoveryKeeper::adopt(const QString& file) {
    giveUp();
    if ((m_lock = lockFor(file)))
        m_file = file;
    keep();
}

void RecoveryKeeper::keep() {
    const Document& document = m_context.document();
    if (m_runner && m_runner->isBusy())
        return m_pause.start(pauseMs);
    if (!document.isModified())
        return giveUp();
    if (!m_runner) {
        m_runner = std::make_unique<JobRunner>();
        connect(m_runner.get(), &JobRunner::failed, this, [this](const Finding& reason) {
            emit m_context.notice(
                tr("Unsaved work is not safe from a crash: %1").arg(QString::fromStdString(describe(reason))));
        });
    }
    if (!m_lock && QDir().mkpath(recoveryFolder()))
        m_lock = lockFor(m_file);

    Sources onDisk;
    for (const SourceFile& file : document.sources().files)
        if (const auto saved = document.savedText(file.path); saved && (hasPlaceOnDisk(file.path) || isDerived(file)))
            onDisk.files.push_back({file.path, saved});
    const RepositoryInput& input = m_context.repository().input();
    const RecoveryOrigin origin{input.paths, input.options.environment};
    m_runner->run(
        [current = document.sources(), onDisk, origin, path = m_file.toStdString()](const Control&) {
            writeFile(path, writeRecovery(current, onDisk, origin), FileAccess::Private);
            return true;
        },
        [](bool) {});
}

std::vector<Orphan> RecoveryKeeper::findOrphans() {
    std::vector<Orphan> orphans;
    for (const QFileInfo& info : QDir(recoveryFolder()).entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        if (!lockFor(info.filePath()))
            continue;
        Orphan& orphan = orphans.emplace_back(Orphan{info.filePath(), info.lastModified()});
        try {
            const std::string path = orphan.file.toStdString();
            for (const std::string& edited : listRecovery(sourceFromText(path, readFile(path))))
                orphan.names.append(fileNameOf(edited));
        } catch (const InputError& error) {
            orphan.problem = error.finding();
        }
        if (orphan.names.isEmpty() && !orphan.problem && QFile::remove(orphan.file))
            orphans.pop_back();
    }
    return orphans;
}

} // namespace cutlist::ui
