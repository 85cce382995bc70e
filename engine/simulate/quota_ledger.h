#pragma once

#include "model/queues.h"

#include <tuple>

namespace cutlist::simulate {

/// What each ClusterQueue has used, and may still use with what its cohorts lend.
class QuotaLedger {
public:
    explicit QuotaLedger(const Queues& queues);

    /// Negative when running workloads hold more than the quota.
    std::int64_t available(int holder, const std::string& flavor, const std::string& resource) const;
    /// What the queue has left of its own.
    std::int64_t unborrowed(int queue, const std::string& flavor, const std::string& resource) const;
    /// A negative amount gives it back.
    void charge(int holder, const std::string& flavor, const std::string& resource, std::int64_t amount);

private:
    struct Account {
        std::int64_t quota = 0; ///< Its own, and what its members lend.
        std::int64_t used = 0;  ///< Of a cohort, only what its members use beyond what they keep.
        std::optional<std::int64_t> borrowingLimit;
        std::optional<std::int64_t> lendingLimit;

        /// The part that it never lends.
        std::int64_t kept() const { return lendingLimit ? std::max<std::int64_t>(quota - *lendingLimit, 0) : 0; }
    };

    Account accountOf(int holder, const std::string& flavor, const std::string& resource) const;
    void addQuota(int holder, const std::string& flavor, const std::string& resource, std::int64_t amount);

    std::vector<int> m_parents;
    std::map<std::tuple<int, std::string, std::string>, Account, std::less<>> m_accounts;
};

} // namespace cutlist::simulate
