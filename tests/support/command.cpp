#include "support/command.h"

#include "support/paths.h"

#include <QFile>
#include <QProcess>

namespace cutlist::test {
namespace {

QString faultPath(const QString& name) {
    return QString::fromStdString(sourcePath("tests/faults/inputs/")) + name;
}

} // namespace

Run runIn(const QString& folder, const QStringList& arguments, const QByteArray& input) {
    QProcess process;
    process.setWorkingDirectory(folder);
    process.start(QString::fromStdString(buildPath("bin/cutlist")), arguments);
    process.write(input);
    process.closeWriteChannel();
    if (!process.waitForFinished(120'000) || process.exitStatus() != QProcess::NormalExit)
        return {};
    return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
}

Run runOnFault(const QString& arguments, const QByteArray& input) {
    return runIn(faultPath(""), QProcess::splitCommand(arguments), input);
}

QByteArray faultInput(const QString& name) {
    QFile file(faultPath(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace cutlist::test
