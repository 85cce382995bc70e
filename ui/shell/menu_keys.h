#pragma once

class QMainWindow;

namespace cutlist::ui {

/// Lets the menus' Ctrl keys work while text has the focus. On X11 an input would take Ctrl+K, Ctrl+D and Ctrl+E as
/// Emacs does, and delete text. Undo and Redo are left to each input to give up.
void reserveMenuKeys(QMainWindow& window);

} // namespace cutlist::ui
