#include "core/wording.h"

#include "core/quantity.h"
#include "core/resources.h"

#include <fmt/core.h>

#include <array>
#include <cctype>
#include <cmath>

namespace cutlist {
namespace {

struct ResourceWords {
    std::string_view resource;
    std::string_view title;
    std::string_view unit;
};

constexpr std::array resourceWords{
    ResourceWords{resource::cpu, "CPU", ""},
    ResourceWords{resource::storage, "disk", ""},
    ResourceWords{resource::pods, "pods", "pod"},
    ResourceWords{resource::nvidiaGpu, "GPU", "GPU"},
    ResourceWords{resource::amdGpu, "AMD GPU", "AMD GPU"},
    ResourceWords{resource::gaudi, "Gaudi", "Gaudi device"},
    ResourceWords{resource::neuron, "Neuron", "Neuron device"},
    ResourceWords{resource::neuronCore, "Neuron cores", "Neuron core"},
    ResourceWords{resource::xilinx, "U30", "U30 device"},
    ResourceWords{resource::efa, "EFA", "EFA interface"},
    ResourceWords{resource::podEni, "pod ENI", "pod ENI"},
};

const ResourceWords* wordsFor(std::string_view resource) {
    for (const ResourceWords& words : resourceWords)
        if (words.resource == resource)
            return &words;
    return nullptr;
}

std::string grouped(double number, int decimals) {
    std::string text = fmt::format("{:.{}f}", std::abs(number), decimals);
    for (std::size_t at = std::min(text.find('.'), text.size()); at > 3; at -= 3)
        text.insert(at - 3, ",");
    return text;
}

const char* signOf(double number, const std::string& digits) {
    return number < 0 && digits.find_first_of("123456789") != std::string::npos ? "-" : "";
}

/// At most `decimals` decimals, with no trailing zeros.
std::string brief(double number, int decimals) {
    std::string text = grouped(number, decimals);
    if (decimals > 0) {
        text.erase(text.find_last_not_of('0') + 1);
        if (text.back() == '.')
            text.pop_back();
    }
    return signOf(number, text) + text;
}

std::string sayBytes(std::int64_t bytes) {
    constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB", "PiB"};
    auto scaled = static_cast<double>(bytes);
    std::size_t unit = 0;
    for (; std::abs(scaled) >= 1024 && unit + 1 < units.size(); ++unit)
        scaled /= 1024;
    return fmt::format("{} {}", brief(scaled, std::abs(scaled) < 10 ? 2 : 1), units[unit]);
}

} // namespace

std::string sayCount(std::int64_t count) {
    return brief(static_cast<double>(count), 0);
}

std::string sayCount(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", sayCount(count), noun, count == 1 ? "" : noun.ends_with('s') ? "es" : "s");
}

std::string sayMoney(double dollars) {
    const std::string digits = grouped(dollars, std::abs(dollars) >= 999.995 || dollars == 0 ? 0 : 2);
    return fmt::format("{}${}", signOf(dollars, digits), digits);
}

std::string sayMoneyChange(double dollars) {
    if (std::abs(dollars) < 0.005)
        return "$0";
    return (dollars > 0 ? "+" : "") + sayMoney(dollars);
}

std::string sayHourly(double dollars) {
    const double size = std::abs(dollars);
    const std::string digits = grouped(dollars, size >= 1 || size < 0.00005 ? 2 : size >= 0.1 ? 3 : 4);
    return fmt::format("{}${}/h", signOf(dollars, digits), digits);
}

std::string sayShare(double share) {
    return brief(share * 100, 0) + "%";
}

std::string sayAmount(std::string_view resource, std::int64_t amount) {
    if (resource == resource::cpu)
        return brief(static_cast<double>(amount) / 1000, std::abs(amount) < 1000 ? 3 : 2) + " vCPU";
    if (isByteSized(resource))
        return sayBytes(amount);
    const ResourceWords* words = wordsFor(resource);
    return words ? sayCount(amount, words->unit) : fmt::format("{} {}", sayCount(amount), resource);
}

std::string sayResource(std::string_view resource) {
    const ResourceWords* words = wordsFor(resource);
    return std::string(words ? words->title : resource);
}

std::string capitalized(std::string text) {
    if (!text.empty() && text.substr(0, text.find(' ')).find('/') == std::string::npos)
        text.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(text.front())));
    return text;
}

} // namespace cutlist
