#include "core/text.h"
#include "model/cel/expression.h"

#include <re2/re2.h>

namespace cutlist::cel {
namespace {

using Operation = Expression::Kind;

bool isError(const Result& result) {
    return std::holds_alternative<std::monostate>(result);
}

/// One deciding operand outweighs an error in another, whatever their order.
Result logic(const Expression& all, bool deciding, const Device& device) {
    Result result = !deciding;
    for (const Expression& operand : all.operands) {
        const Result value = evaluate(operand, device);
        if (value == Result(deciding))
            return deciding;
        if (!std::holds_alternative<bool>(value))
            result = {};
    }
    return result;
}

Result isAmongOthers(const Expression& list, const Result& subject, const Device& device) {
    bool found = false;
    for (std::size_t index = 1; index < list.operands.size(); ++index) {
        const Result item = evaluate(list.operands[index], device);
        if (isError(item))
            return {};
        found = found || item == subject;
    }
    return found;
}

Result onText(const Expression& call, const std::string& text, const Result& argument) {
    if (call.kind == Operation::LowerAscii)
        return lowerCase(text);
    if (call.kind == Operation::Matches)
        return RE2::PartialMatch(text, *call.pattern);
    const auto* part = std::get_if<std::string>(&argument);
    if (!part)
        return {};
    return call.kind == Operation::StartsWith ? text.starts_with(*part)
           : call.kind == Operation::EndsWith ? text.ends_with(*part)
                                              : text.find(*part) != std::string::npos;
}

Result compared(Operation operation, const Result& left, const Result& right) {
    if (isError(right))
        return {};
    if (operation == Operation::Equal || operation == Operation::NotEqual)
        return (left == right) == (operation == Operation::Equal);
    if (left.index() != right.index())
        return {};
    const std::int64_t order = left < right ? -1 : right < left ? 1 : 0;
    if (operation == Operation::CompareTo)
        return order;
    return order < 0   ? operation == Operation::Less || operation == Operation::LessOrEqual
           : order > 0 ? operation == Operation::Greater || operation == Operation::GreaterOrEqual
                       : operation == Operation::LessOrEqual || operation == Operation::GreaterOrEqual;
}

Result applied(const Expression& expression, const Device& device) {
    const Result subject = evaluate(expression.operands.front(), device);
    if (isError(subject))
        return {};
    if (expression.kind == Operation::In)
        return isAmongOthers(expression, subject, device);
    const Result argument = expression.operands.size() > 1 ? evaluate(expression.operands.back(), device) : Result();
    switch (expression.kind) {
    case Operation::Not:
        return std::holds_alternative<bool>(subject) ? Result(!std::get<bool>(subject)) : Result();
    case Operation::Matches:
    case Operation::LowerAscii:
    case Operation::StartsWith:
    case Operation::EndsWith:
    case Operation::Contains:
        return std::holds_alternative<std::string>(subject)
                   ? onText(expression, std::get<std::string>(subject), argument)
                   : Result();
    default:
        return compared(expression.kind, subject, argument);
    }
}

} // namespace

Result evaluate(const Expression& expression, const Device& device) {
    switch (expression.kind) {
    case Operation::Literal:
        return expression.value;
    case Operation::Driver:
        return device.driver;
    case Operation::Attribute:
        if (const auto found = device.attributes.find(std::get<std::string>(expression.value));
            found != device.attributes.end())
            return std::visit([](const auto& value) { return Result(value); }, found->second);
        return {};
    case Operation::Capacity:
        if (const auto found = device.capacity.find(std::get<std::string>(expression.value));
            found != device.capacity.end())
            return Quantity{found->second.amount};
        return {};
    case Operation::Has:
        return !isError(evaluate(expression.operands.front(), device));
    case Operation::And:
    case Operation::Or:
        return logic(expression, expression.kind == Operation::Or, device);
    default:
        return applied(expression, device);
    }
}

} // namespace cutlist::cel
