#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Figures as people say them. Every front end words its numbers through these.
namespace cutlist {

inline constexpr double hoursPerMonth = 730;

/// "1,167"
std::string sayCount(std::int64_t count);
/// "1 node", "1,200 nodes"
std::string sayCount(std::int64_t count, std::string_view noun);
/// "$8,412", "$61.32"; cents only below $1,000.
std::string sayMoney(double dollars);
/// "+$930", "-$12.40"
std::string sayMoneyChange(double dollars);
/// "$1.21/h", "$0.0416/h"
std::string sayHourly(double dollars);
/// "61%" for 0.61
std::string sayShare(double share);
/// "125.5 vCPU", "31.2 GiB", "4 GPUs", "58 pods"
std::string sayAmount(std::string_view resource, std::int64_t amount);
/// "CPU", "memory", "GPU"
std::string sayResource(std::string_view resource);

/// For the start of a sentence. A first word that is a name, such as example.com/widget, keeps its spelling.
std::string capitalized(std::string text);

} // namespace cutlist
