#include "dialogs/cluster/import_dialog.h"

#include "document/context.h"
#include "report/cluster_reports.h"
#include "theme/notices.h"

#include <QPushButton>

namespace cutlist::ui {
namespace {

struct Imported {
    Sources sources;
    report::Report summary;
    bool hasGaps = false;
};

Imported runImport(const std::shared_ptr<ClusterClient>& client, const Control& control) {
    ClusterImport imported = importCluster(*client, control);
    report::Report summary = report::importReport(client->access(), imported);
    const bool hasGaps = std::erase_if(imported.findings, [](const Finding& finding) {
                             return finding.code == "import-gap"; // The table has them.
                         }) > 0;
    report::addFindings(summary, imported.findings);
    return {{{sourceFromText("cluster.yaml", std::move(imported.text))}}, std::move(summary), hasGaps};
}

} // namespace

ImportDialog::ImportDialog(Context& context, ClusterTarget& target, QWidget* parent)
    : ClusterDialog(target,
                    {tr("Import a Cluster"), Icon::Import, tr("Plan what is running"),
                     tr("Pools, node classes, nodes, pods and their owners become a project that plans offline. "
                        "Secrets are not read, and environment values are not kept."),
                     tr("Import")},
                    parent) {
    resize(720, 580);
    connect(finishButton(), &QPushButton::clicked, this, [this, &context] {
        const Sources sources = m_imported;
        accept();
        emit context.projectOffered(sources);
    });
}

void ImportDialog::start() {
    talk(runImport, [this](Imported imported) {
        m_imported = std::move(imported.sources);
        if (imported.hasGaps)
            banner().showMessage(Tone::Warning, tr("Some kinds could not be listed, so the plan will be incomplete. "
                                                   "The table says why."));
        showReport(std::move(imported.summary));
        finishWith(tr("Open as a Project"));
    });
}

} // namespace cutlist::ui
