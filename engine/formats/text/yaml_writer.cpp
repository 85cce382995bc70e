#include "formats/text/yaml_writer.h"

#include "core/characters.h"
#include "core/json_writer.h"
#include "core/text.h"

#include <fmt/core.h>
#include <yaml-cpp/emitter.h>
#include <yaml-cpp/null.h>

#include <algorithm>
#include <array>

namespace cutlist {
namespace {

constexpr std::size_t longestInlineList = 72;

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool consistsOf(std::string_view text, std::string_view letters) {
    return text.find_first_not_of(letters) == std::string_view::npos;
}

/// Errs towards yes: YAML 1.1 has numbers in four bases, with underscores, in base 60, and dates.
bool looksLikeNumberOrDate(std::string_view lower) {
    if (lower.starts_with('+') || lower.starts_with('-'))
        lower.remove_prefix(1);
    if (lower == ".inf" || lower == ".nan")
        return true;
    if (lower.starts_with("0x") || lower.starts_with("0o") || lower.starts_with("0b"))
        return consistsOf(lower.substr(2), "0123456789abcdef_");
    if (lower.size() > 5 && consistsOf(lower.substr(0, 4), "0123456789") && lower[4] == '-' && isDigit(lower[5]))
        return true;
    return !lower.starts_with('e') && consistsOf(lower, "0123456789_.:e+-");
}

bool readsAsSomethingElse(std::string_view text) {
    constexpr std::array<std::string_view, 12> words{"y",    "n",     "yes",  "no", "on", "off",
                                                     "true", "false", "null", "~",  "<<", "="};
    const std::string lower = lowerCase(text);
    return std::ranges::find(words, lower) != words.end() || looksLikeNumberOrDate(lower);
}

/// Characters that YAML forbids or takes for line breaks, or that a reader would not see, the line feed aside.
bool needsEscapes(std::string_view text) {
    while (!text.empty()) {
        const Character character = firstCharacter(text);
        if (character.code != '\n' && (character.steers() || character.code == U'\u00A0'))
            return true;
        text.remove_prefix(character.bytes);
    }
    return false;
}

/// yaml-cpp writes neither a chomping nor an indentation indicator.
bool suitsLiteralBlock(std::string_view text) {
    return text.ends_with('\n') && !text.ends_with("\n\n") && !text.starts_with(' ') && !text.starts_with('\n');
}

bool isShortListOfScalars(const Value& list) {
    std::size_t width = 0;
    for (const Value& item : list.items()) {
        if (!item.isScalar() || item.text().find_first_of(" \n") != std::string::npos)
            return false;
        width += item.text().size() + 2;
    }
    return width <= longestInlineList;
}

void emitString(YAML::Emitter& out, const std::string& text, bool oneLine) {
    // Parsers disagree about these inside a flow collection.
    const bool riskyInFlow = oneLine && text.find_first_of(",[]{}?:") != std::string::npos;
    if (needsEscapes(text))
        out << YAML::EscapeNonAscii << YAML::DoubleQuoted;
    else if (!oneLine && suitsLiteralBlock(text))
        out << YAML::Literal;
    else if (riskyInFlow || readsAsSomethingElse(text) || text.starts_with("---") || text.starts_with("..."))
        out << YAML::DoubleQuoted;
    out << text;
}

void emit(YAML::Emitter& out, const Value& value, bool flow) {
    switch (value.type()) {
    case Value::Type::Null:
        out << YAML::LowerNull << YAML::Null;
        break;
    case Value::Type::Bool:
    case Value::Type::Number:
        out << value.text();
        break;
    case Value::Type::String:
        emitString(out, value.text(), flow);
        break;
    case Value::Type::List:
        flow = flow || isShortListOfScalars(value);
        out << (flow ? YAML::Flow : YAML::Block) << YAML::BeginSeq;
        for (const Value& item : value.items())
            emit(out, item, flow);
        out << YAML::EndSeq;
        break;
    case Value::Type::Map:
        flow = flow || value.members().empty();
        out << (flow ? YAML::Flow : YAML::Block) << YAML::BeginMap;
        for (const Value::Member& member : value.members()) {
            emitString(out, member.key, flow || member.key.ends_with('\n'));
            emit(out, member.value, flow);
        }
        out << YAML::EndMap;
        break;
    }
}

std::string yamlText(const Value& value, bool flow) {
    YAML::Emitter out;
    emit(out, value, flow);
    return {out.c_str(), out.size()};
}

} // namespace

std::string writeYaml(const Value& value) {
    std::string text = yamlText(value, false);
    if (!text.ends_with('\n'))
        text += '\n';
    return text;
}

std::string writeYamlDocuments(const std::vector<Value>& documents) {
    std::string text;
    for (const Value& document : documents)
        text.append(text.empty() ? "" : "---\n").append(writeYaml(document));
    return text;
}

std::string writeFlowYaml(const Value& value) {
    return yamlText(value, true);
}

std::string writeJson(const Value& value, int indent) {
    std::string text =
        JsonWriter(static_cast<std::size_t>(indent), indent > 0 ? JsonWriter::everyLevel : 0).value(value).finish();
    text.pop_back();
    return text;
}

} // namespace cutlist
