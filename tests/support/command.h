#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStringList>

namespace cutlist::test {

/// What the `cutlist` program did. `exit` is -1 when it crashed or hung.
struct Run {
    int exit = -1;
    QString out;
    QString err;

    QJsonDocument json() const { return QJsonDocument::fromJson(out.toUtf8()); }
};

Run runIn(const QString& folder, const QStringList& arguments, const QByteArray& input = {});
/// Runs in tests/faults/inputs.
Run runOnFault(const QString& arguments, const QByteArray& input = {});
/// The bytes of a file of tests/faults/inputs, to make a variant from.
QByteArray faultInput(const QString& name);

} // namespace cutlist::test
