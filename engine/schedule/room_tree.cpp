#include "schedule/room_tree.h"

#include <algorithm>
#include <utility>

namespace cutlist::schedule {

RoomTree::Measures RoomTree::measure(Room room) {
    return {room.cpu, room.memory, std::min(room.cpu, room.memory >> 20), std::min(room.cpu, room.memory >> 22)};
}

void RoomTree::set(Id node, Room room) {
    while (node >= m_leaves) {
        m_most.resize(4 * m_leaves, measure({}));
        std::copy_n(&m_most[m_leaves], m_leaves, &m_most[2 * m_leaves]);
        m_leaves *= 2;
        for (std::size_t branch = m_leaves - 1; branch > 0; --branch)
            refresh(branch);
    }
    m_most[m_leaves + node] = measure(room);
    std::size_t branch = (m_leaves + node) / 2;
    while (branch > 0 && refresh(branch))
        branch /= 2;
}

bool RoomTree::refresh(std::size_t branch) {
    Measures most = m_most[2 * branch];
    for (std::size_t index = 0; index < most.size(); ++index)
        most[index] = std::max(most[index], m_most[2 * branch + 1][index]);
    return std::exchange(m_most[branch], most) != most;
}

Id RoomTree::firstFit(Id from, Room wanted) const {
    if (from >= m_leaves)
        return noId;
    const Measures least = measure(wanted);
    std::size_t at = m_leaves + from;
    while (true) {
        if (const Measures& most = m_most[at];
            least[0] <= most[0] && least[1] <= most[1] && least[2] <= most[2] && least[3] <= most[3]) {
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
