#include "formats/terraform/syntax.h"

#include "formats/input/limits.h"
#include "formats/terraform/limits.h"
#include "formats/terraform/parser.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

namespace cutlist::hcl {
namespace {

bool startsNumber(std::string_view text) {
    return !text.empty() && text[0] >= '0' && text[0] <= '9';
}

std::size_t nameLength(std::string_view text) {
    if (startsNumber(text) || text.starts_with('-'))
        return 0;
    const auto end = std::ranges::find_if_not(text, [](unsigned char letter) {
        return std::isalnum(letter) || letter == '_' || letter == '-' || letter > 127;
    });
    return static_cast<std::size_t>(end - text.begin());
}

/// The loosest come first.
constexpr std::array<std::array<std::string_view, 4>, 6> operatorLevels{
    {{"||"}, {"&&"}, {"==", "!="}, {"<=", ">=", "<", ">"}, {"+", "-"}, {"*", "/", "%"}}};

} // namespace

Parser::Nested::Nested(Parser& parser, bool skipsNewlines)
    : m_parser(parser), m_skippedNewlines(std::exchange(parser.m_skipsNewlines, skipsNewlines)) {
    if (std::cmp_greater(++parser.m_depth, limit::nesting))
        parser.fail("this is nested too deeply");
}

Parser::Nested::~Nested() {
    --m_parser.m_depth;
    m_parser.m_skipsNewlines = m_skippedNewlines;
}

void Parser::fail(const std::string& message) const {
    throw InputError({m_path, m_line}, message, "mend it; `terraform validate` says more");
}

std::string_view Parser::advance(std::size_t count) {
    const std::string_view passed = m_rest.substr(0, count);
    m_line += static_cast<int>(std::ranges::count(passed, '\n'));
    m_rest.remove_prefix(passed.size());
    return passed;
}

void Parser::skipSpace(bool newlinesToo) {
    while (!m_rest.empty()) {
        if (m_rest[0] == ' ' || m_rest[0] == '\t' || (newlinesToo && m_rest[0] == '\n')) {
            advance(1);
        } else if (m_rest[0] == '#' || m_rest.starts_with("//")) {
            advance(m_rest.find('\n'));
        } else if (m_rest.starts_with("/*")) {
            const std::size_t end = m_rest.find("*/", 2);
            if (end == m_rest.npos)
                fail("this comment is never closed");
            advance(end + 2);
        } else {
            return;
        }
    }
}

bool Parser::sees(std::string_view token) {
    skipSpace(m_skipsNewlines);
    return m_rest.starts_with(token);
}

bool Parser::take(std::string_view token) {
    return sees(token) && !advance(token.size()).empty();
}

bool Parser::takeWord(std::string_view word) {
    return sees(word) && nameLength(m_rest) == word.size() && take(word);
}

void Parser::expect(std::string_view token) {
    if (!take(token))
        fail("\"" + std::string(token) + "\" is expected here");
}

std::string Parser::name() {
    skipSpace(m_skipsNewlines);
    const std::size_t length = nameLength(m_rest);
    if (length == 0)
        fail("a name or a value is expected here");
    return std::string(advance(length));
}

Expression Parser::node(Kind kind, std::string text, std::vector<Expression> parts) const {
    Expression made{.kind = kind, .text = std::move(text), .line = m_line};
    for (Expression& part : parts)
        addPart(made, std::move(part));
    return made;
}

Expression Parser::node(Kind kind, std::string text, Expression first) const {
    Expression made = node(kind, std::move(text));
    addPart(made, std::move(first));
    return made;
}

void Parser::addPart(Expression& whole, Expression part) const {
    whole.depth = std::max(whole.depth, part.depth + 1);
    if (whole.depth > limit::terraformDepth)
        fail("this is nested too deeply");
    whole.parts.push_back(std::move(part));
}

Block Parser::file() {
    Block whole;
    whole.location = {m_path, 0};
    body(whole);
    if (!m_rest.empty())
        fail("this brace closes nothing");
    return whole;
}

void Parser::body(Block& block) {
    for (skipSpace(true); !m_rest.empty() && !sees("}"); skipSpace(true)) {
        const std::string_view start = m_rest;
        const int line = m_line;
        std::string word = name();
        if (take("=")) {
            block.attributes.insert_or_assign(std::move(word), expression());
        } else {
            block.blocks.push_back(nestedBlock(std::move(word), line));
            if (m_depth == 0)
                block.blocks.back().source = start.substr(0, start.size() - m_rest.size());
        }
        if (!sees("\n") && !sees("}") && !m_rest.empty())
            fail("a new line is expected here");
    }
}

Block Parser::nestedBlock(std::string type, int line) {
    const Nested nested(*this, false);
    Block block;
    block.type = std::move(type);
    block.location = {m_path, line};
    while (!take("{"))
        block.labels.push_back(take("\"") ? quoted().text : name());
    body(block);
    expect("}");
    return block;
}

Expression Parser::wholeExpression() {
    const Nested nested(*this, true);
    Expression whole = expression();
    skipSpace(true);
    if (!m_rest.empty())
        fail("the value goes on after its end");
    return whole;
}

Expression Parser::expression() {
    Expression first = operation(0);
    if (!take("?"))
        return first;
    const Nested nested(*this, m_skipsNewlines);
    Expression choice = node(Kind::Conditional, {}, std::move(first));
    addPart(choice, expression());
    expect(":");
    addPart(choice, expression());
    return choice;
}

Expression Parser::operation(std::size_t level) {
    if (level == operatorLevels.size())
        return unary();
    Expression left = operation(level + 1);
    while (true) {
        const auto& signs = operatorLevels.at(level);
        const auto sign =
            std::ranges::find_if(signs, [this](std::string_view one) { return !one.empty() && take(one); });
        if (sign == signs.end())
            return left;
        left = node(Kind::Operator, std::string(*sign), std::move(left));
        addPart(left, operation(level + 1));
    }
}

Expression Parser::unary() {
    for (const char* sign : {"!", "-"}) {
        if (take(sign)) {
            const Nested nested(*this, m_skipsNewlines);
            return node(Kind::Operator, sign, unary());
        }
    }
    return traversal(term(), false);
}

Expression Parser::traversal(Expression from, bool attributesOnly) {
    const auto splat = [&](bool isLegacy) {
        const Nested nested(*this, m_skipsNewlines);
        from = node(Kind::Splat, {}, std::move(from));
        addPart(from, traversal(node(Kind::Name, "*"), isLegacy));
    };
    const auto index = [&](Expression key) {
        from = node(Kind::Index, {}, std::move(from));
        addPart(from, std::move(key));
    };
    while (!sees("...")) {
        if (take(".")) {
            if (take("*"))
                splat(true);
            else if (startsNumber(m_rest))
                index(node(Kind::Number, std::string(advance(m_rest.find_first_not_of("0123456789")))));
            else
                from = node(Kind::Attribute, name(), std::move(from));
        } else if (!attributesOnly && take("[")) {
            const bool isSplat = take("*");
            if (!isSplat) {
                const Nested nested(*this, true);
                index(expression());
                skipSpace(true);
            }
            expect("]");
            if (isSplat)
                splat(false);
        } else {
            break;
        }
    }
    return from;
}

Expression Parser::term() {
    if (take("\""))
        return quoted();
    if (take("<<"))
        return heredoc();
    if (take("["))
        return list();
    if (take("{"))
        return object();
    if (!take("("))
        return startsNumber(m_rest) ? number() : nameOrCall();
    const Nested nested(*this, true);
    Expression inner = expression();
    expect(")");
    return inner;
}

Expression Parser::number() {
    std::string text;
    const auto digitsAfter = [&](std::string_view lead) {
        if (m_rest.starts_with(lead) && startsNumber(m_rest.substr(lead.size())))
            text += advance(m_rest.find_first_not_of("0123456789", lead.size()));
    };
    for (const char* lead : {"", ".", "e", "e+", "e-", "E", "E+", "E-"})
        digitsAfter(lead);
    return node(Kind::Number, std::move(text));
}

Expression Parser::nameOrCall() {
    std::string word = name();
    while (take("::"))
        word += "::" + name();
    if (!take("("))
        return node(Kind::Name, std::move(word));
    const Nested nested(*this, true);
    Expression call = node(Kind::Call, std::move(word));
    while (!take(")")) {
        addPart(call, expression());
        call.spreads = take("...");
        if (!sees(")"))
            expect(",");
    }
    return call;
}

Expression Parser::list() {
    const Nested nested(*this, true);
    if (takeWord("for"))
        return loop(false);
    Expression made = node(Kind::List, {});
    while (!take("]")) {
        addPart(made, expression());
        if (!sees("]"))
            expect(",");
    }
    return made;
}

Expression Parser::object() {
    const Nested nested(*this, true);
    if (takeWord("for"))
        return loop(true);
    m_skipsNewlines = false;
    Expression made = node(Kind::Object, {});
    for (skipSpace(true); !take("}"); skipSpace(true)) {
        const bool isComputed = sees("(");
        Expression key = expression();
        if (key.kind == Kind::Name && !isComputed)
            key.kind = Kind::Text;
        addPart(made, std::move(key));
        if (!take(":"))
            expect("=");
        addPart(made, expression());
        if (!sees("}") && !sees("\n"))
            expect(",");
    }
    return made;
}

Expression Parser::loopHead(Kind kind) {
    Expression head = node(kind, name());
    if (take(","))
        head.keyName = std::exchange(head.text, name());
    expect("in");
    addPart(head, expression());
    return head;
}

Expression Parser::loop(bool makesObject) {
    Expression made = loopHead(Kind::For);
    expect(":");
    Expression key;
    if (makesObject) {
        key = expression();
        expect("=>");
    }
    Expression value = expression();
    made.spreads = take("...");
    addPart(made, takeWord("if") ? expression() : node(Kind::Name, "true"));
    addPart(made, std::move(value));
    if (makesObject)
        addPart(made, std::move(key));
    expect(makesObject ? "}" : "]");
    return made;
}

const Expression* Block::find(std::string_view attribute) const {
    const auto found = attributes.find(attribute);
    return found == attributes.end() ? nullptr : &found->second;
}

Block parseFile(const std::string& path, std::string_view text) {
    return Parser(path, text).file();
}

Expression parseTemplate(const std::string& path, std::string_view text) {
    return Parser(path, text).wholeTemplate();
}

Expression parseExpression(const std::string& path, std::string_view text) {
    return Parser(path, text).wholeExpression();
}

} // namespace cutlist::hcl
