#include "dialogs/cluster/connect_dialog.h"

#include "report/cluster_reports.h"
#include "theme/notices.h"

namespace cutlist::ui {

ConnectDialog::ConnectDialog(ClusterTarget& target, QWidget* parent)
    : ClusterDialog(target,
                    {tr("Connect to a Cluster"), Icon::Cluster, tr("Not connected"),
                     tr("The test signs in and asks the server what you may do. It changes nothing."),
                     tr("Test Connection")},
                    parent) {
    resize(680, 480);
}

void ConnectDialog::start() {
    talk(
        [](const std::shared_ptr<ClusterClient>& client, const Control& control) {
            const ConnectionTest test = testConnection(*client, control);
            return std::pair(test, report::connectionReport(client->access(), test));
        },
        [this](std::pair<ConnectionTest, report::Report> tested) {
            if (tested.first.missingToRead.empty() && tested.first.missingToApply.empty())
                banner().showMessage(Tone::Good, tr("Connected. You may import, compare and apply."));
            else
                banner().showMessage(Tone::Warning, tr("Connected, but some rights are missing."));
            showReport(std::move(tested.second));
        });
}

} // namespace cutlist::ui
