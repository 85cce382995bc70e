#include "formats/text/scalar.h"

#include "core/among.h"
#include "core/text.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace cutlist {
namespace {

using namespace std::string_view_literals;

constexpr std::array nulls = {""sv, "~"sv, "null"sv, "Null"sv, "NULL"sv};
constexpr std::array yeses = {"true"sv, "True"sv, "TRUE"sv, "y"sv,  "Y"sv, "yes"sv,
                              "Yes"sv,  "YES"sv,  "on"sv,   "On"sv, "ON"sv};
constexpr std::array noes = {"false"sv, "False"sv, "FALSE"sv, "n"sv,   "N"sv,  "no"sv,
                             "No"sv,    "NO"sv,    "off"sv,   "Off"sv, "OFF"sv};

std::optional<std::int64_t> integerOf(std::string_view text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+'))
        text.remove_prefix(1);
    int base = 10;
    if (text.size() > 1 && text[0] == '0') {
        base = text[1] == 'x' ? 16 : text[1] == 'b' ? 2 : 8;
        text.remove_prefix(base != 8 || text[1] == 'o' ? 2 : 1);
    }
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    if (error != std::errc() || end != text.data() + text.size() || text.starts_with('-'))
        return std::nullopt;
    return negative ? -number : number;
}

} // namespace

Value plainScalar(std::string_view text) {
    if (text.size() <= 5) {
        if (isAmong(text, nulls))
            return {};
        if (isAmong(text, yeses) || isAmong(text, noes))
            return isAmong(text, yeses);
    }
    const bool numeric = (text[0] >= '0' && text[0] <= '9') || text[0] == '-' || text[0] == '+' || text[0] == '.';
    if (numeric && text.find_first_not_of("0123456789+-._xoabcdefABCDEF") == std::string_view::npos) {
        std::string digits(text);
        std::erase(digits, '_');
        if (const auto number = integerOf(digits))
            return *number;
        if (parseNumber(digits))
            return {Value::Type::Number, std::move(digits)};
    }
    return std::string(text);
}

} // namespace cutlist
