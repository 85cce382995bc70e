#include "shell/workbench.h"

#include "shell/inspector.h"
#include "shell/outline_pane.h"
#include "shell/results_pane.h"
#include "theme/label.h"
#include "views/findings/findings_view.h"

#include <QApplication>
#include <QBoxLayout>
#include <QSplitter>

namespace cutlist::ui {
namespace {

/// In the order of Workbench::Pane.
constexpr int usualSizes[] = {212, 132, 392};

/// The side pane keeps its size as the window's changes; only it can be folded away.
QSplitter* split(const char* name, Qt::Orientation orientation, QWidget* first, QWidget* second, int side) {
    auto* splitter = new QSplitter(orientation);
    splitter->setObjectName(name);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setStretchFactor(side, 0);
    splitter->setStretchFactor(1 - side, 1);
    splitter->setCollapsible(1 - side, false);
    return splitter;
}

QWidget* makeFindings(Context& context) {
    auto* view = new FindingsView(context);
    auto* summary = new Label({}, TextRole::Caption, Tone::Muted);
    QObject::connect(view, &FindingsView::summaryChanged, summary, &QLabel::setText);
    auto* title = new QHBoxLayout;
    title->setContentsMargins(space::medium, space::tight + 1, space::medium, space::tight + 1);
    title->setSpacing(space::medium);
    title->addWidget(new Label(Workbench::tr("Findings"), TextRole::Section, Tone::Muted));
    title->addWidget(summary, 1);
    auto* pane = new QWidget;
    auto* layout = new QVBoxLayout(pane);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(title);
    layout->addWidget(view, 1);
    return pane;
}

/// The first thing in the pane that Tab would reach, unless the pane names one.
QWidget* entranceOf(QWidget* pane) {
    if (pane->focusProxy())
        return pane;
    const QWidgetList children = pane->findChildren<QWidget*>();
    const auto found = std::ranges::find_if(
        children, [](const QWidget* child) { return child->isVisible() && (child->focusPolicy() & Qt::TabFocus); });
    return found == children.end() ? nullptr : *found;
}

} // namespace

Workbench::Workbench(Context& context, ObjectActions& actions, QWidget* parent)
    : QWidget(parent), m_context(context), m_outline(new OutlinePane(context, actions)),
      m_results(new ResultsPane(context, actions)), m_findings(makeFindings(context)),
      m_inspector(new Inspector(context, actions)) {
    QSplitter* top = split("outline", Qt::Horizontal, m_outline, m_results, 0);
    QSplitter* left = split("findings", Qt::Vertical, top, m_findings, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(split("inspector", Qt::Horizontal, left, m_inspector, 1));
    setFocusProxy(m_outline);
    resetLayout();

    connect(m_inspector, &Inspector::needed, this, [this] { setOpen(Pane::Inspector, true); });
    connect(&context.document(), &Document::replaced, this, &Workbench::selectFirstObject);
}

QTabWidget* Workbench::views() const {
    return m_results->tabs();
}

QTabWidget* Workbench::inspector() const {
    return m_inspector;
}

std::pair<QSplitter*, int> Workbench::placeOf(Pane pane) const {
    QWidget* widget = pane == Pane::Outline ? m_outline : pane == Pane::Findings ? m_findings : m_inspector;
    auto* splitter = static_cast<QSplitter*>(widget->parentWidget());
    return {splitter, splitter->indexOf(widget)};
}

bool Workbench::isOpen(Pane pane) const {
    const auto [splitter, side] = placeOf(pane);
    return splitter->sizes()[side] > 0;
}

void Workbench::setOpen(Pane pane, bool open) {
    if (open && isVisible() && isOpen(pane))
        return;
    const auto [splitter, side] = placeOf(pane);
    // The other side stretches, so it takes whatever is left.
    QList<int> sizes{1, 1};
    sizes[side] = open ? usualSizes[static_cast<int>(pane)] : 0;
    splitter->setSizes(sizes);
}

void Workbench::resetLayout() {
    for (const Pane pane : {Pane::Inspector, Pane::Findings, Pane::Outline}) {
        setOpen(pane, false);
        setOpen(pane, true);
    }
}

void Workbench::focusFilter() {
    setOpen(Pane::Outline, true);
    m_outline->focusFilter();
}

void Workbench::findInYaml() {
    m_inspector->findInYaml();
}

void Workbench::focusNextPane() {
    const QWidgetList panes{m_outline, m_results, m_inspector, m_findings};
    const qsizetype now =
        std::ranges::find_if(panes,
                             [](const QWidget* pane) { return pane->isAncestorOf(QApplication::focusWidget()); }) -
        panes.begin();
    for (qsizetype step = 1; step <= panes.size(); ++step) {
        QWidget* pane = panes[(std::min(now, panes.size() - 1) + step) % panes.size()];
        if (QWidget* entrance = pane->visibleRegion().isEmpty() ? nullptr : entranceOf(pane)) {
            window()->setAttribute(Qt::WA_KeyboardFocusChange);
            return entrance->setFocus(Qt::TabFocusReason);
        }
    }
}

void Workbench::selectFirstObject() {
    const std::vector<ObjectEntry>& objects = m_context.document().objects();
    const auto pool =
        std::ranges::find_if(objects, [](const ObjectEntry& entry) { return entry.id.kind == "NodePool"; });
    if (!objects.empty())
        m_context.selection().selectObject((pool != objects.end() ? *pool : objects.front()).id);
}

} // namespace cutlist::ui
