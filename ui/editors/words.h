#pragma once

#include <QCoreApplication>

namespace cutlist::ui {

/// QObject::tr() for the functions that describe forms.
inline QString tr(const char* text) {
    return QCoreApplication::translate("Form", text);
}

} // namespace cutlist::ui
