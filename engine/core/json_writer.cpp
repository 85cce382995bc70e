#include "core/json_writer.h"

#include "core/characters.h"
#include "core/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

namespace cutlist {
namespace {

bool isPlain(char letter) {
    return letter >= 0x20 && letter < 0x7f && letter != '"' && letter != '\\';
}

void appendQuoted(std::string& out, std::string_view text) {
    out += '"';
    while (true) {
        const auto plain = static_cast<std::size_t>(std::ranges::find_if_not(text, isPlain) - text.begin());
        out.append(text.substr(0, plain));
        text.remove_prefix(plain);
        if (text.empty())
            break;
        const Character character = firstCharacter(text);
        out += escapedForJson(character, text);
        text.remove_prefix(character.bytes);
    }
    out += '"';
}

/// YAML also spells numbers as 0x1F, 010, +1 and .5.
bool isJsonNumber(std::string_view text) {
    const auto skip = [&](std::string_view letters) {
        const bool found = !text.empty() && letters.find(text.front()) != std::string_view::npos;
        text.remove_prefix(found ? 1 : 0);
        return found;
    };
    const auto skipDigits = [&] {
        const std::size_t count = std::min(text.find_first_not_of("0123456789"), text.size());
        text.remove_prefix(count);
        return count > 0;
    };
    skip("-");
    if ((!skip("0") && !skipDigits()) || (skip(".") && !skipDigits()))
        return false;
    if (skip("eE")) {
        skip("+-");
        return skipDigits() && text.empty();
    }
    return text.empty();
}

} // namespace

JsonWriter& JsonWriter::key(std::string_view name) {
    text(name);
    m_text += ": ";
    m_afterKey = true;
    return *this;
}

JsonWriter& JsonWriter::text(std::string_view words) {
    separate();
    appendQuoted(m_text, words);
    return *this;
}

JsonWriter& JsonWriter::integer(std::int64_t amount) {
    std::array<char, 24> digits{};
    return literal({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), amount).ptr});
}

JsonWriter& JsonWriter::number(double amount) {
    return value(figureValue(amount));
}

JsonWriter& JsonWriter::flag(bool truth) {
    return literal(truth ? "true" : "false");
}

JsonWriter& JsonWriter::value(const Value& tree) {
    switch (tree.type()) {
    case Value::Type::Null:
        return literal("null");
    case Value::Type::Bool:
        return flag(tree.isTrue());
    case Value::Type::Number:
        if (isJsonNumber(tree.text()))
            return literal(tree.text());
        if (const auto amount = parseNumber(tree.text()))
            return literal(fmt::format("{}", *amount));
        return text(tree.text());
    case Value::Type::String:
        return text(tree.text());
    case Value::Type::List:
        beginArray();
        for (const Value& item : tree.items())
            value(item);
        return endArray();
    case Value::Type::Map:
        break;
    }
    beginObject();
    for (const Value::Member& member : tree.members())
        key(member.key).value(member.value);
    return endObject();
}

JsonWriter& JsonWriter::amounts(const Resources& resources) {
    beginObject();
    for (const auto& [name, amount] : resources)
        key(name).integer(amount);
    return endObject();
}

std::string JsonWriter::finish() {
    m_text += '\n';
    return std::move(m_text);
}

JsonWriter& JsonWriter::open(char bracket) {
    separate();
    m_text += bracket;
    ++m_depth;
    m_atStart = true;
    return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
    if (--m_depth < m_linedLevels && !m_atStart)
        breakLine();
    m_text += bracket;
    m_atStart = false;
    return *this;
}

JsonWriter& JsonWriter::literal(std::string_view token) {
    separate();
    m_text += token;
    return *this;
}

void JsonWriter::separate() {
    const bool first = std::exchange(m_atStart, false);
    if (std::exchange(m_afterKey, false) || m_depth == 0)
        return;
    if (!first)
        m_text += ',';
    if (m_depth <= m_linedLevels)
        breakLine();
    else if (!first)
        m_text += ' ';
}

void JsonWriter::breakLine() {
    m_text += '\n';
    m_text.append(m_indent * m_depth, ' ');
}

std::string toJson(const Value& tree) {
    return JsonWriter().value(tree).finish();
}

Value amountsValue(const Resources& resources) {
    Value amounts = Value::map();
    for (const auto& [name, amount] : resources)
        amounts.set(name, amount);
    return amounts;
}

Value figureValue(double amount) {
    // Adding 0 turns -0 into 0.
    return std::isfinite(amount) ? Value(Value::Type::Number, fmt::format("{:.12g}", amount + 0.0)) : Value();
}

} // namespace cutlist
