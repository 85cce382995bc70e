#include "views/nodes/fill_bar.h"

#include "core/wording.h"
#include "theme/style.h"
#include "theme/text.h"

#include <QPainter>

namespace cutlist::ui {
namespace {

constexpr int narrowestCut = 4; ///< Pods or slots thinner than this are not cut apart.
constexpr int slotGap = 3;

double real(std::int64_t amount) {
    return static_cast<double>(amount);
}

QString sayRequests(const Resources& requests) {
    QStringList amounts;
    for (const auto& [name, amount] : requests)
        if (name != resource::pods && amount > 0)
            amounts << qs(sayAmount(name, amount));
    return amounts.isEmpty() ? QObject::tr("nothing") : amounts.join(", ");
}

} // namespace

FillBar::FillBar(const Fleet& fleet, const FleetItem& item, const ResourceFill& fill, const QRect& box)
    : m_fleet(fleet), m_item(item), m_node(fleet.nodeOf(item)), m_fill(fill), m_box(box) {}

void FillBar::paint(QPainter& painter, const Colors& colors, const Spotlight& light) const {
    painter.fillRect(m_box, colors.track);
    paintReserve(painter, span(0, real(m_fill.reserve)), colors);
    painter.fillRect(span(real(m_fill.reserve), real(m_fill.daemons)), colors.daemons);
    paintPods(painter, colors, light);
    if (isAccelerator(m_fill.resource) && m_fill.capacity * (narrowestCut + slotGap) <= m_box.width())
        for (std::int64_t slot = 1; slot < m_fill.capacity; ++slot)
            painter.fillRect(xOf(real(slot)) - slotGap / 2, m_box.top(), slotGap, m_box.height(), colors.background);
    if (ranOut())
        paintRanOut(painter, m_box, colors);
}

QString FillBar::tooltipAt(int x) const {
    const auto part = [this](const QString& title, std::int64_t amount, const QString& more) {
        return plainTooltip(title, QObject::tr("%1 of %2\n%3")
                                       .arg(qs(sayAmount(m_fill.resource, amount)),
                                            qs(sayAmount(m_fill.resource, m_fill.capacity)), more));
    };
    const double amount = amountAt(x);
    if (amount < real(m_fill.reserve))
        return part(QObject::tr("System reserve"), m_fill.reserve, QObject::tr("Kept for the kubelet and the system."));
    if (amount < podsBegin())
        return part(QObject::tr("DaemonSets"), m_fill.daemons, QObject::tr("Their pods on this node."));
    if (amount >= podsBegin() + real(m_fill.pods)) {
        const double each = m_item.group.idlePerMonth / static_cast<double>(m_item.group.nodes.size());
        return part(QObject::tr("Offcut"), m_fill.offcut,
                    QObject::tr("All of the node's offcuts cost %1/month.").arg(qs(sayMoney(each))));
    }
    const Placement* pods = placementAt(x);
    if (!pods)
        return part(QObject::tr("Pods"), m_fill.pods, QObject::tr("On the average node. Expand the row to see them."));
    return plainTooltip(
        qs(m_fleet.snapshot->project.workloads[static_cast<std::size_t>(pods->workload)].name),
        QObject::tr("%1 here\nEach requests %2")
            .arg(qs(sayCount(pods->count, pods->running ? "running pod" : "pod")), sayRequests(pods->spec->requests)));
}

int FillBar::workloadAt(int x) const {
    const Placement* pods = placementAt(x);
    return pods ? pods->workload : -1;
}

QString FillBar::figure() const {
    if (m_item.parts.empty() && (m_fill.resource == resource::pods || isAccelerator(m_fill.resource)))
        return QString("%1 / %2").arg(m_fill.daemons + m_fill.pods).arg(m_fill.capacity - m_fill.reserve);
    return qs(sayShare(m_fill.share()));
}

int FillBar::xOf(double amount) const {
    const double share = m_fill.capacity > 0 ? std::min(1.0, amount / real(m_fill.capacity)) : 0;
    return m_box.left() + qRound(share * m_box.width());
}

double FillBar::amountAt(int x) const {
    return (x - m_box.left() + 0.5) / m_box.width() * real(m_fill.capacity);
}

QRect FillBar::span(double from, double size) const {
    return {xOf(from), m_box.top(), xOf(from + size) - xOf(from), m_box.height()};
}

double FillBar::podsBegin() const {
    return real(m_fill.reserve + m_fill.daemons);
}

const Placement* FillBar::placementAt(int x) const {
    double left = amountAt(x) - podsBegin();
    if (left < 0 || !m_item.parts.empty())
        return nullptr;
    for (const Placement& pods : m_node.pods) {
        left -= real(pods.spec->requests[m_fill.resource]) * pods.count;
        if (left < 0)
            return &pods;
    }
    return nullptr;
}

void FillBar::paintPods(QPainter& painter, const Colors& colors, const Spotlight& light) const {
    const QColor lit = colors.of(m_node.capacityType);
    const bool dimmed = light.workload() >= 0;
    painter.fillRect(span(podsBegin(), real(m_fill.pods)), dimmed ? blend(lit, colors.track, 0.76) : lit);
    const auto paintLit = [&](double from, double size) {
        const QRect box = span(from, size);
        if (size > 0)
            painter.fillRect(box.left(), box.top(), std::max(1, box.width()), box.height(), lit);
    };
    if (!m_item.parts.empty()) {
        paintLit(podsBegin(), light.litAmount(m_item, m_fill.resource));
        return;
    }

    double from = podsBegin();
    for (const Placement& pods : m_node.pods) {
        const double each = real(pods.spec->requests[m_fill.resource]);
        if (pods.workload == light.workload())
            paintLit(from, each * pods.count);
        const bool cutEach = span(0, each).width() >= narrowestCut;
        const int cuts = cutEach ? pods.count : span(0, each * pods.count).width() >= narrowestCut ? 1 : 0;
        for (int cut = 0; cut < cuts; ++cut)
            if (const int x = xOf(from + each * cut); x > m_box.left() && x < m_box.right())
                painter.fillRect(x, m_box.top(), 1, m_box.height(), colors.background);
        from += each * pods.count;
    }
}

void paintReserve(QPainter& painter, const QRect& box, const Colors& colors) {
    constexpr int pitch = 4;
    if (box.isEmpty())
        return;
    painter.save();
    painter.setClipRect(box, Qt::IntersectClip);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colors.daemons, 1));
    for (int x = box.left() - box.height(); x <= box.right(); x += pitch)
        painter.drawLine(x, box.bottom() + 1, x + box.height(), box.top());
    painter.restore();
}

void paintRanOut(QPainter& painter, const QRect& bar, const Colors& colors) {
    painter.fillRect(bar.right() + 2, bar.top() - 2, 2, bar.height() + 4, colors.text);
}

void paintMarket(QPainter& painter, const QRect& box, CapacityType type, const QString& rest, const Colors& colors) {
    constexpr int dot = 8;
    paintPanel(painter, QRectF(box.left(), box.top() + (box.height() - dot) / 2.0, dot, dot), colors.of(type), {},
               dot / 2.0);
    const QRect words = box.adjusted(dot + 5, 0, 0, 0);
    const QString text = qs(toString(type)) + (rest.isEmpty() ? rest : " · " + rest);
    painter.setPen(colors.muted);
    painter.drawText(words, Qt::AlignVCenter, painter.fontMetrics().elidedText(text, Qt::ElideRight, words.width()));
}

void paintHeading(QPainter& painter, const QRect& box, const FleetSection& section, const Colors& colors) {
    painter.setFont(fontFor(TextRole::Strong));
    painter.setPen(colors.text);
    const QString title = painter.fontMetrics().elidedText(section.title, Qt::ElideMiddle, box.width() / 2);
    const QPoint baseline(box.left(), box.bottom() - painter.fontMetrics().descent());
    const int titleWidth = painter.fontMetrics().horizontalAdvance(title);
    painter.drawText(baseline, title);
    painter.setFont(fontFor(TextRole::Caption));
    painter.setPen(colors.muted);
    painter.drawText(baseline + QPoint(titleWidth + (title.isEmpty() ? 0 : space::medium), 0), section.summary);
}

} // namespace cutlist::ui
