#include "views/advice/advice_view.h"

#include "answers/questions.h"
#include "core/wording.h"
#include "theme/label.h"
#include "theme/notices.h"
#include "theme/text.h"
#include "views/bar_row.h"
#include "views/edit_card.h"
#include "views/page.h"

#include <QBoxLayout>

namespace cutlist::ui {
namespace {

QString sayResilience(const Resilience& left) {
    const QString after =
        tr("%1 in %2").arg(qs(sayCount(left.typesAfter, "type")), qs(sayCount(left.zonesAfter, "zone")));
    if (left.typesBefore == 0)
        return tr("New pool %1 would have %2").arg(qs(left.pool), after);
    const QString before = left.zonesBefore == left.zonesAfter
                               ? qs(sayCount(left.typesBefore))
                               : tr("%1 in %2").arg(qs(sayCount(left.typesBefore)), qs(sayCount(left.zonesBefore)));
    return tr("Pool %1 would have %2; it has %3").arg(qs(left.pool), after, before);
}

EditCard* makeCard(Context& context, const Suggestion& suggestion, const ProvedEdits& edits, bool primary) {
    const QString outcome = tr("Saves %1/month (%2) · %3")
                                .arg(qs(sayMoney(suggestion.savingPerMonth)), qs(sayShare(suggestion.savingShare)),
                                     qs(sayCount(suggestion.headline.nodes, "node")));
    auto* card = new EditCard(context, edits, outcome, Tone::Good, primary);
    if (suggestion.changes.size() > 1)
        for (const std::string& change : suggestion.changes)
            card->addDetail(Icon::Edit, Tone::Normal, capitalized(qs(change)));
    for (const Risk risk : suggestion.risks)
        card->addDetail(Icon::Warning, Tone::Warning, capitalized(qs(describe(risk))));
    if (suggestion.driftedNodes > 0)
        card->addDetail(Icon::Warning, Tone::Warning,
                        tr("Karpenter replaces %1").arg(qs(sayCount(suggestion.driftedNodes, "running node"))));
    for (const Resilience& left : suggestion.resilience)
        card->addDetail(Icon::Pool, Tone::Muted, sayResilience(left));
    return card;
}

} // namespace

struct AdviceView::Result {
    Advice advice;
    std::vector<ProvedEdits> edits; ///< Of the suggestions, then of the risky ones.
};

AdviceView::AdviceView(Context& context, QWidget* parent) : SearchView(context, parent), m_page(new Page) {
    setAccessibleName(tr("Advice"));
    content()->addWidget(m_page);
}

void AdviceView::refresh(const SnapshotPtr& snapshot) {
    if (snapshot->plan.nodes.empty()) {
        runner().cancel();
        setSummary({});
        showMessage(Icon::Advice, tr("Nothing to save on yet"),
                    tr("Once the plan has nodes, this looks for NodePool edits that run the same pods for less."));
        return;
    }
    runner().run(
        [snapshot](const Control& control) {
            Result result{answers::advise(*snapshot, {}, control), {}};
            for (const auto* list : {&result.advice.suggestions, &result.advice.risky})
                for (const Suggestion& suggestion : *list) {
                    control.throwIfCancelled();
                    result.edits.push_back(proveEdits(snapshot, suggestion.title, suggestion.edits));
                }
            return result;
        },
        [this](const Result& result) { showAdvice(result); });
}

void AdviceView::showAdvice(const Result& result) {
    const Advice& advice = result.advice;
    setSummary(tr("%1 tried. No suggestion leaves more pods pending.").arg(qs(sayCount(advice.plans, "plan"))));
    m_page->clear();
    addGauge(advice);

    auto edits = result.edits.begin();
    m_page->addHeading(advice.suggestions.size() > 1 ? tr("The same pods for less: choose one")
                                                     : tr("The same pods for less"));
    if (advice.suggestions.empty())
        m_page->add(makeRemark(Icon::Success, Tone::Good, tr("No edit that was tried is cheaper without a new risk.")));
    for (const Suggestion& suggestion : advice.suggestions)
        m_page->add(makeCard(context(), suggestion, *edits++, &suggestion == advice.suggestions.data()));

    if (!advice.risky.empty())
        m_page->addHeading(tr("Cheaper still, at a risk"));
    for (const Suggestion& suggestion : advice.risky)
        m_page->add(makeCard(context(), suggestion, *edits++, false));

    if (!advice.notes.empty())
        m_page->addHeading(tr("Notes"));
    for (const std::string& note : advice.notes)
        m_page->add(makeRemark(Icon::Info, Tone::Muted, capitalized(qs(note))));
    showContent();
}

void AdviceView::addGauge(const Advice& advice) {
    const double now = advice.now.perMonth;
    auto* gauge = new QWidget;
    auto* column = new QVBoxLayout(gauge);
    column->setContentsMargins({});
    column->setSpacing(0);
    const auto add = [&](double perMonth, const QString& label, Tone tone) {
        column->addWidget(new BarRow(qs(sayMoney(perMonth)), qs(sayMoney(std::max(now, 999.0))) + "00",
                                     now > 0 ? perMonth / now : 0, label, tone));
    };
    add(now, tr("per month as it stands"), Tone::Accent);
    if (!advice.suggestions.empty())
        add(advice.suggestions.front().headline.perMonth, tr("with the best suggestion"), Tone::Good);
    if (advice.lowerBound)
        add(*advice.lowerBound, tr("lower bound: no fleet without a new risk costs less"), Tone::Muted);
    m_page->add(gauge);
}

} // namespace cutlist::ui
