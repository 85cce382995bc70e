#include "views/headline/headline_bar.h"

#include "analysis/cost/cost.h"
#include "catalog/catalog.h"
#include "core/wording.h"
#include "models/table_model.h"
#include "report/common.h"
#include "simulate/planner.h"
#include "theme/controls.h"
#include "theme/label.h"
#include "theme/text.h"
#include "views/headline/headline_figure.h"

#include <QBoxLayout>

#include <cmath>

namespace cutlist::ui {
namespace {

QString countChange(std::int64_t now, std::int64_t saved) {
    return now == saved ? QString() : sayCountChange(now - saved);
}

void showMoneyChange(HeadlineFigure& figure, double change) {
    const Cell cell = moneyChangeCell(change);
    figure.setChange(cell.figure == 0 ? QString() : qs(sayMoneyChange(change)), cell.tone);
}

void explain(HeadlineFigure& figure, const QString& help) {
    figure.setToolTip(plainTooltip(figure.text(), help));
}

} // namespace

HeadlineBar::HeadlineBar(Context& context, QWidget* parent)
    : QWidget(parent), m_context(context), m_cost(new HeadlineFigure("cost")), m_costNow(new HeadlineFigure("costNow")),
      m_nodes(new HeadlineFigure("nodes")), m_accelerators(new HeadlineFigure("accelerators")),
      m_spot(new HeadlineFigure("spot")), m_offcut(new HeadlineFigure("offcut")),
      m_pending(new HeadlineFigure("pending")), m_figures(new QHBoxLayout), m_switches(new QVBoxLayout),
      m_unread(new Label({}, TextRole::Section, Tone::Warning)),
      m_basis(new Label({}, TextRole::Caption, Tone::Muted)) {
    useContentBackground(this);
    setAccessibleName(tr("Headline figures"));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_figures->setSpacing(space::medium);
    for (HeadlineFigure* figure : {m_cost, m_costNow, m_nodes, m_accelerators, m_spot, m_offcut, m_pending})
        m_figures->addWidget(figure);
    m_figures->addStretch();
    m_figures->addLayout(m_switches);

    m_unread->setObjectName("unread");
    m_basis->setObjectName("basis");
    m_basis->setElided(true);
    auto* notes = new QHBoxLayout;
    notes->setContentsMargins(space::small, 0, 0, 0);
    notes->setSpacing(space::medium);
    notes->addWidget(m_unread);
    notes->addWidget(m_basis, 1);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(space::small, space::small, space::large, space::tight);
    layout->setSpacing(space::tight);
    layout->addLayout(m_figures);
    layout->addLayout(notes);
    addSwitch(tr("Consolidate"), tr("Show the fleet after Karpenter has removed and replaced the nodes that it can."),
              &PlanOptions::consolidate);
    addSwitch(tr("One by one"), tr("Pods arrive one at a time, rather than all at once."), &PlanOptions::oneByOne);
    addSwitch(tr("Peak load"), tr("Every autoscaler is at its maximum."), &PlanOptions::peak);

    connect(m_pending, &QAbstractButton::clicked, this, &HeadlineBar::pendingActivated);
    connect(&context, &Context::snapshotChanged, this, &HeadlineBar::refresh);
    showFigures({}, {});
    refresh();
}

QSize HeadlineBar::minimumSizeHint() const {
    return {0, sizeHint().height()};
}

void HeadlineBar::resizeEvent(QResizeEvent*) {
    fit();
}

void HeadlineBar::addSwitch(const QString& text, const QString& help, bool PlanOptions::*option) {
    auto* toggle = new Switch(text);
    toggle->setToolTip(plainTooltip(help));
    m_switches->addWidget(toggle);
    const auto follow = [this, toggle, option] { toggle->setChecked(m_context.settings().options.*option); };
    follow();
    connect(&m_context, &Context::settingsChanged, toggle, follow);
    connect(toggle, &Switch::toggled, this, [this, option](bool on) {
        PlanSettings settings = m_context.settings();
        settings.options.*option = on;
        m_context.setSettings(std::move(settings));
    });
}

void HeadlineBar::refresh() {
    m_runner.run(
        [now = m_context.snapshot(), saved = m_context.savedSnapshot()](const Control&) {
            const Headline figures = now ? headlineOf(now->plan, *now->bill) : Headline{};
            return std::pair(figures, now && saved && saved != now ? headlineOf(saved->plan, *saved->bill) : figures);
        },
        [this](const std::pair<Headline, Headline>& figures) { showFigures(figures.first, figures.second); });
}

void HeadlineBar::showFigures(const Headline& now, const Headline& saved) {
    const SnapshotPtr& snapshot = m_context.snapshot();
    const bool whole = !snapshot || snapshot->project.unread.empty();
    const bool settles = report::differsNow(now);
    const QString cost = qs(sayMoney(now.perMonth));
    m_cost->setFigure(whole ? cost : tr("At least %1").arg(cost), settles ? tr("per month at rest") : tr("per month"));
    showMoneyChange(*m_cost, now.perMonth - saved.perMonth);
    explain(*m_cost, tr("%1 over 730 hours.").arg(qs(sayHourly(now.perMonth / hoursPerMonth))));

    m_costNow->setFigure(qs(sayMoney(now.perMonthNow.value_or(0))), tr("per month now"), Tone::Muted);
    m_costNow->setVisible(settles);
    explain(*m_costNow, tr("The nodes as they run, before rollouts, drift and new pods change them."));

    m_nodes->setFigure(qs(sayCount(now.nodes)), now.nodes == 1 ? tr("node") : tr("nodes"));
    m_nodes->setChange(countChange(now.nodes, saved.nodes));
    explain(*m_nodes,
            tr("They run %1, which request %2 of the CPU and %3 of the memory.")
                .arg(qs(sayCount(now.placedPods, "pod")), qs(sayShare(now.cpuFill)), qs(sayShare(now.memoryFill))));

    m_hasAccelerators = now.accelerators > 0 || saved.accelerators > 0;
    m_accelerators->setFigure(qs(sayCount(now.accelerators)), now.accelerators == 1 ? tr("GPU") : tr("GPUs"));
    m_accelerators->setChange(countChange(now.accelerators, saved.accelerators));
    explain(*m_accelerators, tr("GPUs and other accelerators on all nodes, in use or not."));

    const auto points = [](double share) { return std::llround(share * 100); };
    m_spot->setFigure(qs(sayShare(now.spotShare)), tr("spot"));
    m_spot->setChange(countChange(points(now.spotShare), points(saved.spotShare)));
    explain(*m_spot, tr("%1 of %2.").arg(qs(sayCount(now.spotNodes)), qs(sayCount(now.nodes, "node"))));

    m_offcut->setFigure(qs(sayMoney(now.idlePerMonth)), tr("offcut"));
    showMoneyChange(*m_offcut, now.idlePerMonth - saved.idlePerMonth);
    explain(*m_offcut, tr("The price per month of the room that nothing requests."));

    const bool pending = now.pendingPods > 0;
    m_pending->setFigure(qs(sayCount(now.pendingPods)), tr("pending"), pending ? Tone::Error : Tone::Normal);
    m_pending->setChange(countChange(now.pendingPods, saved.pendingPods),
                         now.pendingPods < saved.pendingPods ? Tone::Good : Tone::Error);
    m_pending->setClickable(pending);
    explain(*m_pending,
            pending ? tr("Pods that find no node. They are not in the cost.") : tr("Every pod has a node."));
    if (!snapshot)
        for (HeadlineFigure* figure : {m_cost, m_nodes, m_spot, m_offcut, m_pending})
            figure->setUnknown();
    showBasis(now);
    fit();
}

void HeadlineBar::showBasis(const Headline& now) {
    const SnapshotPtr& snapshot = m_context.snapshot();
    m_unread->setVisible(snapshot && !snapshot->project.unread.empty());
    if (!snapshot)
        return m_basis->clear();
    const report::Figure unread = report::unreadFigure(snapshot->project.unread);
    m_unread->setText(
        tr("%1 %2: see %3")
            .arg(qs(unread.value), qs(unread.label), m_context.repository().isOpen() ? tr("Sources") : tr("Findings")));

    QStringList parts;
    if (sayMoney(now.perMonthAtLeast) != sayMoney(now.perMonthAtMost))
        parts << tr("Spot range %1 to %2").arg(qs(sayMoney(now.perMonthAtLeast)), qs(sayMoney(now.perMonthAtMost)));
    parts << qs(sayPriceDate(snapshot->planner->catalog()));
    m_basis->setText(capitalized(parts.join("  ·  ")));
}

/// The switches stack when they must; then the lesser figures go.
void HeadlineBar::fit() {
    const auto arrange = [this](QBoxLayout::Direction direction, int dropped) {
        m_switches->setDirection(direction);
        m_switches->setSpacing(direction == QBoxLayout::LeftToRight ? space::large : 0);
        m_offcut->setVisible(dropped < 1);
        m_accelerators->setVisible(dropped < 2 && m_hasAccelerators);
        m_spot->setVisible(dropped < 3);
        m_figures->invalidate();
        layout()->invalidate();
        return m_figures->sizeHint().grownBy(layout()->contentsMargins()).width() <= width();
    };
    // Showing a figure would lay out the arrangement that is only being tried.
    layout()->setEnabled(false);
    bool fits = arrange(QBoxLayout::LeftToRight, 0);
    for (int dropped = 0; !fits && dropped <= 3; ++dropped)
        fits = arrange(QBoxLayout::TopToBottom, dropped);
    layout()->setEnabled(true);
    layout()->activate();
}

} // namespace cutlist::ui
