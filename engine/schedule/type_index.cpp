#include "schedule/type_index.h"

#include <algorithm>

namespace cutlist::schedule {

TypeIndex::Shared::Shared(TypeList types)
    : list(std::move(types)), all(list.types.size()), exotic(all), offered(list.markets.size(), all),
      zeros(list.types.size()) {
    const std::size_t count = list.types.size();
    for (Id index = 0; index < count; ++index) {
        const InstanceType& type = *list.types[index].type;
        all.insert(index);
        largestFirst.push_back(index);
        if (type.exotic)
            exotic.insert(index);
        for (const Offering& offering : list.types[index].offerings)
            offered[static_cast<std::size_t>(offering.market)].insert(index);
        for (const auto& [name, amount] : type.allocatable)
            allocatable.try_emplace(name, count).first->second[index] = amount;
        for (const auto& [name, amount] : type.capacity)
            capacity.try_emplace(name, count).first->second[index] = amount;
        indexLabels(index);
    }
    const AmountColumn& cpu = column(allocatable, resource::cpu);
    const AmountColumn& memory = column(allocatable, resource::memory);
    std::ranges::stable_sort(largestFirst, std::greater(), [&](Id id) { return std::pair(cpu[id], memory[id]); });
}

void TypeIndex::Shared::indexLabels(std::size_t index) {
    const std::size_t count = list.types.size();
    const auto columnOf = [&](const std::string& key) -> LabelColumn& {
        auto found = labels.find(key);
        if (found == labels.end())
            found = labels.emplace(key, LabelColumn{{}, BitSet(count), BitSet(count)}).first;
        found->second.stating.insert(index);
        return found->second;
    };
    for (const auto& [key, value] : list.types[index].type->labels)
        columnOf(key).typesByValue.try_emplace(value, count).first->second.insert(index);
    for (const Requirement& other : list.types[index].otherLabels) {
        LabelColumn& ofKey = columnOf(other.key);
        if (other.values.empty())
            ofKey.absent.insert(index);
        for (const std::string& value : other.values)
            ofKey.typesByValue.try_emplace(value, count).first->second.insert(index);
    }
}

const TypeIndex::AmountColumn& TypeIndex::Shared::column(const AmountColumns& columns, std::string_view name) const {
    const auto found = columns.find(name);
    return found == columns.end() ? zeros : found->second;
}

TypeIndex::TypeIndex(TypeList list)
    : m_shared(std::make_shared<const Shared>(std::move(list))), m_disks{m_shared->column(m_shared->capacity,
                                                                                          resource::storage),
                                                                         m_shared->column(m_shared->allocatable,
                                                                                          resource::storage)},
      m_usable(findUsable()) {}

TypeIndex::TypeIndex(const TypeIndex& other, Disks disks)
    : m_shared(other.m_shared), m_disks(std::move(disks)), m_usable(findUsable()) {}

BitSet TypeIndex::findUsable() const {
    BitSet types = all();
    for (const auto& entry : m_shared->allocatable) {
        const AmountColumn& amounts = allocatable(entry.first);
        types.keepIf([&](std::size_t index) { return amounts[index] >= 0; });
    }
    return types;
}

InstanceTypePtr TypeIndex::typeWithDisk(std::size_t index) const {
    if (type(index).capacity[resource::storage] == m_disks.capacity[index])
        return list().types[index].type;
    const std::scoped_lock lock(m_mutex);
    InstanceTypePtr& known = m_typesWithDisk[index];
    if (!known) {
        auto sized = std::make_shared<InstanceType>(type(index));
        sized->capacity.set(resource::storage, m_disks.capacity[index]);
        sized->allocatable.set(resource::storage, m_disks.allocatable[index]);
        known = std::move(sized);
    }
    return known;
}

const TypeList& TypeIndex::listWithDisks() const {
    std::call_once(m_listed, [this] {
        if (m_disks.capacity == m_shared->column(m_shared->capacity, resource::storage))
            return;
        TypeList& own = m_listWithDisks.emplace(list());
        for (std::size_t index = 0; index < size(); ++index)
            own.types[index].type = typeWithDisk(index);
    });
    return m_listWithDisks ? *m_listWithDisks : list();
}

Id TypeIndex::find(std::string_view name) const {
    const auto nameOf = [](const OfferedType& offered) { return std::string_view(offered.type->name); };
    const auto found = std::ranges::lower_bound(list().types, name, {}, nameOf);
    return found != list().types.end() && nameOf(*found) == name ? static_cast<Id>(found - list().types.begin()) : noId;
}

BitSet TypeIndex::matching(std::string_view key, const AllowedValues& allowed) const {
    BitSet types = all();
    if (const LabelColumn* column = label(key)) {
        types -= column->stating;
        if (allowed.toleratesAbsence())
            types |= column->absent;
        for (const auto& [value, having] : column->typesByValue)
            if (allowed.has(value))
                types |= having;
    }
    return types;
}

const TypeIndex::LabelColumn* TypeIndex::label(std::string_view key) const {
    const auto found = m_shared->labels.find(key);
    return found == m_shared->labels.end() ? nullptr : &found->second;
}

bool TypeIndex::allState(std::string_view key) const {
    const LabelColumn* column = label(key);
    return column ? column->stating == all() : size() == 0;
}

} // namespace cutlist::schedule
