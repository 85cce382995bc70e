#include "simulate/quota_ledger.h"

#include <algorithm>

namespace cutlist::simulate {
namespace {

/// Sums stop here, far beyond any quota, so that none overflows.
constexpr std::int64_t boundless = std::int64_t{1} << 56;

template <typename Visit>
void forEachQuota(const Queues& queues, Visit visit) {
    int index = 0;
    for (const QuotaHolder& holder : queues.holders) {
        for (const QuotaGroup& group : holder.groups)
            for (const FlavorQuota& quota : group.flavors)
                for (const auto& [resource, nominal] : quota.nominal)
                    visit(index, quota, resource);
        ++index;
    }
}

} // namespace

QuotaLedger::QuotaLedger(const Queues& queues) {
    for (const QuotaHolder& holder : queues.holders)
        m_parents.push_back(holder.parent);
    forEachQuota(queues, [&](int holder, const FlavorQuota& quota, const std::string& resource) {
        Account& account = m_accounts[{holder, quota.flavor, resource}];
        if (quota.borrowingLimit.contains(resource))
            account.borrowingLimit = quota.borrowingLimit[resource];
        if (quota.lendingLimit.contains(resource))
            account.lendingLimit = quota.lendingLimit[resource];
    });
    forEachQuota(queues, [&](int holder, const FlavorQuota& quota, const std::string& resource) {
        addQuota(holder, quota.flavor, resource, quota.nominal[resource]);
    });
}

void QuotaLedger::addQuota(int holder, const std::string& flavor, const std::string& resource, std::int64_t amount) {
    for (; holder >= 0; holder = m_parents[static_cast<std::size_t>(holder)]) {
        Account& account = m_accounts[{holder, flavor, resource}];
        const std::int64_t lent = account.quota - account.kept();
        account.quota = std::min(account.quota + amount, boundless);
        amount = account.quota - account.kept() - lent;
    }
}

QuotaLedger::Account QuotaLedger::accountOf(int holder, const std::string& flavor, const std::string& resource) const {
    const auto found = m_accounts.find(std::tie(holder, flavor, resource));
    return found == m_accounts.end() ? Account() : found->second;
}

// Kueue's available, in pkg/cache/scheduler/resource_node.go.
std::int64_t QuotaLedger::available(int holder, const std::string& flavor, const std::string& resource) const {
    std::vector<Account> chain;
    for (; holder >= 0; holder = m_parents[static_cast<std::size_t>(holder)])
        chain.push_back(accountOf(holder, flavor, resource));
    std::int64_t left = chain.back().quota - chain.back().used;
    for (auto account = chain.rbegin() + 1; account != chain.rend(); ++account) {
        const std::int64_t beyondKept = account->used - account->kept();
        if (account->borrowingLimit)
            left = std::min(left, account->quota - account->kept() - std::max<std::int64_t>(beyondKept, 0) +
                                      *account->borrowingLimit);
        left = std::min(left + std::max<std::int64_t>(-beyondKept, 0), boundless);
    }
    return left;
}

std::int64_t QuotaLedger::unborrowed(int queue, const std::string& flavor, const std::string& resource) const {
    const Account account = accountOf(queue, flavor, resource);
    return account.quota - account.used;
}

// Kueue's addUsage and removeUsage.
void QuotaLedger::charge(int holder, const std::string& flavor, const std::string& resource, std::int64_t amount) {
    amount = std::clamp(amount, -boundless, boundless);
    for (; holder >= 0 && amount != 0; holder = m_parents[static_cast<std::size_t>(holder)]) {
        Account& account = m_accounts[{holder, flavor, resource}];
        const auto passedUp = [&] { return std::max<std::int64_t>(account.used - account.kept(), 0); };
        const std::int64_t before = passedUp();
        account.used = std::min(account.used + amount, boundless);
        amount = passedUp() - before;
    }
}

} // namespace cutlist::simulate
