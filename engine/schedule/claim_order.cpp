#include "schedule/claim_order.h"

#include <algorithm>

namespace cutlist::schedule {

Id ClaimOrder::firstFrom(Id pods) const {
    for (; pods < m_lists.size(); ++pods)
        if (m_lists[pods].first != noId)
            return m_lists[pods].first;
    return noId;
}

Id ClaimOrder::after(Id claim) const {
    const Entry& entry = m_entries[claim];
    return entry.next != noId ? entry.next : firstFrom(entry.pods + 1);
}

Id ClaimOrder::firstFit(Id claim, Room wanted) const {
    while (claim != noId && !m_entries[claim].room.holds(wanted))
        claim = after(claim);
    return claim;
}

bool ClaimOrder::precedes(Id left, Id right) const {
    return std::pair(m_entries[left].pods, m_entries[left].place) <
           std::pair(m_entries[right].pods, m_entries[right].place);
}

void ClaimOrder::grow(Id claim, std::optional<Room> room, std::vector<Scan>& scans) {
    if (claim == m_entries.size()) {
        m_entries.emplace_back();
    } else {
        for (Scan& scan : scans) {
            std::erase(scan.retry, claim);
            if (scan.frontier == claim)
                scan.frontier = after(claim);
        }
        unlink(claim);
    }
    if (!room)
        return;
    m_entries[claim].room = *room;
    ++m_entries[claim].pods;
    link(claim);
    const auto inOrder = [this](Id left, Id right) { return precedes(left, right); };
    for (Scan& scan : scans)
        if (scan.frontier == noId || precedes(claim, scan.frontier))
            scan.retry.insert(std::ranges::lower_bound(scan.retry, claim, inOrder), claim);
}

void ClaimOrder::unlink(Id claim) {
    const Entry& entry = m_entries[claim];
    List& list = m_lists[entry.pods];
    (entry.previous == noId ? list.first : m_entries[entry.previous].next) = entry.next;
    (entry.next == noId ? list.last : m_entries[entry.next].previous) = entry.previous;
}

void ClaimOrder::link(Id claim) {
    Entry& entry = m_entries[claim];
    if (entry.pods >= m_lists.size())
        m_lists.resize(entry.pods + 1);
    List& list = m_lists[entry.pods];
    const bool atEnd = entry.pods == 1;
    ++m_clock;
    entry.place = atEnd ? m_clock : -m_clock;
    entry.previous = atEnd ? list.last : noId;
    entry.next = atEnd ? noId : list.first;
    (entry.previous == noId ? list.first : m_entries[entry.previous].next) = claim;
    (entry.next == noId ? list.last : m_entries[entry.next].previous) = claim;
}

} // namespace cutlist::schedule
