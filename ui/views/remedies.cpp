#include "views/remedies.h"

#include "theme/text.h"

#include <QRegularExpression>

namespace cutlist::ui {

QString remedyInWindow(const std::string& remedy) {
    static const std::pair<QRegularExpression, QString> ways[] = {
        // Only the command line has gates to get past.
        {QRegularExpression("(, and|, or|; then) accept it with --allow-unread"), {}},
        {QRegularExpression("(add|run with) --render"), tr("turn on “Fetch and run” under Sources")},
        {QRegularExpression("add --set (\\S+)=VALUE"), tr("add \\1 to the Scenario's variables")},
        {QRegularExpression("with --set( NAME=VALUE)?"), tr("in the Scenario's variables")},
        {QRegularExpression("--exclude it"), tr("exclude it in the Scenario")}};
    QString text = qs(remedy);
    for (const auto& [flag, way] : ways)
        text.replace(flag, way);
    return capitalized(text);
}

} // namespace cutlist::ui
