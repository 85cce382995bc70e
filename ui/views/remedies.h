#pragma once

#include <QString>

#include <string>

namespace cutlist::ui {

/// The engine's remedies name flags; where the window has a way of its own, this says that. It starts with a capital.
QString remedyInWindow(const std::string& remedy);

} // namespace cutlist::ui
