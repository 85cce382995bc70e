#include "formats/editing/speller.h"

#include "formats/text/parser.h"
#include "formats/text/yaml_writer.h"

#include <algorithm>

namespace cutlist::editing {

Speller::Speller(std::string_view text, const Value& document, PatchStyle style)
    : m_layout(text), m_style(style), m_json(looksLikeJson(text.substr(document.span.begin))) {
    const std::size_t outer = m_layout.margin(document.span.begin).size();
    const std::size_t inner = m_layout.margin(m_layout.skipSpace(document.span.begin + 1)).size();
    if (inner > outer + 2)
        m_jsonIndent = static_cast<int>(inner - outer);
}

std::string Speller::flow(const Value& value, std::size_t offset, bool severalLines) const {
    if (!m_json)
        return writeFlowYaml(value);
    return reindent(writeJson(value, severalLines ? m_jsonIndent : 0), m_style.lineBreak, m_layout.margin(offset));
}

std::string Speller::afterColon(const Value& value, std::size_t column, bool asFlow) const {
    if (asFlow || (m_style.cautious && value.isScalar()))
        return " " + writeFlowYaml(value);
    constexpr std::string_view standIn = "k:";
    return block(writeYaml(Value::map({{"k", value}})).substr(standIn.size()), column);
}

std::string Speller::afterDash(const Value& value, std::size_t column, bool asFlow) const {
    if (asFlow || (!value.isMap() && !value.isList()))
        return afterColon(value, column, asFlow);
    return " " + block(writeYaml(value), column + 2);
}

std::optional<std::string> Speller::quotedLike(const Value& old, const Value& value) const {
    const bool printable =
        std::ranges::all_of(value.text(), [](char letter) { return letter >= ' ' && letter <= '~'; });
    if (value.type() != Value::Type::String || !printable)
        return std::nullopt;
    if (old.style == Value::Style::DoubleQuoted)
        return writeJson(value);
    if (old.style == Value::Style::SingleQuoted && value.text().find('\'') == std::string::npos)
        return "'" + value.text() + "'";
    return std::nullopt;
}

std::string Speller::newLine(std::size_t column) const {
    return std::string(m_style.lineBreak).append(column, ' ');
}

std::string Speller::block(std::string text, std::size_t column) const {
    text.pop_back();
    return reindent(text, m_style.lineBreak, std::string(column, ' '));
}

} // namespace cutlist::editing
