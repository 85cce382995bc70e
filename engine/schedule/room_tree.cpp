#include "schedule/room_tree.h"

#include <algorithm>

namespace cutlist::schedule {

void RoomTree::set(Id node, Room room) {
    while (node >= m_leaves) {
        m_most.resize(4 * m_leaves);
        std::copy_n(&m_most[m_leaves], m_leaves, &m_most[2 * m_leaves]);
        m_leaves *= 2;
        for (std::size_t branch = m_leaves - 1; branch > 0; --branch)
            refresh(branch);
    }
    m_most[m_leaves + node] = room;
    for (std::size_t branch = (m_leaves + node) / 2; branch > 0; branch /= 2)
        refresh(branch);
}

void RoomTree::refresh(std::size_t branch) {
    const Room& left = m_most[2 * branch];
    const Room& right = m_most[2 * branch + 1];
    m_most[branch] = {std::max(left.cpu, right.cpu), std::max(left.memory, right.memory)};
}

Id RoomTree::firstFit(Id from, Room wanted) const {
    if (from >= m_leaves)
        return noId;
    std::size_t at = m_leaves + from;
    while (true) {
        if (m_most[at].holds(wanted)) {
            if (at >= m_leaves)
                return static_cast<Id>(at - m_leaves);
            at *= 2;
            continue;
        }
        while (at % 2 == 1)
            at /= 2;
        if (at == 0)
            return noId;
        ++at;
    }
}

} // namespace cutlist::schedule
