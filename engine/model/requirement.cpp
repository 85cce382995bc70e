#include "model/requirement.h"

#include "core/text.h"
#include "model/requirement_set.h"

#include <algorithm>
#include <array>

namespace cutlist {
namespace {

constexpr std::array<std::string_view, 8> operatorNames{"In", "NotIn", "Exists", "DoesNotExist",
                                                        "Gt", "Lt",    "Gte",    "Lte"};

} // namespace

bool LabelSelector::matches(const Labels& labels) const {
    return !absent && std::ranges::all_of(requirements, [&](const auto& rule) { return satisfies(labels, rule); });
}

std::string_view toString(Operator op) {
    return operatorNames[static_cast<std::size_t>(op)];
}

std::optional<Operator> parseOperator(std::string_view text) {
    const auto found = std::ranges::find(operatorNames, text);
    if (found == operatorNames.end())
        return std::nullopt;
    return static_cast<Operator>(found - operatorNames.begin());
}

bool isBound(Operator op) {
    return op == Operator::Gt || op == Operator::Lt || op == Operator::Gte || op == Operator::Lte;
}

std::string describe(const Requirement& requirement) {
    const std::string head = requirement.key + " " + std::string(toString(requirement.op));
    if (requirement.op == Operator::In || requirement.op == Operator::NotIn)
        return head + " [" + join(requirement.values, ", ") + "]";
    return requirement.values.empty() ? head : head + " " + requirement.values.front();
}

bool satisfies(const Labels& labels, const Requirement& requirement) {
    const auto label = labels.find(requirement.key);
    if (label == labels.end())
        return requirement.op == Operator::NotIn || requirement.op == Operator::DoesNotExist;
    if (requirement.op == Operator::In || requirement.op == Operator::NotIn) {
        const bool listed = std::ranges::find(requirement.values, label->second) != requirement.values.end();
        return listed == (requirement.op == Operator::In);
    }
    return AllowedValues(requirement).has(label->second);
}

Term requirementsOf(const Labels& labels) {
    Term term;
    for (const auto& [key, value] : labels)
        term.push_back({key, Operator::In, {value}});
    return term;
}

} // namespace cutlist
