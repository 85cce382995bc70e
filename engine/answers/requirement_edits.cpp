#include "answers/requirement_edits.h"

#include "core/text.h"
#include "formats/reading/selectors.h"

#include <algorithm>

namespace cutlist {
namespace {

using Texts = std::vector<std::string>;

Texts valuesIn(const Value& requirement) {
    Texts values;
    for (const Value& item : requirement["values"].items())
        values.push_back(item.text());
    return values;
}

bool isNumber(const std::string& text) {
    return parseInteger(text).has_value();
}

/// `values` if they suit the operator, and else some of `known`.
Texts suited(Operator op, const Texts& values, const Texts& known) {
    if (op == Operator::Exists || op == Operator::DoesNotExist)
        return {};
    if (isBound(op)) {
        if (const auto number = std::ranges::find_if(values, isNumber); number != values.end())
            return {*number};
        const bool lower = op == Operator::Gt || op == Operator::Gte;
        return {known.empty() || !isNumber(known.back()) ? "0" : lower ? known.front() : known.back()};
    }
    if (!values.empty())
        return values;
    if (known.empty())
        return {"value"};
    return op == Operator::In && known.size() <= 6 ? known : Texts{known.front()};
}

Edits rewrite(const Value& requirement, const std::string& key, Operator op, const Texts& values) {
    Edits edits;
    const auto put = [&](const char* field, Value value) {
        if (value != requirement[field])
            edits.push_back({value.isNull() ? Edit::Action::Remove : Edit::Action::Set, {}, {field}, std::move(value)});
    };
    put("key", key);
    put("operator", std::string(toString(op)));
    put("values", values.empty() ? Value() : Value::strings(values));
    return edits;
}

} // namespace

Value newRequirement(const Value& list, const Vocabulary& vocabulary) {
    const auto unused = std::ranges::find_if(vocabulary.keys, [&](const std::string& key) {
        return std::ranges::none_of(list.items(), [&](const Value& item) { return item["key"].text() == key; });
    });
    const std::string key = unused == vocabulary.keys.end() ? label::instanceType : *unused;
    const Texts known = vocabulary.valuesOf(key);
    if (suited(Operator::In, {}, known) != known)
        return Value::map({{"key", key}, {"operator", "Exists"}});
    return Value::map({{"key", key}, {"operator", "In"}, {"values", Value::strings(known)}});
}

Edits withKey(const Value& requirement, const std::string& key, const Vocabulary& vocabulary) {
    Operator op = parseOperator(requirement["operator"].text()).value_or(Operator::In);
    const Texts known = vocabulary.valuesOf(key);
    Texts values = valuesIn(requirement);
    if (!known.empty() && !(isBound(op) && isNumber(known.front()))) {
        std::erase_if(values, [&](const std::string& value) { return std::ranges::count(known, value) == 0; });
        op = isBound(op) ? Operator::In : op;
    }
    return rewrite(requirement, key, op, suited(op, values, known));
}

Edits withOperator(const Value& requirement, const std::string& op, const Vocabulary& vocabulary) {
    const std::string& key = requirement["key"].text();
    const Operator chosen = parseOperator(op).value_or(Operator::In);
    return rewrite(requirement, key, chosen, suited(chosen, valuesIn(requirement), vocabulary.valuesOf(key)));
}

Term readWhileTyping(const Value& list) {
    Term term;
    for (const Value& item : list.items()) {
        const auto op = parseOperator(item["operator"].text());
        const Texts values = valuesIn(item);
        const bool sound = op && values == suited(*op, values, {});
        term.push_back(sound ? Requirement{currentLabelKey(item["key"].text()), *op, values}
                             : Requirement{"", Operator::Exists});
    }
    return term;
}

} // namespace cutlist
