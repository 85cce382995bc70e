#pragma once

class QAction;
class QMainWindow;

namespace cutlist::ui {

class ClusterActions;
class Context;
class FileCommands;
class ObjectActions;
class Preferences;
class ReportExport;
class Workbench;

/// What the menus act on.
struct MenuTargets {
    Context& context;
    Preferences& preferences;
    FileCommands& files;
    ObjectActions& objects;
    ReportExport& reports;
    Workbench& workbench;
    ClusterActions& cluster;
    QAction* prices;
};

/// Fills the window's menu bar, with the platform's shortcuts.
void addMenus(QMainWindow& window, const MenuTargets& targets);

} // namespace cutlist::ui
