#include "models/outline_model.h"

#include "core/wording.h"
#include "formats/kinds/role.h"
#include "theme/text.h"

#include <set>

namespace cutlist::ui {
namespace {

using Item = OutlineModel::Item;
using Section = OutlineModel::Section;

struct Heading {
    const char* title;
    Icon icon;
};

/// In the order of OutlineGroup.
constexpr Heading headings[] = {
    {QT_TR_NOOP("Scenario"), Icon::Scenario},    {QT_TR_NOOP("NodePools"), Icon::Pool},
    {QT_TR_NOOP("GPU lists"), Icon::Gpu},        {QT_TR_NOOP("Workloads"), Icon::Workload},
    {QT_TR_NOOP("DaemonSets"), Icon::DaemonSet}, {QT_TR_NOOP("Node classes"), Icon::NodeClass},
    {QT_TR_NOOP("Other objects"), Icon::File}};

/// What the plan says of each pool and workload, and of the Scenario.
std::map<ObjectId, Item> outcomesOf(const Snapshot& snapshot) {
    std::map<ObjectId, Item> outcomes;
    const Project& project = snapshot.project;
    std::map<std::string_view, std::int64_t> nodes;
    std::vector<std::int64_t> placed(project.workloads.size());
    std::vector<std::int64_t> pending(project.workloads.size());
    for (const PlannedNode& node : snapshot.plan.nodes) {
        ++nodes[node.nodePool];
        for (const Placement& pods : node.pods)
            placed[static_cast<std::size_t>(pods.workload)] += pods.count;
    }
    for (const PendingPods& pods : snapshot.plan.pending)
        pending[static_cast<std::size_t>(pods.workload)] += pods.count;

    for (const NodePool& pool : project.pools)
        if (pool.origin.id.name == pool.name)
            outcomes[pool.origin.id].detail = qs(sayCount(nodes[pool.name], "node"));
    for (std::size_t index = 0; index < project.workloads.size(); ++index)
        outcomes[project.workloads[index].origin.id] =
            pending[index] > 0 ? Item{{}, OutlineModel::tr("%1 pending").arg(qs(sayCount(pending[index]))), Tone::Error}
                               : Item{{}, qs(sayCount(placed[index], "pod"))};
    for (const auto& [daemonSet, waiting] : snapshot.plan.pendingDaemons)
        outcomes[project.daemonSets[static_cast<std::size_t>(daemonSet)].origin.id] = {
            {}, OutlineModel::tr("%1 pending").arg(qs(sayCount(std::ssize(waiting)))), Tone::Error};
    outcomes[project.scenario.origin.id].detail = qs(project.scenario.region);
    return outcomes;
}

OutlineGroup groupOf(const ObjectId& id, bool planned) {
    switch (roleOf(id)) {
    case KindRole::Scenario:
        return OutlineGroup::Scenario;
    case KindRole::Pool:
        return OutlineGroup::Pools;
    case KindRole::GpuList:
        return OutlineGroup::GpuLists;
    case KindRole::Daemon:
        return OutlineGroup::DaemonSets;
    case KindRole::NodeClass:
        return OutlineGroup::NodeClasses;
    default:
        // A Deployment that was just added has no plan yet.
        return planned || id.kind == "Deployment" ? OutlineGroup::Workloads : OutlineGroup::Other;
    }
}

std::vector<Section> sectionsOf(const std::vector<ObjectEntry>& objects, const SnapshotPtr& snapshot,
                                const QString& filter) {
    const std::map<ObjectId, Item> outcomes = snapshot ? outcomesOf(*snapshot) : std::map<ObjectId, Item>();
    std::vector<Section> sections;
    for (std::size_t group = 0; group < std::size(headings); ++group)
        sections.push_back({static_cast<OutlineGroup>(group)});
    std::set<ObjectId> seen;
    for (const ObjectEntry& entry : objects) {
        const ObjectId& id = entry.id;
        if (!seen.insert(id).second || !qs(id.kind + ' ' + id.ns + '/' + id.name).contains(filter, Qt::CaseInsensitive))
            continue;
        const auto outcome = outcomes.find(id);
        const OutlineGroup group = groupOf(id, outcome != outcomes.end());
        Item item = outcome != outcomes.end() ? outcome->second
                                              : Item{{}, group == OutlineGroup::Other ? qs(id.kind) : QString()};
        item.id = id;
        sections[static_cast<std::size_t>(group)].items.push_back(std::move(item));
    }
    for (Section& section : sections) {
        std::map<std::string_view, int> uses;
        for (const Item& item : section.items)
            ++uses[item.id.name];
        for (Item& item : section.items)
            item.qualified = uses[item.id.name] > 1 && !item.id.ns.empty();
    }
    // An empty heading stays as the place to add to.
    std::erase_if(sections, [&](const Section& section) {
        return section.items.empty() && (section.group == OutlineGroup::Other || !filter.isEmpty());
    });
    return sections;
}

} // namespace

OutlineModel::OutlineModel(Context& context, QObject* parent) : QAbstractItemModel(parent), m_context(context) {
    connect(&context.document(), &Document::changed, this, &OutlineModel::rebuild);
    connect(&context, &Context::snapshotChanged, this, &OutlineModel::rebuild);
    rebuild();
}

void OutlineModel::setFilter(const QString& text) {
    m_filter = text.trimmed();
    rebuild();
}

void OutlineModel::rebuild() {
    m_runner.run([objects = m_context.document().revision().objects, snapshot = m_context.snapshot(),
                  filter = m_filter](const Control&) { return sectionsOf(*objects, snapshot, filter); },
                 [this](std::vector<Section> sections) { adopt(std::move(sections)); });
}

void OutlineModel::adopt(std::vector<Section> sections) {
    const bool sameRows = std::ranges::equal(sections, m_sections, [](const Section& one, const Section& other) {
        return one.group == other.group && std::ranges::equal(one.items, other.items, {}, &Item::id, &Item::id);
    });
    if (!sameRows)
        beginResetModel();
    m_sections = std::move(sections);
    if (!sameRows)
        return endResetModel();
    for (int row = 0; row < rowCount(); ++row)
        if (const QModelIndex heading = index(row, 0); rowCount(heading) > 0)
            emit dataChanged(index(0, 0, heading), index(rowCount(heading) - 1, 0, heading));
}

// An index's internal id is 0 for a heading, and else 1 more than its heading's row.
const Item* OutlineModel::itemAt(const QModelIndex& index) const {
    return index.isValid() && index.internalId() > 0
               ? &m_sections[index.internalId() - 1].items[static_cast<std::size_t>(index.row())]
               : nullptr;
}

ObjectId OutlineModel::objectAt(const QModelIndex& index) const {
    return itemAt(index) ? itemAt(index)->id : ObjectId();
}

OutlineGroup OutlineModel::groupAt(const QModelIndex& index) const {
    return m_sections[static_cast<std::size_t>(itemAt(index) ? index.parent().row() : index.row())].group;
}

QModelIndex OutlineModel::indexOf(const ObjectId& id) const {
    for (std::size_t section = 0; section < m_sections.size(); ++section) {
        const std::vector<Item>& items = m_sections[section].items;
        if (const auto found = std::ranges::find(items, id, &Item::id); found != items.end())
            return createIndex(static_cast<int>(found - items.begin()), 0, section + 1);
    }
    return {};
}

QModelIndex OutlineModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, static_cast<quintptr>(parent.row() + 1))
                                         : QModelIndex();
}

QModelIndex OutlineModel::parent(const QModelIndex& child) const {
    return itemAt(child) ? createIndex(static_cast<int>(child.internalId() - 1), 0, quintptr{0}) : QModelIndex();
}

int OutlineModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid())
        return static_cast<int>(m_sections.size());
    return parent.internalId() > 0 ? 0
                                   : static_cast<int>(m_sections[static_cast<std::size_t>(parent.row())].items.size());
}

int OutlineModel::columnCount(const QModelIndex&) const {
    return 1;
}

QVariant OutlineModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const Heading& heading = headings[static_cast<std::size_t>(groupAt(index))];
    const Item* item = itemAt(index);
    if (!item)
        return role == Qt::DisplayRole ? tr(heading.title) : QVariant();
    const QString qualified = qs(item->id.ns.empty() ? item->id.name : item->id.ns + '/' + item->id.name);
    switch (role) {
    case Qt::DisplayRole:
        return item->qualified ? qualified : qs(item->id.name);
    case Qt::DecorationRole:
        return icon(heading.icon, Tone::Muted);
    case Qt::ToolTipRole:
        return plainTooltip(qualified, qs(item->id.kind));
    case Qt::AccessibleDescriptionRole:
    case DetailRole:
        return item->detail;
    case DetailToneRole:
        return static_cast<int>(item->tone);
    default:
        return {};
    }
}

} // namespace cutlist::ui
