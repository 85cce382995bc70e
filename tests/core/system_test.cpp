#include "core/files.h"
#include "core/finding.h"
#include "core/process.h"

#include <QDir>
#include <QTemporaryDir>
#include <QTest>

using namespace cutlist;
using namespace std::chrono_literals;
using Outcome = ProcessResult::Outcome;

namespace {

template <typename Action>
std::string refusalOf(Action action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.finding().message;
    }
    return {};
}

constexpr QFile::Permissions others = QFile::ReadGroup | QFile::WriteGroup | QFile::ReadOther | QFile::WriteOther;

} // namespace

class SystemTest : public QObject {
    Q_OBJECT

private slots:
    void writesThroughALinkAndKeepsPermissions() {
        const QTemporaryDir folder;
        const QString real = folder.filePath("real");
        const QString link = folder.filePath("link");
        writeFile(real.toStdString(), "old");
        QFile::setPermissions(real, QFile::ReadOwner | QFile::WriteOwner | QFile::WriteGroup);
        QFile::link("real", link);
        writeFile(link.toStdString(), "new");
        QVERIFY(QFileInfo(link).isSymLink());
        QCOMPARE(readFile(real.toStdString()), "new");
        QCOMPARE(QFile::permissions(real) & others, QFile::WriteGroup);
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden).size(), 2);
    }

    void keepsPrivateFilesPrivate() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("a/b/file");
        makeFolder(folder.filePath("a/b").toStdString(), FileAccess::Private);
        writeFile(path.toStdString(), "", FileAccess::Private);
        QVERIFY(!(QFile::permissions(path) & others));
        QVERIFY(!(QFile::permissions(folder.filePath("a/b")) & others));
    }

    void saysWhyAFileCannotBeUsed() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("file").toStdString();
        QCOMPARE(refusalOf([&] { readFile(path); }), "cannot be read: there is no such file");
        QCOMPARE(refusalOf([&] { readFile(folder.path().toStdString()); }), "cannot be read: it is a folder");
        QCOMPARE(refusalOf([&] { writeFile(path + "/x", ""); }), "cannot be written: its folder does not exist");
        writeFile(path, "old");
        QVERIFY(refusalOf([&] { readFile(path, 2); }).starts_with("is larger than"));
        QFile::setPermissions(folder.filePath("file"), QFile::ReadOwner);
        QCOMPARE(refusalOf([&] { writeFile(path, "new"); }), "cannot be written: the file is read-only");
        QCOMPARE(readFile(path), "old");
        if (QFile::exists("/dev/full"))
            QCOMPARE(refusalOf([&] { writeFile("/dev/full", "x"); }), "cannot be written: the disk is full");
    }

    void passesArgumentsAndEnvironmentAsTheyAre() {
        const ProcessResult result =
            runProcess({"sh", {"-c", "printf %s \"$1$A\"; echo no >&2; exit 3", "sh", "$x *"}, {{"A", "b"}}});
        QCOMPARE(result.output, "$x *b");
        QCOMPARE(result.describeFailure(), "exited with status 3: no");
    }

    void readsOutputLargerThanAPipe() {
        QCOMPARE(runProcess({"head", {"-c", "300000", "/dev/zero"}}).output.size(), 300000U);
    }

    void tellsWhyAProgramDidNotFinish() {
        QCOMPARE(runProcess({"sh", {}, {{"PATH", "/nowhere"}}}).outcome, Outcome::NotFound);
        QCOMPARE(runProcess({.program = "sleep", .arguments = {"600"}, .timeout = 30ms}).outcome, Outcome::TimedOut);
        QCOMPARE(runProcess({.program = "yes", .maxOutputBytes = 1000}).outcome, Outcome::TooMuchOutput);
        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, runProcess({"sleep", {"600"}}, {stop.get_token()}));
    }
};

QTEST_GUILESS_MAIN(SystemTest)
#include "system_test.moc"
