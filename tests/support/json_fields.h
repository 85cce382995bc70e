#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSet>

namespace cutlist::test {

/// Each field's path and type, whatever its value or its place in a list.
inline void collectFields(const QJsonValue& value, const QString& path, QSet<QString>& fields) {
    if (!value.isNull())
        fields.insert(path + ":" + QString::number(value.type()));
    for (const QJsonValue item : value.toArray())
        collectFields(item, path + "[]", fields);
    const QJsonObject object = value.toObject();
    for (auto member = object.begin(); member != object.end(); ++member)
        collectFields(member.value(), path + "." + member.key(), fields);
}

inline QSet<QString> fieldsOf(const QJsonDocument& json) {
    QSet<QString> fields;
    collectFields(json.isArray() ? QJsonValue(json.array()) : QJsonValue(json.object()), "", fields);
    return fields;
}

} // namespace cutlist::test
