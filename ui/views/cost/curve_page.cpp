#include "views/cost/curve_page.h"

#include "analysis/cost/cost.h"
#include "charts/curve_chart.h"
#include "theme/text.h"
#include "views/progress_line.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QSpinBox>

namespace cutlist::ui {

CurvePage::CurvePage(Context& context)
    : CostPage(context), m_workloads(new QComboBox), m_upTo(new QSpinBox), m_progress(new ProgressLine(runner())),
      m_chart(new CurveChart) {
    m_workloads->setAccessibleName(tr("Workload of the curve"));
    m_workloads->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_workloads->setMinimumContentsLength(12);
    m_upTo->setAccessibleName(tr("Most replicas of the curve"));
    m_upTo->setPrefix(tr("Up to "));
    m_upTo->setRange(1, static_cast<int>(maxPods) / 2);
    m_upTo->setKeyboardTracking(false);
    addTool(m_workloads);
    addTool(m_upTo);
    addSaveButton(m_chart);
    content()->addWidget(m_progress);
    content()->addWidget(m_chart, 1);

    connect(m_workloads, &QComboBox::textActivated, this,
            [this](const QString& name) { this->context().selection().selectWorkload(name.toStdString()); });
    connect(m_upTo, &QSpinBox::valueChanged, this, [this] {
        m_rangeChosen = true;
        invalidate();
    });
}

void CurvePage::refresh(const SnapshotPtr& snapshot) {
    const Project& project = snapshot->project;
    if (project.workloads.empty()) {
        runner().cancel();
        m_workloads->clear();
        showMessage(Icon::Workload, tr("No workload to scale"),
                    tr("With one, a curve shows the replica counts at which nodes are added."));
        return;
    }
    const Workload* workload = project.findWorkload(m_workload);
    if (!workload)
        workload = &*std::ranges::max_element(project.workloads, {}, &Workload::replicas);
    m_workload = workload->name;
    listWorkloads(project);

    const auto index = static_cast<int>(workload - project.workloads.data());
    CurveRange range = suggestCurveRange(project, index);
    if (m_rangeChosen)
        range.to = m_upTo->value();
    const QSignalBlocker quiet(m_upTo);
    m_upTo->setValue(static_cast<int>(range.to));

    const bool atPeak = snapshot->plan.options.peak && workload->peakReplicas;
    const CurvePoint now{.replicas = atPeak ? *workload->peakReplicas : workload->replicas,
                         .perMonth = snapshot->bill->perMonth()};
    showContent();
    runner().run(
        [snapshot, index, range](const Control& control) {
            return costCurve(*snapshot->planner, snapshot->project, index, range, snapshot->plan.options, control);
        },
        [this, now](std::vector<CurvePoint> points) { m_chart->setCurve(qs(m_workload), std::move(points), now); });
}

void CurvePage::followSelection() {
    if (const std::string& name = context().selection().workload(); !name.empty() && name != m_workload)
        setWorkload(name);
}

void CurvePage::forget() {
    m_workload.clear();
    m_rangeChosen = false;
    m_chart->setCurve({}, {}, {});
}

void CurvePage::listWorkloads(const Project& project) {
    QStringList names;
    for (const Workload& workload : project.workloads)
        names << qs(workload.name);
    m_workloads->clear();
    m_workloads->addItems(names);
    m_workloads->setCurrentIndex(static_cast<int>(names.indexOf(qs(m_workload))));
}

void CurvePage::setWorkload(const std::string& name) {
    m_workload = name;
    m_rangeChosen = false;
    invalidate();
}

} // namespace cutlist::ui
