#include "core/files.h"
#include "core/process.h"

#include <QDir>
#include <QTemporaryDir>
#include <QTest>

#include <future>

using namespace cutlist;
using Outcome = ProcessResult::Outcome;

namespace {

Command script(std::string text) {
    return {"sh", {"-c", std::move(text)}};
}

/// A killed orphan may stay a zombie, which has no command line.
bool isRunning(const std::string& id) {
    QFile commandLine("/proc/" + QString::fromStdString(id).trimmed() + "/cmdline");
    return commandLine.open(QFile::ReadOnly) && !commandLine.readAll().isEmpty();
}

} // namespace

class ProcessTest : public QObject {
    Q_OBJECT

private slots:
    void tellsASignalFromAnExitStatus() {
        QCOMPARE(runProcess(script("kill -TERM $$")).describeFailure(), "was ended by signal 15");
        QCOMPARE(runProcess(script("exit 143")).describeFailure(), "exited with status 143");
    }

    void givesAnEmptyInputAndStreamsThatOpenByName() {
        const ProcessResult result = runProcess(script("cat; echo out > /dev/stdout; echo err > /dev/stderr"));
        QCOMPARE(result.output + result.errors, "out\nerr\n");
    }

    void keepsTheEndOfLongErrors() {
        const ProcessResult result = runProcess(script("head -c 300000 /dev/zero >&2; echo last >&2"));
        QCOMPARE(result.errors.size(), 65536U);
        QVERIFY(result.errors.ends_with("last\n"));
    }

    void runsNoProgramFromARelativeFolderOfThePath() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("tool").toStdString();
        writeFile(path, "#!/bin/sh\n");
        QCOMPARE(runProcess({path}).describeFailure(), "could not be started: permission denied");
        QFile::setPermissions(folder.filePath("tool"), QFile::ReadOwner | QFile::ExeOwner);
        const auto outcomeWith = [](const QString& searched) {
            return runProcess({"tool", {}, {{"PATH", searched.toStdString()}}}).outcome;
        };
        QCOMPARE(outcomeWith(folder.path()), Outcome::Exited);
        QCOMPARE(outcomeWith(QDir::current().relativeFilePath(folder.path())), Outcome::NotFound);
    }

    void doesNotWaitForWhatTheProgramLeftRunning() {
        const QTemporaryDir folder;
        const Command command{
            "sh", {"-c", "while [ -d \"$0\" ]; do sleep 0.1; done & echo done", folder.path().toStdString()}};
        const ProcessResult result = runProcess(command);
        QVERIFY(result.succeeded());
        QCOMPARE(result.output, "done\n");
    }

    void aStopKillsWhatTheProgramStartedToo() {
        if (!QFile::exists("/proc/self/cmdline"))
            QSKIP("there is no /proc to look in");
        const QTemporaryDir folder;
        const std::string idFile = folder.filePath("id").toStdString();
        std::stop_source stop;
        auto run = std::async(std::launch::async, [&] {
            runProcess({"sh", {"-c", "sleep 600 & echo $! > \"$0\"; wait", idFile}}, {stop.get_token()});
        });
        const bool started =
            QTest::qWaitFor([&] { return QFile(folder.filePath("id")).size() > 0 && isRunning(readFile(idFile)); });
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, run.get());
        QVERIFY(started);
        QTRY_VERIFY(!isRunning(readFile(idFile)));
    }

    void runsOnSeveralThreadsAtOnce() {
        std::vector<std::future<ProcessResult>> runs;
        for (int index = 0; index < 8; ++index)
            runs.push_back(std::async(std::launch::async,
                                      [index] { return runProcess(script("exit " + std::to_string(index))); }));
        for (std::size_t index = 0; index < runs.size(); ++index)
            QCOMPARE(runs[index].get().exitCode, static_cast<int>(index));
    }
};

QTEST_GUILESS_MAIN(ProcessTest)
#include "process_test.moc"
