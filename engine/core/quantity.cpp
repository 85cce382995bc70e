#include "core/quantity.h"

#include "core/resources.h"
#include "core/text.h"

#include <algorithm>
#include <array>

namespace cutlist {
namespace {

constexpr std::string_view binaryPrefixes = "KMGTPE";

/// digits × 10^tens × 1024^kibis, kept as text so that no precision is lost.
struct Decimal {
    bool negative = false;
    std::string digits;
    std::int64_t tens = 0;
    std::size_t kibis = 0;
};

bool applySuffix(std::string_view suffix, Decimal& number) {
    constexpr std::string_view decimalPrefixes = "num kMGTPE";
    if (suffix.empty())
        return true;
    if (suffix.size() == 2 && suffix[1] == 'i' && binaryPrefixes.find(suffix[0]) != std::string_view::npos) {
        number.kibis = binaryPrefixes.find(suffix[0]) + 1;
        return true;
    }
    if (suffix.size() == 1 && suffix[0] != ' ' && decimalPrefixes.find(suffix[0]) != std::string_view::npos) {
        number.tens += 3 * static_cast<std::int64_t>(decimalPrefixes.find(suffix[0])) - 9;
        return true;
    }
    const auto exponent = suffix[0] == 'e' || suffix[0] == 'E' ? parseInteger(suffix.substr(1)) : std::nullopt;
    if (exponent)
        number.tens += std::clamp<std::int64_t>(*exponent, -1'000'000, 1'000'000);
    return exponent.has_value();
}

std::optional<Decimal> parseDecimal(std::string_view text) {
    Decimal number;
    number.negative = text.starts_with('-');
    if (number.negative || text.starts_with('+'))
        text.remove_prefix(1);
    for (bool fraction = false; !text.empty(); text.remove_prefix(1)) {
        if (text[0] >= '0' && text[0] <= '9') {
            number.digits += text[0];
            number.tens -= fraction ? 1 : 0;
        } else if (text[0] == '.' && !fraction) {
            fraction = true;
        } else {
            break;
        }
    }
    if (number.digits.empty() || !applySuffix(text, number))
        return std::nullopt;
    return number;
}

void multiplyBy1024(std::string& digits) {
    int carry = 0;
    for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit) {
        carry += (*digit - '0') * 1024;
        *digit = static_cast<char>('0' + carry % 10);
        carry /= 10;
    }
    digits.insert(0, std::to_string(carry));
}

} // namespace

std::optional<std::int64_t> parseQuantity(std::string_view resource, std::string_view text) {
    auto number = parseDecimal(text);
    if (!number)
        return std::nullopt;
    std::string& digits = number->digits;
    for (std::size_t step = 0; step < number->kibis; ++step)
        multiplyBy1024(digits);
    digits.erase(0, digits.find_first_not_of('0'));
    if (digits.empty())
        return 0;

    const std::int64_t whole = std::ssize(digits) + number->tens + (resource == resource::cpu ? 3 : 0);
    if (whole > 18)
        return std::nullopt;
    const auto length = static_cast<std::size_t>(std::max<std::int64_t>(whole, 0));
    const bool remainder = digits.find_first_not_of('0', length) != std::string::npos;
    digits.resize(length, '0');
    const std::int64_t amount = parseInteger(digits).value_or(0) + (remainder ? 1 : 0);
    if (amount > maxQuantity)
        return std::nullopt;
    return number->negative ? -amount : amount;
}

bool isQuantity(std::string_view text) {
    return parseDecimal(text).has_value();
}

std::string writeQuantity(std::string_view resource, std::int64_t amount) {
    if (resource == resource::cpu)
        return amount % 1000 == 0 ? std::to_string(amount / 1000) : std::to_string(amount) + "m";
    if (amount == 0 || !isByteSized(resource))
        return std::to_string(amount);
    const auto spell = [amount](std::int64_t base, const std::array<const char*, 5>& suffixes) {
        std::int64_t scaled = amount;
        std::size_t steps = 0;
        for (; scaled % base == 0 && steps + 1 < suffixes.size(); ++steps)
            scaled /= base;
        return std::to_string(scaled) + suffixes[steps];
    };
    const std::string binary = spell(1024, {"", "Ki", "Mi", "Gi", "Ti"});
    const std::string decimal = spell(1000, {"", "k", "M", "G", "T"});
    return decimal.size() < binary.size() ? decimal : binary;
}

bool isByteSized(std::string_view resource) {
    return resource == resource::memory || resource == resource::storage || resource.starts_with("hugepages-");
}

} // namespace cutlist
