#include "views/headline_bar.h"

#include "analysis/cost.h"
#include "core/wording.h"
#include "models/table_model.h"
#include "theme/controls.h"
#include "theme/text.h"
#include "views/headline_figure.h"

#include <QBoxLayout>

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
    : QWidget(parent), m_context(context), m_cost(new HeadlineFigure("cost")), m_nodes(new HeadlineFigure("nodes")),
      m_accelerators(new HeadlineFigure("accelerators")), m_spot(new HeadlineFigure("spot")),
      m_offcut(new HeadlineFigure("offcut")), m_pending(new HeadlineFigure("pending")), m_switches(new QVBoxLayout) {
    useContentBackground(this);
    setAccessibleName(tr("Headline figures"));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(space::small, space::small, space::large, space::tight);
    layout->setSpacing(space::medium);
    for (HeadlineFigure* figure : {m_cost, m_nodes, m_accelerators, m_spot, m_offcut, m_pending})
        layout->addWidget(figure);
    layout->addStretch();
    layout->addLayout(m_switches);

    addSwitch(tr("Consolidate"), tr("Show the fleet after Karpenter has removed and replaced the nodes that it can."),
              &PlanOptions::consolidate);
    addSwitch(tr("One by one"), tr("Pods arrive one at a time, in input order, rather than all at once."),
              &PlanOptions::oneByOne);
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
    m_cost->setFigure(qs(sayMoney(now.perMonth)), tr("per month"));
    showMoneyChange(*m_cost, now.perMonth - saved.perMonth);
    explain(*m_cost, tr("%1 over 730 hours.").arg(qs(sayHourly(now.perMonth / hoursPerMonth))));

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
    if (!m_context.snapshot())
        for (HeadlineFigure* figure : {m_cost, m_nodes, m_spot, m_offcut, m_pending})
            figure->setUnknown();
    fit();
}

/// The switches stack when they must; then the lesser figures go.
void HeadlineBar::fit() {
    const auto arrange = [this](QBoxLayout::Direction direction, int dropped) {
        m_switches->setDirection(direction);
        m_switches->setSpacing(direction == QBoxLayout::LeftToRight ? space::large : 0);
        m_offcut->setVisible(dropped < 1);
        m_accelerators->setVisible(dropped < 2 && m_hasAccelerators);
        m_spot->setVisible(dropped < 3);
        layout()->invalidate();
        return layout()->sizeHint().width() <= width();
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
