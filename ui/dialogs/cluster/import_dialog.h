#pragma once

#include "dialogs/cluster/cluster_dialog.h"
#include "formats/input/source.h"

namespace cutlist::ui {

class Context;

/// Reads a cluster, shows what was found, and offers it to the window as a new project.
class ImportDialog : public ClusterDialog {
    Q_OBJECT

public:
    ImportDialog(Context& context, ClusterTarget& target, QWidget* parent = nullptr);

private:
    void start() override;
    void forget() override { m_imported = {}; }

    Sources m_imported;
};

} // namespace cutlist::ui
