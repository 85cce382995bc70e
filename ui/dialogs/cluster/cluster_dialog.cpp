#include "dialogs/cluster/cluster_dialog.h"

#include "dialogs/cluster/context_picker.h"
#include "dialogs/cluster/report_view.h"
#include "theme/label.h"
#include "theme/notices.h"
#include "theme/text.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>
#include <QStackedWidget>

namespace cutlist::ui {

ClusterDialog::ClusterDialog(ClusterTarget& target, const Wording& wording, QWidget* parent)
    : QDialog(parent), m_target(target), m_picker(new ContextPicker(target)), m_banner(new Banner),
      m_pages(new QStackedWidget), m_report(new ReportView), m_options(new QWidget), m_progress(new QProgressBar),
      m_stage(new Label({}, TextRole::Body, Tone::Muted)), m_stop(new QPushButton(tr("Stop"))),
      m_start(new QPushButton(wording.start)), m_finish(new QPushButton) {
    setWindowTitle(wording.title);
    m_pages->addWidget(new EmptyState(wording.icon, wording.heading, wording.explanation));
    m_pages->addWidget(m_report);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(space::large, space::large, space::large, space::large);
    layout->setSpacing(space::medium);
    layout->addWidget(m_picker);
    layout->addWidget(m_banner);
    layout->addWidget(m_pages, 1);
    layout->addLayout(makeFooter());

    connect(m_picker, &ContextPicker::changed, this, &ClusterDialog::reset);
    connect(m_stop, &QPushButton::clicked, this, &ClusterDialog::stop);
    connect(m_start, &QPushButton::clicked, this, [this] {
        reset();
        start();
    });
    connect(&m_runner, &JobRunner::busyChanged, this, &ClusterDialog::showBusy);
    connect(&m_runner, &JobRunner::progressed, this, [this](const QString& stage, qint64 done, qint64 total) {
        m_stage->setText(total > 0 ? tr("%1: %L2 of %L3").arg(stage).arg(done).arg(total) : stage + "…");
        m_progress->setRange(0, total > 0 ? 1000 : 0);
        m_progress->setValue(total > 0 ? static_cast<int>(done * 1000 / total) : 0);
    });
    connect(&m_runner, &JobRunner::failed, this, [this](const Finding& finding) {
        reset();
        m_banner->showMessage(Tone::Error, qs(describe(finding)));
    });
    m_finish->hide();
    showBusy();
}

QLayout* ClusterDialog::makeFooter() {
    auto* options = new QHBoxLayout(m_options);
    options->setContentsMargins({});
    options->setSpacing(space::large);
    m_progress->setTextVisible(false);
    m_progress->setFixedWidth(140);
    m_progress->setAccessibleName(tr("Progress"));
    m_stage->setElided(true);
    m_start->setObjectName("start");
    m_start->setDefault(true);
    m_stop->setObjectName("stop");
    m_finish->setObjectName("finish");
    makePrimary(m_finish);
    auto* close = new QPushButton(tr("Close"));
    connect(close, &QPushButton::clicked, this, &ClusterDialog::reject);

    auto* footer = new QHBoxLayout;
    footer->setSpacing(space::small);
    footer->addWidget(m_options);
    footer->addWidget(m_progress);
    footer->addWidget(m_stage, 1);
    for (QPushButton* button : {m_stop, close, m_start, m_finish}) {
        button->setAutoDefault(false);
        footer->addWidget(button);
    }
    return footer;
}

void ClusterDialog::showBusy() {
    const bool busy = m_runner.isBusy();
    m_picker->setEnabled(!busy);
    m_options->setVisible(!busy);
    m_progress->setRange(0, 0);
    m_progress->setVisible(busy);
    m_stage->clear();
    m_stop->setVisible(busy);
    m_start->setEnabled(!busy && m_picker->isReady());
    if (busy)
        m_finish->hide();
}

void ClusterDialog::reset() {
    forget();
    m_banner->showMessage(Tone::Normal, {});
    m_pages->setCurrentIndex(0);
    m_finish->hide();
    m_start->setDefault(true);
    showBusy();
}

void ClusterDialog::showReport(report::Report report) {
    m_report->setReport(std::move(report));
    m_pages->setCurrentWidget(m_report);
}

void ClusterDialog::finishWith(const QString& text) {
    constexpr int widest = 260; // An EKS context is named by its whole ARN, which ends in the cluster's name.
    m_finish->setText(withoutMnemonic(fontMetrics().elidedText(text, Qt::ElideMiddle, widest)));
    m_finish->setAccessibleName(text);
    m_finish->show();
    m_start->setDefault(false);
}

void ClusterDialog::addOption(QWidget* option) {
    m_options->layout()->addWidget(option);
}

bool ClusterDialog::stop() {
    m_runner.cancel();
    return true;
}

void ClusterDialog::reject() {
    if (!m_runner.isBusy() || stop())
        QDialog::reject();
}

} // namespace cutlist::ui
