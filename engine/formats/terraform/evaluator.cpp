#include "formats/terraform/evaluator.h"

#include "core/among.h"
#include "core/text.h"
#include "formats/terraform/functions.h"
#include "formats/terraform/root.h"

#include <algorithm>
#include <cmath>

namespace cutlist::hcl {
namespace {

using ExpressionKind = Expression::Kind;

Datum arithmetic(const std::string& sign, double left, double right) {
    if (sign[0] == '<' || sign[0] == '>')
        return Datum::ofFlag(left == right ? sign.size() == 2 : (left < right) == (sign[0] == '<'));
    switch (sign[0]) {
    case '+':
        return Datum::ofNumber(left + right);
    case '-':
        return Datum::ofNumber(left - right);
    case '*':
        return Datum::ofNumber(left * right);
    default:
        if (right == 0)
            refuse("this divides by zero");
        return Datum::ofNumber(sign == "/" ? left / right : std::fmod(left, right));
    }
}

/// Text that grows, and remembers its first unknown.
struct GrowingText {
    std::string text, gap;

    void add(const Datum& part) {
        checkWeight((text += part.text()).size());
        if (gap.empty())
            gap = part.gap();
    }
};

} // namespace

struct Evaluator::Binding {
    std::string name = {};
    Datum value;
    std::shared_ptr<const Binding> outer = {};
    bool bindsMembers = false; ///< Each member of the value is a name, as for a template's variables.

    /// Null when neither this nor an outer one has the name.
    const Datum* find(const std::string& wanted) const {
        if (bindsMembers ? value.members().contains(wanted) : name == wanted)
            return bindsMembers ? &value[wanted] : &value;
        return outer ? outer->find(wanted) : nullptr;
    }
};

Evaluator Evaluator::with(std::string name, Datum value) const {
    Evaluator inner = *this;
    inner.m_bindings = std::make_shared<const Binding>(Binding{std::move(name), std::move(value), m_bindings});
    return inner;
}

Datum Evaluator::operator()(const Expression& expression) const {
    try {
        const Root::Step step(*m_root);
        Datum result = evaluate(expression);
        if (result.type() == Datum::Type::String)
            m_root->charge(result.weight());
        return result;
    } catch (const InputError& error) {
        if (!error.finding().location.file.empty())
            throw;
        throw InputError({*m_file, expression.line}, error.finding().message, error.finding().remedy);
    }
}

Datum Evaluator::operator()(const Block& block, std::string_view attribute) const {
    const Expression* expression = block.find(attribute);
    return expression ? (*this)(*expression) : Datum();
}

Datum Evaluator::evaluate(const Expression& expression) const {
    const std::vector<Expression>& parts = expression.parts;
    switch (expression.kind) {
    case ExpressionKind::Text:
        return Datum::ofText(expression.text);
    case ExpressionKind::Number:
        return Datum::ofNumber(Datum::ofText(expression.text).number());
    case ExpressionKind::Name:
    case ExpressionKind::Attribute:
        return named(expression);
    case ExpressionKind::List: {
        Datum::Items items;
        for (const Expression& part : parts)
            items.push_back((*this)(part));
        return Datum::ofList(std::move(items));
    }
    case ExpressionKind::Object:
        return object(expression);
    case ExpressionKind::Index: {
        const Datum whole = (*this)(parts[0]);
        return member(whole, (*this)(parts[1]));
    }
    case ExpressionKind::Splat:
        return splat(expression);
    case ExpressionKind::Call:
        return isAmong(expression.text, {"try", "can"}) ? attempt(expression) : call(expression);
    case ExpressionKind::Operator:
        return isAmong(expression.text, {"&&", "||"}) ? logic(expression) : operation(expression);
    case ExpressionKind::Conditional:
    case ExpressionKind::TemplateIf: {
        const Datum condition = (*this)(parts[0]);
        return condition.gap().empty() ? (*this)(parts[condition.flag() ? 1 : 2]) : Datum::unknown(condition.gap());
    }
    case ExpressionKind::For:
        return loop(expression);
    case ExpressionKind::Template:
        return filled(expression);
    case ExpressionKind::Lone:
        return (*this)(parts[0]);
    case ExpressionKind::TemplateFor:
        return repeated(expression);
    }
    return {};
}

Datum Evaluator::named(const Expression& expression) const {
    std::vector<std::string> all;
    const Expression* first = &expression;
    for (; first->kind == ExpressionKind::Attribute; first = &first->parts[0])
        all.insert(all.begin(), first->text);
    all.insert(all.begin(), first->text);

    const Datum* bound = m_bindings ? m_bindings->find(all[0]) : nullptr;
    std::span<const std::string> names = std::span(all).subspan(1);
    Datum value;
    if (first->kind != ExpressionKind::Name)
        value = (*this)(*first);
    else if (isAmong(all[0], {"true", "false", "null"}))
        value = all[0] == "null" ? Datum() : Datum::ofFlag(all[0] == "true");
    else if (bound)
        value = *bound;
    else if (m_scope)
        value = m_scope->resolve(names = all);
    else
        refuse(all[0] + " is given no value");
    for (const std::string& name : names)
        value = member(value, Datum::ofText(name));
    return value;
}

Datum Evaluator::member(const Datum& whole, const Datum& key) const {
    if (!key.gap().empty())
        return Datum::unknown(key.gap());
    if (whole.isUnknown())
        return whole.isReference() ? m_root->reference(whole.gap() + "." + key.text()) : whole;
    if (whole.isMap()) {
        if (!whole.members().contains(key.text()))
            refuse("there is no attribute \"" + key.text().substr(0, 60) + "\" here");
        return whole[key.text()];
    }
    if (!whole.isSequence())
        refuse("a list or a map is needed here");
    const double index = key.number();
    if (index < 0 || index >= static_cast<double>(whole.items().size()))
        refuse("the list has no such item");
    return whole.items()[static_cast<std::size_t>(index)];
}

Datum Evaluator::object(const Expression& expression) const {
    Datum::Members members;
    for (std::size_t index = 0; index < expression.parts.size(); index += 2) {
        // A key may be a placeholder, as in the tag that names the cluster.
        std::string key = (*this)(expression.parts[index]).text();
        members.insert_or_assign(std::move(key), (*this)(expression.parts[index + 1]));
    }
    return Datum::ofMap(std::move(members));
}

Datum Evaluator::splat(const Expression& expression) const {
    const Datum source = (*this)(expression.parts[0]);
    if (source.isUnknown())
        return Datum::unknown(source.gap());
    Datum::Items taken;
    if (!source.isNull())
        for (const auto& [index, item] : (source.isSequence() ? source : Datum::ofList({source})).entries())
            taken.push_back(with("*", item)(expression.parts[1]));
    return Datum::ofList(std::move(taken));
}

Datum Evaluator::operation(const Expression& expression) const {
    const std::string& sign = expression.text;
    const Datum left = (*this)(expression.parts[0]);
    const Datum right = expression.parts.size() > 1 ? (*this)(expression.parts[1]) : Datum();
    const bool compares = isAmong(sign, {"==", "!="});
    const bool asksForNull = compares && (left.isNull() || right.isNull());
    for (const Datum* side : {&left, &right})
        if (asksForNull ? side->isUnknown() : !side->gap().empty())
            return Datum::unknown(side->gap());
    m_root->charge(std::min(left.weight(), right.weight()));
    if (compares)
        return Datum::ofFlag((left == right) == (sign == "=="));
    if (expression.parts.size() == 1)
        return sign == "!" ? Datum::ofFlag(!left.flag()) : Datum::ofNumber(-left.number());
    return arithmetic(sign, left.number(), right.number());
}

Datum Evaluator::logic(const Expression& expression) const {
    const bool decisive = expression.text == "||";
    std::string gap;
    for (const Expression& part : expression.parts) {
        Datum side = (*this)(part);
        if (!side.gap().empty())
            gap = side.gap();
        else if (side.flag() == decisive)
            return Datum::ofFlag(decisive);
    }
    return gap.empty() ? Datum::ofFlag(!decisive) : Datum::unknown(gap);
}

Datum Evaluator::loop(const Expression& expression) const {
    const std::vector<Expression>& parts = expression.parts;
    const Datum collection = (*this)(parts[0]);
    if (collection.isUnknown())
        return Datum::unknown(collection.gap());
    m_root->charge(collection.weight());
    const bool makesObject = parts.size() == 4;
    std::map<std::string, Datum::Items> groups;
    for (const auto& [key, value] : collection.entries()) {
        const Evaluator inner = with(expression.keyName, key).with(expression.text, value);
        const Datum condition = inner(parts[1]);
        if (!condition.gap().empty())
            return Datum::unknown(condition.gap());
        if (!condition.flag())
            continue;
        Datum::Items& group = groups[makesObject ? inner(parts[3]).text() : ""];
        group.push_back(inner(parts[2]));
        if (makesObject && group.size() > 1 && !expression.spreads)
            refuse("two items of this loop have one key");
    }
    if (!makesObject)
        return Datum::ofList(std::move(groups[""]));
    Datum::Members members;
    for (auto& [key, group] : groups)
        members.emplace(key, expression.spreads ? Datum::ofList(std::move(group)) : group.front());
    return Datum::ofMap(std::move(members));
}

Datum Evaluator::filled(const Expression& expression) const {
    GrowingText whole;
    bool keepsLines = true;
    for (const Expression& part : expression.parts) {
        Datum value = (*this)(part);
        if (value.isUnknown() && (part.kind == ExpressionKind::TemplateIf || part.kind == ExpressionKind::TemplateFor))
            return value;
        whole.add(value);
        keepsLines &= part.kind == ExpressionKind::Text || value.text().find('\n') == std::string::npos;
    }
    Datum made = Datum::ofText(std::move(whole.text), whole.gap);
    made.start = {*m_file, keepsLines ? expression.firstLine : 0};
    return made;
}

Datum Evaluator::repeated(const Expression& expression) const {
    const Datum collection = (*this)(expression.parts[0]);
    if (collection.isUnknown())
        return Datum::unknown(collection.gap());
    m_root->charge(collection.weight());
    GrowingText whole;
    for (const auto& [key, value] : collection.entries()) {
        Datum once = with(expression.keyName, key).with(expression.text, value)(expression.parts[1]);
        if (once.isUnknown())
            return once;
        whole.add(once);
    }
    return Datum::ofText(std::move(whole.text), whole.gap);
}

Datum Evaluator::call(const Expression& expression) const {
    Datum::Items arguments;
    for (const Expression& part : expression.parts)
        arguments.push_back((*this)(part));
    if (expression.spreads) {
        const Datum last = arguments.back();
        if (last.isUnknown())
            return Datum::unknown(last.gap());
        arguments.pop_back();
        arguments.insert(arguments.end(), last.items().begin(), last.items().end());
    }
    // A lookup costs the same in a map of any size.
    if (!isAmong(expression.text, {"lookup", "element"}))
        m_root->charge(Datum::ofList(arguments).weight());
    Datum result = isAmong(expression.text, {"file", "fileexists", "fileset", "templatefile", "abspath"})
                       ? callOnFiles(expression.text, arguments)
                       : callFunction(expression.text, arguments);
    m_root->charge(result.weight());
    return result;
}

Datum Evaluator::attempt(const Expression& expression) const {
    const bool onlyAsks = expression.text == "can";
    for (const Expression& part : expression.parts) {
        try {
            Datum value = (*this)(part);
            return onlyAsks && !value.isUnknown() ? Datum::ofFlag(true) : value;
        } catch (const InputError&) {
            if (onlyAsks)
                return Datum::ofFlag(false);
        }
    }
    refuse("none of the values that are tried here can be had");
}

Datum Evaluator::callOnFiles(const std::string& name, const Datum::Items& arguments) const {
    if (arguments.size() < (isAmong(name, {"fileset", "templatefile"}) ? 2U : 1U))
        refuse(name + " needs more arguments");
    if (const Datum& path = arguments[name == "fileset" && arguments[0].gap().empty() ? 1 : 0]; !path.gap().empty())
        return Datum::unknown(path.gap());
    const std::string& path = arguments[0].text();
    m_root->charge(Root::fileCost);
    if (name == "abspath")
        return Datum::ofText((m_root->folder() / path / "").lexically_normal().parent_path().generic_string());
    if (name == "fileexists")
        return Datum::ofFlag(m_root->hasFile(path));
    if (name == "fileset")
        return m_root->filesMatching(path, arguments[1].text());
    return name == "file" ? m_root->textOf(path) : fill(m_root->textOf(path), arguments[1]);
}

Datum Evaluator::fill(const Datum& text, const Datum& variables) const {
    if (!text.gap().empty() || variables.isUnknown())
        return Datum::unknown((text.gap().empty() ? variables : text).gap());
    const std::string& file = text.start.file.empty() ? *m_file : text.start.file;
    Evaluator inner(*m_root, nullptr, file);
    inner.m_bindings = std::make_shared<const Binding>(Binding{
        .value = variables.isNull() ? Datum::ofMap({}) : Datum::ofMap(variables.members()), .bindsMembers = true});
    Datum result = inner(parseTemplate(file, text.text()));
    if (text.start.line != 1)
        result.start.line = 0;
    return result;
}

Datum Evaluator::attributesOf(const Block& block) const {
    Datum::Members members;
    for (const auto& [name, expression] : block.attributes)
        members.emplace(name, (*this)(expression));
    return Datum::ofMap(std::move(members));
}

Datum Evaluator::blocks(const Block& parent, std::string_view type) const {
    Datum::Items found;
    for (const Block& block : parent.blocks) {
        if (block.type == type)
            found.push_back(attributesOf(block));
        if (block.type != "dynamic" || block.labels.empty() || block.labels[0] != type)
            continue;
        const Datum collection = (*this)(block, "for_each");
        if (collection.isUnknown())
            return Datum::unknown(collection.gap());
        m_root->charge(collection.weight());
        const Expression* iterator = block.find("iterator");
        for (const auto& [key, value] : collection.entries())
            for (const Block& content : block.blocks)
                found.push_back(
                    with(iterator ? iterator->text : block.labels[0], Datum::ofMap({{"key", key}, {"value", value}}))
                        .attributesOf(content));
    }
    return Datum::ofList(std::move(found));
}

} // namespace cutlist::hcl
