#pragma once

#include "model/project.h"
#include "schedule/rule_table.h"

#include <utility>

namespace cutlist::schedule {

/// One amount for each resource that some pod of the plan requests.
using Amounts = std::vector<std::int64_t>;
inline constexpr std::size_t cpuSlot = 0;
inline constexpr std::size_t memorySlot = 1;
inline constexpr std::size_t podsSlot = 2;

inline void add(Amounts& sum, const Amounts& amounts, std::int64_t times = 1) {
    for (std::size_t slot = 0; slot < sum.size(); ++slot)
        sum[slot] += amounts[slot] * times;
}

inline bool fitsIn(const Amounts& wanted, const std::int64_t* room) {
    for (std::size_t slot = 0; slot < wanted.size(); ++slot)
        if (wanted[slot] > room[slot])
            return false;
    return true;
}

/// The interned names of one plan.
class Vocabulary {
public:
    /// `specs` are all the pods that the plan will meet.
    explicit Vocabulary(const std::vector<PodSpecPtr>& specs);

    const Interner<std::string>& resources() const { return m_resources; }
    Amounts amounts(const Resources& resources) const;
    /// Without the zeros.
    Resources named(const Amounts& amounts) const;

    /// The label keys that any pod asks about. Nodes that agree on these share one set of labels.
    const KeySet& askedAbout() const { return m_askedAbout; }
    SetId labelSet(const Labels& labels);

    Id taintsId(const std::vector<Taint>& taints);
    const std::vector<Taint>& taints(Id id) const { return m_taints[id]; }

    RuleTable rules;

private:
    Interner<std::string> m_resources;
    KeySet m_askedAbout;
    std::vector<std::vector<Taint>> m_taints;
};

} // namespace cutlist::schedule
