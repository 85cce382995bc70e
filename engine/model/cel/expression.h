#pragma once

#include "model/device.h"

#include <memory>
#include <stdexcept>

namespace re2 {
class RE2;
}

// The part of the Common Expression Language that device selectors use.
namespace cutlist::cel {

/// Parentheses, lists, negations and calls, one inside another.
inline constexpr int deepestNesting = 32;

struct Quantity {
    std::int64_t amount = 0;

    auto operator<=>(const Quantity&) const = default;
};

/// The first alternative is an error, which spreads to whatever depends on it.
using Result = std::variant<std::monostate, bool, std::int64_t, std::string, DeviceVersion, Quantity>;

struct Expression {
    enum class Kind : std::uint8_t {
        Literal,
        Driver,
        Attribute,
        Capacity,
        Has,
        Not,
        And,
        Or,
        In, ///< The first operand is among the others.
        Equal,
        NotEqual,
        Less,
        LessOrEqual,
        Greater,
        GreaterOrEqual,
        CompareTo,
        Matches,
        LowerAscii,
        StartsWith,
        EndsWith,
        Contains,
    };

    Kind kind = Kind::Literal;
    std::vector<Expression> operands;
    Result value; ///< A literal's, or the qualified name of an attribute or a capacity.
    std::shared_ptr<const re2::RE2> pattern;
};

/// Text that is not in the subset, or not CEL at all.
struct NotUnderstood : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Throws NotUnderstood.
Expression parse(std::string_view text);
Result evaluate(const Expression& expression, const Device& device);

} // namespace cutlist::cel
