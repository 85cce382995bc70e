#include "schedule/type_index.h"

#include <algorithm>

namespace cutlist::schedule {

TypeIndex::TypeIndex(TypeList list)
    : m_list(std::move(list)), m_all(size()), m_usable(size()), m_exotic(size()),
      m_offered(m_list.markets.size(), BitSet(size())), m_zeros(size()) {
    for (Id index = 0; index < size(); ++index) {
        m_all.insert(index);
        m_largestFirst.push_back(index);
        if (Resources().fitsIn(type(index).allocatable))
            m_usable.insert(index);
        if (type(index).exotic)
            m_exotic.insert(index);
        for (const Offering& offering : m_list.types[index].offerings)
            m_offered[static_cast<std::size_t>(offering.market)].insert(index);
        for (const auto& [name, amount] : type(index).allocatable)
            m_allocatable.try_emplace(name, size()).first->second[index] = amount;
        for (const auto& [name, amount] : type(index).capacity)
            m_capacity.try_emplace(name, size()).first->second[index] = amount;
        indexLabels(index);
    }
    const AmountColumn& cpu = allocatable(resource::cpu);
    const AmountColumn& memory = allocatable(resource::memory);
    std::ranges::stable_sort(m_largestFirst, std::greater(), [&](Id id) { return std::pair(cpu[id], memory[id]); });
}

void TypeIndex::indexLabels(std::size_t index) {
    const auto columnOf = [&](const std::string& key) -> LabelColumn& {
        auto column = m_labels.find(key);
        if (column == m_labels.end())
            column = m_labels.emplace(key, LabelColumn{{}, BitSet(size()), BitSet(size())}).first;
        column->second.stating.insert(index);
        return column->second;
    };
    for (const auto& [key, value] : type(index).labels)
        columnOf(key).typesByValue.try_emplace(value, size()).first->second.insert(index);
    for (const Requirement& other : m_list.types[index].otherLabels) {
        LabelColumn& column = columnOf(other.key);
        if (other.values.empty())
            column.absent.insert(index);
        for (const std::string& value : other.values)
            column.typesByValue.try_emplace(value, size()).first->second.insert(index);
    }
}

Id TypeIndex::find(std::string_view name) const {
    const auto nameOf = [](const OfferedType& offered) { return std::string_view(offered.type->name); };
    const auto found = std::ranges::lower_bound(m_list.types, name, {}, nameOf);
    return found != m_list.types.end() && nameOf(*found) == name ? static_cast<Id>(found - m_list.types.begin()) : noId;
}

BitSet TypeIndex::matching(std::string_view key, const AllowedValues& allowed) const {
    BitSet types = m_all;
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
    const auto found = m_labels.find(key);
    return found == m_labels.end() ? nullptr : &found->second;
}

bool TypeIndex::allState(std::string_view key) const {
    const LabelColumn* column = label(key);
    return column ? column->stating == m_all : size() == 0;
}

const TypeIndex::AmountColumn& TypeIndex::column(const AmountColumns& columns, std::string_view resource) const {
    const auto found = columns.find(resource);
    return found == columns.end() ? m_zeros : found->second;
}

} // namespace cutlist::schedule
