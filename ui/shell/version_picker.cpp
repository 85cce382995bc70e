#include "shell/version_picker.h"

#include "document/context.h"
#include "formats/editing/scenario_edits.h"
#include "model/karpenter_version.h"
#include "report/karpenter_reports.h"
#include "theme/text.h"

#include <QActionGroup>
#include <QMenu>
#include <utility>

namespace cutlist::ui {

VersionPicker::VersionPicker(Context& context, QWidget* parent) : QToolButton(parent), m_context(context) {
    setAutoRaise(true);
    setAccessibleName(ui::tr("Karpenter version"));
    connect(this, &QToolButton::clicked, this, &VersionPicker::offerReleases);
    connect(&context, &Context::snapshotChanged, this, &VersionPicker::refresh);
    refresh();
}

void VersionPicker::refresh() {
    const SnapshotPtr& snapshot = m_context.snapshot();
    setVisible(snapshot != nullptr);
    if (!snapshot)
        return;
    const KarpenterInstall& install = *snapshot->project.scenario.install;
    setText(ui::tr("Karpenter %1").arg(qs(install.version.text())));
    QStringList lines;
    for (const report::Row& row : report::installTable(install).rows)
        lines << ui::tr("%1: %2, from %3").arg(qs(row[0].text), qs(row[1].text), qs(row[2].text));
    setToolTip(plainTooltip(lines.join('\n')));
}

void VersionPicker::offerReleases() {
    auto* releases = new QMenu(this);
    releases->setAttribute(Qt::WA_DeleteOnClose);
    const KarpenterInstall& install = *m_context.snapshot()->project.scenario.install;
    const KarpenterFact* fact = install.versionFact();
    const bool stated =
        fact && (fact->basis == KarpenterFact::Basis::Scenario || fact->basis == KarpenterFact::Basis::Flag);
    auto* oneOf = new QActionGroup(releases);
    const auto add = [&](const QString& text, const std::string& version, bool current) {
        QAction* action = releases->addAction(text, this, [this, version] { choose(version); });
        action->setActionGroup(oneOf);
        action->setCheckable(true);
        action->setChecked(current);
    };
    add(stated ? ui::tr("From the Input") : ui::tr("From the Input (%1)").arg(qs(install.version.text())), {}, !stated);
    releases->addSeparator();
    for (const std::string& release : karpenterReleases())
        add(qs(release), release, stated && release == KarpenterVersion{install.version.minor}.text());
    releases->popup(mapToGlobal(QPoint(0, -releases->sizeHint().height())));
}

void VersionPicker::choose(const std::string& version) {
    // The program's flag would hide the Scenario's version.
    if (PlanSettings settings = m_context.settings(); !std::exchange(settings.overrides.karpenterVersion, {}).empty())
        m_context.setSettings(std::move(settings));
    Document& document = m_context.document();
    document.apply(stateKarpenterVersion(document.objects(), m_context.snapshot()->project.scenario, version),
                   ui::tr("Choose Karpenter's version"));
}

} // namespace cutlist::ui
