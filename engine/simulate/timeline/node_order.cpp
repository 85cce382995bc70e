#include "simulate/timeline/node_order.h"

#include "simulate/timeline/chance.h"

#include <algorithm>
#include <utility>

namespace cutlist::simulate {

void NodeOrder::reset(Fleet& fleet, std::vector<int> rows) {
    m_fleet = &fleet;
    m_rows = std::move(rows);
    m_initialized = 0;
    for (Id id = 0; id < m_rows.size(); ++id) {
        if (m_rows[id] == noRow)
            continue;
        m_ids.resize(std::max<std::size_t>(m_ids.size(), m_rows[id] + 1));
        m_ids[m_rows[id]] = id;
        if (fleet.nodes[id].initialized)
            exchange(id, m_initialized++);
    }
    m_firstStarting = m_initialized;
    m_sorted = false;
    trim();
}

void NodeOrder::add(int row) {
    const Id id = nextId(m_rows);
    m_rows.push_back(row);
    m_ids.resize(row + 1);
    m_ids[row] = id;
    m_sorted = false;
}

void NodeOrder::sortStarting() {
    if (std::exchange(m_sorted, true))
        return;
    std::vector<int> starting;
    std::copy_if(m_rows.begin() + m_firstStarting, m_rows.end(), std::back_inserter(starting),
                 [](int row) { return row != noRow; });
    std::ranges::sort(starting, {}, [this](int row) { return drawn(m_seed, Draw::NodeName, row); });
    for (Id place = 0; place < starting.size(); ++place)
        exchange(m_ids[starting[place]], m_firstStarting + place);
    trim();
}

void NodeOrder::promote(int row) {
    if (m_firstStarting < m_initialized + m_initialized / 8 + 4)
        widen();
    Id place = noId;
    for (int draw = 0; place == noId || m_rows[place] != noRow; ++draw)
        place = static_cast<Id>(drawn(m_seed, Draw::NodeName, row, draw) % m_firstStarting);
    exchange(m_ids[row], place);
    ++m_initialized;
    trim();
}

void NodeOrder::remove(int row) {
    m_rows[m_ids[row]] = noRow;
    m_initialized -= m_ids[row] < m_firstStarting ? 1 : 0;
    trim();
}

void NodeOrder::exchange(Id first, Id second) {
    m_fleet->swapNodes(first, second);
    std::swap(m_rows[first], m_rows[second]);
    for (const Id id : {first, second})
        if (m_rows[id] != noRow)
            m_ids[m_rows[id]] = id;
}

/// Spreads the initialized nodes out, with vacancies between them.
void NodeOrder::widen() {
    const Id width = m_initialized + m_initialized / 3 + 8;
    const Id added = width - m_firstStarting;
    const Id end = nextId(m_rows);
    for (Id count = 0; count < added; ++count)
        m_fleet->addVacancy();
    m_rows.resize(end + added, noRow);
    for (Id id = end; id-- > m_firstStarting;)
        exchange(id, id + added);
    std::uint64_t left = m_initialized;
    for (Id id = m_firstStarting; id-- > 0;)
        if (m_rows[id] != noRow)
            exchange(id, std::max(id, static_cast<Id>((2 * --left + 1) * width / (2 * m_initialized))));
    m_firstStarting = width;
}

void NodeOrder::trim() {
    for (; m_rows.size() == m_fleet->nodes.size() && m_rows.size() > m_firstStarting && m_rows.back() == noRow;
         m_rows.pop_back())
        m_fleet->forgetLastNode();
}

} // namespace cutlist::simulate
