#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace cutlist {

/// A set of small indexes. Sets that are combined must have the same size.
class BitSet {
public:
    BitSet() = default;
    explicit BitSet(std::size_t size) : m_words((size + 63) / 64) {}

    bool has(std::size_t index) const { return (m_words[index / 64] >> (index % 64) & 1) != 0; }
    void insert(std::size_t index) { m_words[index / 64] |= std::uint64_t{1} << (index % 64); }
    void erase(std::size_t index) { m_words[index / 64] &= ~(std::uint64_t{1} << (index % 64)); }
    void clear() { std::ranges::fill(m_words, 0); }
    bool empty() const {
        return std::ranges::all_of(m_words, [](std::uint64_t word) { return word == 0; });
    }

    BitSet& operator&=(const BitSet& other) {
        return combine(other, [](auto a, auto b) { return a & b; });
    }
    BitSet& operator|=(const BitSet& other) {
        return combine(other, [](auto a, auto b) { return a | b; });
    }
    BitSet& operator-=(const BitSet& other) {
        return combine(other, [](auto a, auto b) { return a & ~b; });
    }
    friend BitSet operator&(BitSet left, const BitSet& right) { return left &= right; }

    /// Visits the members in ascending order. The visitor may erase the member that it is given.
    template <typename Visit>
    void forEach(Visit visit) const {
        for (std::size_t index = 0; index < m_words.size(); ++index)
            for (std::uint64_t word = m_words[index]; word != 0; word &= word - 1)
                visit(index * 64 + static_cast<std::size_t>(std::countr_zero(word)));
    }

    template <typename Predicate>
    void keepIf(Predicate keep) {
        forEach([&](std::size_t index) {
            if (!keep(index))
                erase(index);
        });
    }

    auto operator<=>(const BitSet&) const = default;

private:
    template <typename Operation>
    BitSet& combine(const BitSet& other, Operation operation) {
        for (std::size_t index = 0; index < m_words.size(); ++index)
            m_words[index] = operation(m_words[index], other.m_words[index]);
        return *this;
    }

    std::vector<std::uint64_t> m_words;
};

} // namespace cutlist
