#include "formats/terraform/datum.h"

#include "core/text.h"
#include "formats/input/limits.h"
#include "formats/text/yaml_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

namespace cutlist::hcl {
namespace {

bool isWrittenAsBlock(const Datum& datum) {
    return (datum.isMap() && !datum.members().empty()) || (datum.isSequence() && !datum.items().empty());
}

/// The first line's indentation is the caller's to write.
void appendYaml(std::string& text, const Datum& datum, std::size_t indent) {
    checkWeight(text.size());
    if (!isWrittenAsBlock(datum)) {
        text += writeJson(datum.toValue(), 0) + "\n";
        return;
    }
    std::size_t lead = 0;
    for (const auto& [key, value] : datum.entries()) {
        text.append(lead, ' ');
        lead = indent;
        const std::size_t inner = datum.isMap() && value.isSequence() ? indent : indent + 2;
        if (datum.isMap())
            text += writeJson(key.text(), 0) + (isWrittenAsBlock(value) ? ":\n" + std::string(inner, ' ') : ": ");
        else
            text += "- ";
        appendYaml(text, value, inner);
    }
}

} // namespace

void refuse(const std::string& message) {
    throw InputError({}, message, "mend it, or give the output of `terraform show -json`");
}

void checkWeight(std::size_t bytes) {
    if (bytes > limit::objectBytes)
        refuse("a value is larger than 16 MiB");
}

Datum::Datum(Type type, std::string text) : m_type(type), m_text(std::move(text)) {
    checkWeight(m_weight += m_text.size());
}

void Datum::include(const Datum& part, std::size_t keyBytes) {
    checkWeight(m_weight += part.m_weight + keyBytes);
    m_depth = std::max(m_depth, part.m_depth + 1);
    if (m_depth > limit::nesting)
        refuse("a value is nested too deeply");
    if (m_gap.empty())
        m_gap = part.m_gap;
}

Datum Datum::ofFlag(bool flag) {
    return {Type::Bool, flag ? "true" : "false"};
}

Datum Datum::ofNumber(double number) {
    if (!std::isfinite(number))
        refuse("a number is out of range");
    return {Type::Number, fmt::format("{}", number == 0 ? 0 : number)};
}

Datum Datum::ofText(std::string text, std::string gap) {
    Datum made(Type::String, std::move(text));
    made.m_gap = std::move(gap);
    return made;
}

Datum Datum::ofList(Items items) {
    Datum made(Type::List, {});
    for (const Datum& item : items)
        made.include(item, 0);
    made.m_items = std::make_shared<const Items>(std::move(items));
    return made;
}

Datum Datum::ofSet(Items items) {
    std::map<std::string, Datum> sorted;
    for (Datum& item : items) {
        std::string key = item.type() == Type::String ? item.text() : encodeYaml(item);
        sorted.emplace(std::move(key), std::move(item));
    }
    items.clear();
    for (auto& [key, item] : sorted)
        items.push_back(std::move(item));
    Datum made = ofList(std::move(items));
    made.m_type = Type::Set;
    return made;
}

Datum Datum::ofMap(Members members) {
    Datum made(Type::Map, {});
    for (const auto& [key, value] : members)
        made.include(value, key.size());
    made.m_members = std::make_shared<const Members>(std::move(members));
    return made;
}

Datum Datum::reference(std::string name) {
    Datum made = unknown(std::move(name));
    made.m_isReference = true;
    return made;
}

Datum Datum::unknown(std::string cause) {
    // It must be harmless wherever in YAML it lands.
    cause.resize(std::min<std::size_t>(cause.size(), 150));
    std::ranges::replace_if(
        cause, [](unsigned char letter) { return !std::isalnum(letter) && letter != '.' && letter != '-'; }, '_');
    Datum made(Type::Unknown, "${" + cause + "}");
    made.m_gap = std::move(cause);
    return made;
}

Datum Datum::from(const Value& value, const std::string& gap) {
    Items items;
    Members members;
    const std::string& text = value.text();
    switch (value.type()) {
    case Value::Type::Null:
        break;
    case Value::Type::Bool:
        return ofFlag(value.isTrue());
    case Value::Type::Number:
        return {Type::Number, text};
    case Value::Type::String:
        if (gap.empty() || text.find("${") == text.npos)
            return ofText(text);
        return text.starts_with("${") && text.find('}') + 1 == text.size() ? unknown(text.substr(2, text.size() - 3))
                                                                           : ofText(text, gap);
    case Value::Type::List:
        for (const Value& item : value.items())
            items.push_back(from(item, gap));
        return ofList(std::move(items));
    case Value::Type::Map:
        for (const Value::Member& member : value.members())
            members[member.key] = from(member.value, gap);
        return ofMap(std::move(members));
    }
    return {};
}

bool Datum::flag() const {
    if (m_text != "true" && m_text != "false")
        refuse("true or false is needed here");
    return m_text == "true";
}

double Datum::number() const {
    const std::optional<double> parsed = parseNumber(m_text);
    if (!parsed || !std::isfinite(*parsed))
        refuse("a number is needed here");
    return *parsed;
}

const std::string& Datum::text() const {
    if (isNull() || m_items || m_members)
        refuse("a string is needed here");
    return m_text;
}

const Datum::Items& Datum::items() const {
    if (!m_items)
        refuse("a list is needed here");
    return *m_items;
}

const Datum::Members& Datum::members() const {
    if (!m_members)
        refuse("a map is needed here");
    return *m_members;
}

const Datum& Datum::operator[](std::string_view key) const {
    static const Datum nothing;
    if (!m_members)
        return nothing;
    const auto found = m_members->find(key);
    return found == m_members->end() ? nothing : found->second;
}

std::vector<std::pair<Datum, Datum>> Datum::entries() const {
    std::vector<std::pair<Datum, Datum>> all;
    if (isMap())
        for (const auto& [key, value] : members())
            all.emplace_back(ofText(key), value);
    else
        for (const Datum& item : items())
            all.emplace_back(m_type == Type::Set ? item : ofNumber(static_cast<double>(all.size())), item);
    return all;
}

Value Datum::toValue() const {
    if (isMap()) {
        Value map = Value::map();
        for (const auto& [key, value] : members())
            map.members().push_back({key, value.toValue()});
        return map;
    }
    if (isSequence()) {
        Value list = Value::list();
        for (const Datum& item : items())
            list.append(item.toValue());
        return list;
    }
    if (isNull())
        return {};
    return {m_type == Type::Bool     ? Value::Type::Bool
            : m_type == Type::Number ? Value::Type::Number
                                     : Value::Type::String,
            m_text};
}

bool Datum::operator==(const Datum& other) const {
    if (m_type != other.m_type)
        return false;
    if (m_type == Type::Number)
        return number() == other.number();
    return isMap() ? members() == other.members() : isSequence() ? items() == other.items() : m_text == other.m_text;
}

std::string encodeYaml(const Datum& datum) {
    std::string text;
    appendYaml(text, datum, 0);
    return text;
}

} // namespace cutlist::hcl
