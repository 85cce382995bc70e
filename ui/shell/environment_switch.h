#pragma once

class QWidget;

namespace cutlist::ui {

class Context;

/// The open repository's environments, to choose among. It is hidden unless there are several.
QWidget* makeEnvironmentSwitch(Context& context);

} // namespace cutlist::ui
