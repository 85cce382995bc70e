#include "core/text.h"
#include "formats/terraform/parser.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

namespace cutlist::hcl {
namespace {

constexpr std::string_view templateSpace = " \t\r\n";

} // namespace

/// A line of text at most, or one `${…}` or `%{…}`. So a `~` strips no further than one line, as in HCL.
struct Parser::TemplatePiece {
    enum class Role : std::uint8_t { Text, Value, If, Else, EndIf, For, EndFor };

    Role role = Role::Text;
    Expression expression;
    bool movesLines = false;
    bool stripsNext = false;
};

Expression Parser::wholeTemplate() {
    return templateOf(templatePieces(Quoting::None, {}), 1);
}

Expression Parser::quoted() {
    Expression whole = templateOf(templatePieces(Quoting::Quoted, {}), 0);
    if (whole.parts.size() == 1 && whole.parts[0].kind == Kind::Text)
        return std::move(whole.parts[0]);
    return whole;
}

Expression Parser::heredoc() {
    const bool isIndented = m_rest.starts_with('-') && take("-");
    const std::string marker = name();
    if (advance(1) != "\n")
        fail("a heredoc starts on the next line");
    const int firstLine = m_line;
    TemplatePieces pieces = templatePieces(Quoting::Heredoc, marker);
    if (isIndented)
        removeCommonIndent(pieces);
    return templateOf(std::move(pieces), firstLine);
}

Parser::TemplatePieces Parser::templatePieces(Quoting quoting, std::string_view marker) {
    using Role = TemplatePiece::Role;
    const int opened = m_line;
    TemplatePieces pieces;
    for (bool startsLine = true;;) {
        if (quoting == Quoting::Heredoc && startsLine && trim(m_rest.substr(0, m_rest.find('\n'))) == marker) {
            advance(m_rest.find('\n'));
            return pieces;
        }
        if (quoting == Quoting::None ? m_rest.empty() : quoting == Quoting::Quoted && m_rest.starts_with('"')) {
            advance(1);
            return pieces;
        }
        if (m_rest.empty() || (quoting == Quoting::Quoted && m_rest.starts_with('\n'))) {
            m_line = opened;
            fail("this string is never closed");
        }
        if (m_rest.starts_with("${") || m_rest.starts_with("%{")) {
            const bool isDirective = advance(2) == "%{";
            if (m_rest.starts_with('~') && take("~") && !pieces.empty() && pieces.back().role == Role::Text) {
                std::string& before = pieces.back().expression.text;
                before.erase(before.find_last_not_of(templateSpace) + 1);
                pieces.back().movesLines = true;
            }
            pieces.push_back(templateSequence(isDirective));
            startsLine = false;
            continue;
        }
        std::string text = templateText(quoting);
        startsLine = text.ends_with('\n');
        if (!pieces.empty() && pieces.back().stripsNext)
            text.erase(0, text.find_first_not_of(templateSpace));
        pieces.push_back({Role::Text, node(Kind::Text, std::move(text))});
    }
}

std::string Parser::templateText(Quoting quoting) {
    const bool isQuoted = quoting == Quoting::Quoted;
    std::string text;
    while (true) {
        text += advance(m_rest.find_first_of(isQuoted ? "$%\n\"\\" : "$%\n"));
        if (m_rest.starts_with("$${") || m_rest.starts_with("%%{"))
            text += advance(3).substr(1);
        else if (m_rest.empty() || m_rest.starts_with("${") || m_rest.starts_with("%{") || m_rest[0] == '"')
            return text;
        else if (m_rest[0] == '\n')
            return isQuoted ? text : text.append(advance(1));
        else
            text += m_rest[0] == '\\' ? escape() : std::string(advance(1));
    }
}

std::string Parser::escape() {
    const std::string_view sign = advance(2).substr(1);
    if (const std::size_t at = std::string_view("nrt\"\\").find(sign); !sign.empty() && at != sign.npos)
        return {"\n\r\t\"\\"[at]};
    const std::string_view digits = advance(sign == "u" ? 4 : sign == "U" ? 8 : 0);
    const char* const end = digits.data() + digits.size();
    utf8proc_int32_t code = -1;
    if (std::from_chars(digits.data(), end, code, 16).ptr != end || !utf8proc_codepoint_valid(code))
        fail("this backslash starts no escape");
    std::array<utf8proc_uint8_t, 4> bytes{};
    const utf8proc_ssize_t count = utf8proc_encode_char(code, bytes.data());
    return {bytes.begin(), bytes.begin() + count};
}

Parser::TemplatePiece Parser::templateSequence(bool isDirective) {
    using Role = TemplatePiece::Role;
    const Nested nested(*this, true);
    const int line = m_line;
    TemplatePiece piece;
    if (!isDirective)
        piece = {Role::Value, expression()};
    else if (takeWord("if"))
        piece = {Role::If, node(Kind::TemplateIf, {}, expression())};
    else if (takeWord("for"))
        piece = {Role::For, loopHead(Kind::TemplateFor)};
    else if (takeWord("else"))
        piece.role = Role::Else;
    else if (takeWord("endif"))
        piece.role = Role::EndIf;
    else if (takeWord("endfor"))
        piece.role = Role::EndFor;
    else
        fail("if, else, endif, for or endfor is expected here");
    piece.stripsNext = take("~");
    expect("}");
    piece.movesLines = isDirective || piece.stripsNext || m_line != line;
    return piece;
}

// HCL's flushHeredocTemplateParts. It comes after the stripping, so a line whose start was stripped away has none.
void Parser::removeCommonIndent(TemplatePieces& pieces) {
    std::size_t common = std::string::npos;
    std::vector<std::string*> lines;
    bool startsLine = true;
    for (TemplatePiece& piece : pieces) {
        std::string& text = piece.expression.text;
        const bool isText = piece.role == TemplatePiece::Role::Text;
        const bool endsLine = isText && text.ends_with('\n');
        if (!std::exchange(startsLine, endsLine) || (endsLine && trim(text).empty()))
            continue;
        common = isText ? std::min({common, text.find_first_not_of(templateSpace), text.size()}) : 0;
        if (isText)
            lines.push_back(&text);
    }
    for (std::string* line : lines)
        line->erase(0, common);
}

Expression Parser::templateOf(TemplatePieces pieces, int firstLine) {
    if (pieces.size() == 1 && pieces[0].role == TemplatePiece::Role::Value)
        return node(Kind::Lone, {}, std::move(pieces[0].expression));
    std::size_t at = 0;
    Expression whole = templateUntilEnd(pieces, at);
    if (at < pieces.size())
        fail("this template has an else or an end that belongs to nothing");
    whole.firstLine = std::ranges::any_of(pieces, &TemplatePiece::movesLines) ? 0 : firstLine;
    return whole;
}

Expression Parser::templateUntilEnd(TemplatePieces& pieces, std::size_t& at) {
    using Role = TemplatePiece::Role;
    const Nested nested(*this, m_skipsNewlines);
    const auto passes = [&](Role role) { return at < pieces.size() && pieces[at].role == role && ++at > 0; };
    Expression whole = node(Kind::Template, {});
    while (passes(Role::Text) || passes(Role::Value) || passes(Role::If) || passes(Role::For)) {
        const Role role = pieces[at - 1].role;
        Expression part = std::move(pieces[at - 1].expression);
        if (role == Role::If || role == Role::For) {
            addPart(part, templateUntilEnd(pieces, at));
            if (role == Role::If)
                addPart(part, passes(Role::Else) ? templateUntilEnd(pieces, at) : node(Kind::Text, {}));
            if (!passes(role == Role::If ? Role::EndIf : Role::EndFor))
                fail(role == Role::If ? "this template lacks an endif" : "this template lacks an endfor");
        }
        if (role == Role::Text && !whole.parts.empty() && whole.parts.back().kind == Kind::Text)
            whole.parts.back().text += part.text;
        else
            addPart(whole, std::move(part));
    }
    return whole;
}

} // namespace cutlist::hcl
