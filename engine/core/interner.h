#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <vector>

namespace cutlist {

/// An index into an Interner or a table.
using Id = std::uint32_t;
inline constexpr Id noId = std::numeric_limits<Id>::max();

/// The id of the next item to be added.
template <typename Container>
Id nextId(const Container& items) {
    return static_cast<Id>(items.size());
}

/// Numbers distinct values from 0, in the order first seen. References to the values stay valid.
template <typename T, typename Less = std::less<>>
class Interner {
public:
    Interner() = default;
    Interner(Interner&&) noexcept = default;
    Interner& operator=(Interner&&) noexcept = default;

    template <typename Key>
    Id intern(const Key& value) {
        if (const Id known = find(value); known != noId)
            return known;
        const auto entry = m_ids.emplace(T(value), size()).first;
        m_values.push_back(&entry->first);
        return entry->second;
    }

    template <typename Key>
    Id find(const Key& value) const {
        const auto entry = m_ids.find(value);
        return entry == m_ids.end() ? noId : entry->second;
    }

    const T& operator[](Id id) const { return *m_values[id]; }
    Id size() const { return nextId(m_values); }
    /// Pairs of value and id, in the order of the values.
    const auto& sorted() const { return m_ids; }

private:
    std::map<T, Id, Less> m_ids;
    std::vector<const T*> m_values;
};

} // namespace cutlist
