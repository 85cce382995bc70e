#pragma once

#include "schedule/claim.h"

namespace cutlist::schedule {

/// Notes why pools turn a pod away, as a few integers each, and works out the figures once for pods that fare alike.
class RefusalLog {
public:
    explicit RefusalLog(Cluster& cluster) : m_cluster(cluster) {}

    void beginPod(const Shape& shape);
    /// Replaces the notes of any earlier attempt under the same required term.
    void beginAttempt(const Attempt& attempt);
    void note(Id pool, const Verdict& verdict, const Amounts& headroom);
    /// The notes since beginPod. Null when there are none.
    std::shared_ptr<const Refusals> refusals();

private:
    using Cause = std::tuple<Id, Verdict, Amounts, bool>;
    using Note = std::pair<int, Id>; ///< The term, and an index into m_explained.

    Cluster& m_cluster;
    const Shape* m_shape = nullptr;
    Relaxation m_relaxed;
    std::vector<Note> m_notes;
    Interner<Cause> m_causes;
    Refusals m_explained;
    std::map<std::vector<Note>, std::shared_ptr<const Refusals>> m_lists;
};

} // namespace cutlist::schedule
