#pragma once

class QWidget;

namespace cutlist::ui {

/// Wraps a hidden widget, such as a Banner, in margins that come and go with it.
QWidget* inset(QWidget* widget);

} // namespace cutlist::ui
