#pragma once

#include "document/context.h"
#include "theme/icons.h"

#include <QAbstractItemModel>

namespace cutlist::ui {

enum class OutlineGroup : std::uint8_t { Scenario, Pools, GpuLists, Workloads, DaemonSets, NodeClasses, Other };

/// The project's objects under a heading for each sort, each with a word on how it fared in the plan.
class OutlineModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Role { DetailRole = Qt::UserRole, DetailToneRole };

    explicit OutlineModel(Context& context, QObject* parent = nullptr);

    /// Keeps the objects whose kind, namespace or name has this text.
    void setFilter(const QString& text);
    /// `kind` is empty for a heading.
    ObjectId objectAt(const QModelIndex& index) const;
    OutlineGroup groupAt(const QModelIndex& index) const;
    QModelIndex indexOf(const ObjectId& id) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

    struct Item {
        ObjectId id;
        QString detail;
        Tone tone = Tone::Muted;
        bool qualified = false; ///< Its name alone would not tell it from another.
    };
    struct Section {
        OutlineGroup group;
        std::vector<Item> items;
    };

private:
    void rebuild();
    void adopt(std::vector<Section> sections);
    const Item* itemAt(const QModelIndex& index) const;

    Context& m_context;
    QString m_filter;
    std::vector<Section> m_sections;
    JobRunner m_runner;
};

} // namespace cutlist::ui
