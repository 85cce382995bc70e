#include "theme/text.h"

#include "core/wording.h"

#include <QStringList>

#include <algorithm>

namespace cutlist::ui {
namespace {

QString paragraph(const QString& text) {
    constexpr int longestUnwrappedLine = 70;
    const bool wrap =
        std::ranges::any_of(text.split('\n'), [](const QString& line) { return line.size() > longestUnwrappedLine; });
    return QString("<div style='white-space:%1'>%2</div>").arg(wrap ? "pre-wrap" : "pre", text.toHtmlEscaped());
}

} // namespace

QString plainTooltip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + paragraph(text) + "</qt>";
}

QString plainTooltip(const QString& title, const QString& text) {
    return "<qt><div style='white-space:pre;font-weight:600'>" + title.toHtmlEscaped() + "</div>" +
           (text.isEmpty() ? text : paragraph(text)) + "</qt>";
}

QString withoutMnemonic(QString text) {
    return text.replace('&', "&&");
}

QString capitalized(const QString& text) {
    return qs(cutlist::capitalized(text.toStdString()));
}

} // namespace cutlist::ui
