#pragma once

#include "dialogs/cluster/cluster_dialog.h"

namespace cutlist::ui {

/// Chooses a context, and tests the connection and the user's rights.
class ConnectDialog : public ClusterDialog {
    Q_OBJECT

public:
    explicit ConnectDialog(ClusterTarget& target, QWidget* parent = nullptr);

private:
    void start() override;
};

} // namespace cutlist::ui
