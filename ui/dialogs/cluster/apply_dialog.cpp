#include "dialogs/cluster/apply_dialog.h"

#include "core/wording.h"
#include "document/context.h"
#include "report/cluster_reports.h"
#include "theme/notices.h"
#include "theme/text.h"

#include <QCheckBox>
#include <QPointer>
#include <QPushButton>

namespace cutlist::ui {
namespace {

using ClientPtr = std::shared_ptr<ClusterClient>;

bool hasFinding(const Preview& preview, std::string_view code) {
    return std::ranges::count(preview.findings, code, &Finding::code) > 0;
}

} // namespace

ClusterDialog::Wording ApplyDialog::wordingFor(Mode mode) {
    if (mode == Mode::Rollback)
        return {tr("Roll Back"), Icon::Undo, tr("Restore what the last apply replaced"),
                tr("You see the changes first. Whatever that apply created is left in place."), tr("Preview")};
    return {tr("Apply to a Cluster"), Icon::Compare, tr("See what would change"),
            tr("The server tries each NodePool and node class without saving it. You see the changed fields, the cost "
               "and the nodes replaced before anything is written."),
            tr("Preview")};
}

ApplyDialog::ApplyDialog(Context& context, ClusterTarget& target, Mode mode, QWidget* parent)
    : ClusterDialog(target, wordingFor(mode), parent), m_context(context), m_mode(mode),
      m_workloads(new QCheckBox(tr("Include workloads’ GPU terms"))), m_force(new QCheckBox),
      m_exportInstead(banner().addButton(tr("Export Instead…"))) {
    resize(880, 660);
    addOption(m_workloads);
    addOption(m_force);
    m_force->setObjectName("force");
    m_exportInstead->setAutoDefault(false);
    m_workloads->setVisible(mode == Mode::Apply && context.snapshot() &&
                            !context.snapshot()->project.gpuPreferences.empty());
    connect(m_workloads, &QCheckBox::toggled, this, &ApplyDialog::reset);
    connect(m_force, &QCheckBox::toggled, finishButton(), &QPushButton::setEnabled);
    connect(finishButton(), &QPushButton::clicked, this, &ApplyDialog::write);
    connect(m_exportInstead, &QPushButton::clicked, this, [this] {
        reject();
        emit exportRequested();
    });
    ApplyDialog::forget();
}

void ApplyDialog::forget() {
    m_preview.reset();
    m_client.reset();
    m_writing.reset();
    m_force->setChecked(false);
    m_force->hide();
    m_exportInstead->hide();
}

void ApplyDialog::start() {
    m_context.document().whenSettled([self = QPointer(this)] {
        if (self && self->isVisible())
            self->requestPreview();
    });
}

void ApplyDialog::requestPreview() {
    const PreviewOptions options{.catalogFolder = m_context.settings().catalogFolder,
                                 .workloads = m_workloads->isChecked()};
    talk(
        [options, mode = m_mode, sources = m_context.document().sources()](ClientPtr client, const Control& control) {
            Preview preview = mode == Mode::Apply
                                  ? previewApply(*client, sources, options, control)
                                  : previewRollback(*client, defaultRollbackFolder(), options.catalogFolder, control);
            return std::pair(std::move(client), std::move(preview));
        },
        [this](std::pair<ClientPtr, Preview> previewed) {
            m_client = std::move(previewed.first);
            m_preview = std::make_shared<const Preview>(std::move(previewed.second));
            showPreview();
        });
}

void ApplyDialog::showPreview() {
    report::Report shown = report::previewReport(*m_preview);
    report::addFindings(shown, m_preview->findings);
    showReport(std::move(shown));
    if (const Finding* blocker = m_preview->blocker()) {
        banner().showMessage(Tone::Error, tr("This cannot be applied: %1.").arg(qs(blocker->message)));
        return;
    }
    if (m_preview->writeCount() == 0)
        return;

    const std::int64_t conflicts = m_preview->conflictCount();
    if (m_mode == Mode::Apply && hasFinding(*m_preview, "deployed-by-tool")) {
        banner().showMessage(Tone::Warning, tr("Another tool deploys these objects, and may undo a direct change."));
        m_exportInstead->show();
    } else if (conflicts > 0) {
        banner().showMessage(Tone::Warning, tr("Another manager owns some of the changed fields. They are named "
                                               "below, and are taken over only if you say so."));
    }
    m_force->setText(tr("Take over %1").arg(qs(sayCount(conflicts, "field"))));
    m_force->setVisible(conflicts > 0);
    finishWith((m_mode == Mode::Apply ? tr("Apply to %1") : tr("Roll Back %1")).arg(qs(m_preview->context)));
    finishButton()->setEnabled(conflicts == 0);
}

void ApplyDialog::write() {
    const ApplyOptions options{.forceConflicts = m_force->isChecked()};
    m_exportInstead->hide();
    // The runner drops the result of a job that it cancels, and the user must learn how far the writing got.
    runner().run(
        [client = m_client, preview = m_preview, options,
         writing = m_writing.emplace()](const Control& control) mutable -> std::optional<ApplyResult> {
            const std::stop_callback alsoStop(control.stop, [&] { writing.request_stop(); });
            try {
                return applyPreview(*client, *preview, options, {writing.get_token(), control.onProgress});
            } catch (const Cancelled&) {
                return std::nullopt;
            }
        },
        [this](const std::optional<ApplyResult>& result) {
            if (result)
                return showResult(*result);
            reset();
            banner().showMessage(Tone::Normal, tr("Stopped. Nothing was written."));
        });
}

void ApplyDialog::showResult(const ApplyResult& result) {
    const std::shared_ptr<const Preview> preview = m_preview;
    reset();
    report::Report shown = report::applyReport(*preview, result);
    report::addFindings(shown, result.findings);
    showReport(std::move(shown));
    const QString outcome = qs(report::sayOutcome(*preview, result));
    banner().showMessage(result.failure.empty() ? Tone::Good : Tone::Error, outcome);
    emit m_context.notice(outcome);
}

bool ApplyDialog::stop() {
    if (!m_writing)
        return ClusterDialog::stop();
    m_writing->request_stop();
    return false;
}

} // namespace cutlist::ui
