#include "analysis/whatif/widening.h"

#include "core/text.h"
#include "model/requirement_set.h"

namespace cutlist::whatif {
namespace {

/// False when only dropping the requirement will do.
bool widen(Requirement& requirement, std::string_view value) {
    const AllowedValues allowed(requirement);
    if (value.empty())
        return allowed.toleratesAbsence();
    if (allowed.has(value))
        return true;
    const Operator op = requirement.op;
    if (op == Operator::In) {
        requirement.values.emplace_back(value);
        return true;
    }
    if (op == Operator::NotIn) {
        std::erase(requirement.values, value);
        return !requirement.values.empty();
    }
    const auto number = parseInteger(value);
    if (!number || op == Operator::DoesNotExist || (op == Operator::Gt && *number <= 0))
        return false;
    requirement.values = {std::to_string(*number + (op == Operator::Lt ? 1 : op == Operator::Gt ? -1 : 0))};
    return true;
}

} // namespace

Term requirementsOn(const Term& term, std::string_view key) {
    Term found;
    for (const Requirement& requirement : term)
        if (requirement.key == key)
            found.push_back(requirement);
    return found;
}

Term widenedFor(const Term& term, std::string_view key, std::string_view value) {
    Term widened;
    for (Requirement& requirement : requirementsOn(term, key))
        if (widen(requirement, value))
            widened.push_back(std::move(requirement));
    return widened;
}

} // namespace cutlist::whatif
