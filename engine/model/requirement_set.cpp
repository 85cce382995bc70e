#include "model/requirement_set.h"

#include "core/text.h"

#include <algorithm>

namespace cutlist {
namespace {

bool withinBounds(std::string_view value, const AllowedValues& allowed) {
    if (!allowed.atLeast && !allowed.atMost)
        return true;
    const auto number = parseInteger(value);
    return number && *number >= allowed.atLeast.value_or(*number) && *number <= allowed.atMost.value_or(*number);
}

std::int64_t boundOf(const Requirement& requirement) {
    constexpr std::int64_t limit = std::numeric_limits<std::int64_t>::max() - 1;
    return requirement.values.empty() ? 0 : std::clamp(parseInteger(requirement.values[0]).value_or(0), -limit, limit);
}

} // namespace

AllowedValues::AllowedValues(const Requirement& requirement)
    : complement(requirement.op != Operator::In && requirement.op != Operator::DoesNotExist),
      minValues(requirement.minValues) {
    const Operator op = requirement.op;
    if (op == Operator::In || op == Operator::NotIn)
        values.insert(requirement.values.begin(), requirement.values.end());
    else if (op == Operator::Gt || op == Operator::Gte)
        atLeast = boundOf(requirement) + (op == Operator::Gt ? 1 : 0);
    else if (op == Operator::Lt || op == Operator::Lte)
        atMost = boundOf(requirement) - (op == Operator::Lt ? 1 : 0);
}

bool AllowedValues::has(std::string_view value) const {
    return values.contains(value) != complement && withinBounds(value, *this);
}

AllowedValues AllowedValues::intersection(const AllowedValues& other) const {
    AllowedValues both;
    both.minValues = std::max(minValues, other.minValues);
    both.complement = complement && other.complement;
    if (!both.complement) {
        for (const std::string& value : complement ? other.values : values)
            if (has(value) && other.has(value))
                both.values.insert(value);
        return both;
    }
    const auto least = std::max(atLeast, other.atLeast);
    const auto most = atMost && other.atMost ? std::min(atMost, other.atMost) : std::max(atMost, other.atMost);
    if (least && most && *least > *most) {
        both.complement = false;
        return both;
    }
    both.atLeast = least;
    both.atMost = most;
    for (const KeySet* excluded : {&values, &other.values})
        for (const std::string& value : *excluded)
            if (withinBounds(value, both))
                both.values.insert(value);
    return both;
}

bool AllowedValues::overlaps(const AllowedValues& other) const {
    if (toleratesAbsence() && other.toleratesAbsence())
        return true;
    if (complement && other.complement)
        return !intersection(other).isEmpty();
    const AllowedValues& rest = complement ? *this : other;
    return std::ranges::any_of(complement ? other.values : values, [&](const auto& value) { return rest.has(value); });
}

Term AllowedValues::toTerm(const std::string& key) const {
    Term term;
    if (!values.empty())
        term.push_back({key, complement ? Operator::NotIn : Operator::In, {values.begin(), values.end()}});
    if (atLeast)
        term.push_back({key, Operator::Gte, {std::to_string(*atLeast)}});
    if (atMost)
        term.push_back({key, Operator::Lte, {std::to_string(*atMost)}});
    if (term.empty())
        term.push_back({key, complement ? Operator::Exists : Operator::DoesNotExist, {}});
    term.front().minValues = minValues;
    return term;
}

void RequirementSet::add(const std::string& key, const AllowedValues& allowed) {
    const auto [entry, isNew] = m_keys.try_emplace(key, allowed);
    if (!isNew)
        entry->second = entry->second.intersection(allowed);
}

void RequirementSet::add(const Term& term) {
    for (const Requirement& requirement : term)
        add(requirement.key, AllowedValues(requirement));
}

void RequirementSet::add(const RequirementSet& other) {
    for (const auto& [key, allowed] : other)
        add(key, allowed);
}

const AllowedValues* RequirementSet::find(std::string_view key) const {
    const auto found = m_keys.find(key);
    return found == m_keys.end() ? nullptr : &found->second;
}

AllowedValues RequirementSet::get(std::string_view key) const {
    const AllowedValues* allowed = find(key);
    return allowed ? *allowed : AllowedValues();
}

std::optional<std::string> RequirementSet::clash(const RequirementSet& other) const {
    const bool fewer = m_keys.size() <= other.m_keys.size();
    for (const auto& [key, allowed] : fewer ? *this : other)
        if (const AllowedValues* theirs = (fewer ? other : *this).find(key); theirs && !allowed.overlaps(*theirs))
            return key;
    return std::nullopt;
}

std::optional<std::string> RequirementSet::incompatibility(const RequirementSet& pod, const KeySet& supplied) const {
    for (const auto& [key, wanted] : pod)
        if (!find(key) && !wanted.toleratesAbsence() && !supplied.contains(key))
            return key;
    return clash(pod);
}

} // namespace cutlist
