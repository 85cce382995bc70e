#pragma once

#include <QString>

#include <QCoreApplication>
#include <string_view>

// Names from users' files must never be read as markup.
namespace cutlist::ui {

inline QString qs(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// QObject::tr() for functions outside a class.
inline QString tr(const char* text) {
    return QCoreApplication::translate("Cutlist", text);
}

/// For setToolTip() and Qt::ToolTipRole: the text as it is, with its line breaks.
QString plainTooltip(const QString& text);
/// The same under a bold title.
QString plainTooltip(const QString& title, const QString& text);
/// For buttons, tabs and menus, where `&` would mark a shortcut.
QString withoutMnemonic(QString text);
/// With its first letter in upper case.
QString capitalized(const QString& text);

} // namespace cutlist::ui
