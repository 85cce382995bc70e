#include "schedule/shape.h"

#include <algorithm>

namespace cutlist::schedule {

// Taints.ToleratesPod.
bool Shape::tolerates(const Vocabulary& words, Id taints, bool softToo) const {
    if (taints >= m_tolerance.size())
        m_tolerance.resize(taints + 1, Tolerance::Unknown);
    Tolerance& tolerance = m_tolerance[taints];
    if (tolerance == Tolerance::Unknown)
        tolerance = firstUntolerated(spec->tolerations, words.taints(taints), false) ? Tolerance::None
                    : firstUntolerated(spec->tolerations, words.taints(taints))      ? Tolerance::HardOnly
                                                                                     : Tolerance::All;
    return tolerance == Tolerance::All || (tolerance == Tolerance::HardOnly && !softToo);
}

// isDaemonPodCompatible. A DaemonSet goes wherever it may, so preferences and soft taints keep it from no node.
bool Shape::runsAsDaemonOn(Vocabulary& words, SetId labels, Id taints, Stage stage) const {
    return tolerates(words, taints, false) && std::ranges::any_of(terms, [&](SetId term) {
               return words.rules.incompatibility(labels, term, stage) == noId;
           });
}

// HostPortUsage.Conflicts.
const HostPort* portClash(const std::vector<HostPort>& wanted, const std::vector<HostPort>& taken) {
    for (const HostPort& port : wanted)
        if (std::ranges::any_of(taken, [&](const HostPort& other) { return port.clashesWith(other); }))
            return &port;
    return nullptr;
}

} // namespace cutlist::schedule
