#include "core/quantity.h"
#include "core/resources.h"
#include "core/text.h"
#include "model/cel/expression.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

namespace cutlist::cel {
namespace {

using Spelling = std::pair<std::string_view, Expression::Kind>;

/// Each comes before any that it starts with.
constexpr Spelling comparisons[] = {{"==", Expression::Kind::Equal},       {"!=", Expression::Kind::NotEqual},
                                    {"<=", Expression::Kind::LessOrEqual}, {">=", Expression::Kind::GreaterOrEqual},
                                    {"<", Expression::Kind::Less},         {">", Expression::Kind::Greater}};

constexpr Spelling methods[] = {
    {"compareTo", Expression::Kind::CompareTo},   {"isGreaterThan", Expression::Kind::Greater},
    {"isLessThan", Expression::Kind::Less},       {"matches", Expression::Kind::Matches},
    {"lowerAscii", Expression::Kind::LowerAscii}, {"startsWith", Expression::Kind::StartsWith},
    {"endsWith", Expression::Kind::EndsWith},     {"contains", Expression::Kind::Contains}};

bool isWordCharacter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

/// Recursive descent, from the operator that binds least.
class Parser {
public:
    explicit Parser(std::string_view text) : m_rest(text) {}

    Expression whole() {
        Expression root = disjunction(0);
        if (skipBlanks(); !m_rest.empty())
            refuseRest();
        return root;
    }

private:
    using Kind = Expression::Kind;

    static Expression over(Kind kind, Expression operand) {
        Expression result{.kind = kind};
        result.operands.push_back(std::move(operand));
        return result;
    }

    static int deeper(int depth) {
        if (depth == deepestNesting)
            throw NotUnderstood(fmt::format("it is nested more than {} deep", deepestNesting));
        return depth + 1;
    }

    /// The operands stand side by side, so that a long chain is not a deep tree.
    Expression chain(Kind kind, std::string_view sign, Expression (Parser::*operand)(int), int depth) {
        Expression all = over(kind, (this->*operand)(depth));
        while (take(sign))
            all.operands.push_back((this->*operand)(depth));
        return all.operands.size() > 1 ? std::move(all) : std::move(all.operands.front());
    }

    Expression disjunction(int depth) { return chain(Kind::Or, "||", &Parser::conjunction, depth); }
    Expression conjunction(int depth) { return chain(Kind::And, "&&", &Parser::relation, depth); }

    Expression relation(int depth) {
        Expression left = negation(depth);
        for (const auto& [sign, kind] : comparisons) {
            if (!take(sign))
                continue;
            Expression both = over(kind, std::move(left));
            both.operands.push_back(negation(depth));
            return both;
        }
        if (!takeWord("in"))
            return left;
        Expression among = over(Kind::In, std::move(left));
        expect("[");
        while (!take("]")) {
            among.operands.push_back(disjunction(deeper(depth)));
            if (!take(",") && !m_rest.starts_with(']'))
                refuseRest();
        }
        return among;
    }

    Expression negation(int depth) { return take("!") ? over(Kind::Not, negation(deeper(depth))) : calls(depth); }

    Expression calls(int depth) {
        Expression subject = primary(depth);
        // Each call puts all before it one level down.
        for (int height = depth; take(".");) {
            height = deeper(height);
            const auto* method = std::ranges::find(methods, nextWord(), &Spelling::first);
            if (method == std::end(methods))
                refuseRest();
            takeWord(method->first);
            subject = over(method->second, std::move(subject));
            expect("(");
            if (subject.kind == Kind::Matches)
                subject.pattern = pattern();
            else if (subject.kind != Kind::LowerAscii)
                subject.operands.push_back(disjunction(height));
            expect(")");
        }
        return subject;
    }

    Expression primary(int depth) {
        if (take("(")) {
            Expression inner = disjunction(deeper(depth));
            expect(")");
            return inner;
        }
        if (takeWord("has")) {
            expect("(");
            Expression test = over(Kind::Has, member());
            expect(")");
            return test;
        }
        return nextWord() == "device" ? member() : Expression{.value = literal()};
    }

    Expression member() {
        if (!takeWord("device") || !take("."))
            refuseRest();
        if (takeWord("driver"))
            return {.kind = Kind::Driver};
        const bool attribute = takeWord("attributes");
        if (!attribute && !takeWord("capacity"))
            refuseRest();
        const std::string domain = stringWithin("[", "]");
        if (!take("."))
            return {.kind = attribute ? Kind::Attribute : Kind::Capacity,
                    .value = domain + "/" + stringWithin("[", "]")};
        const std::string name(nextWord());
        if (name.empty())
            refuseRest();
        takeWord(name);
        return {.kind = attribute ? Kind::Attribute : Kind::Capacity, .value = domain + "/" + name};
    }

    Result literal() {
        if (takeWord("true"))
            return true;
        if (takeWord("false"))
            return false;
        if (takeWord("quantity")) {
            const std::string text = stringWithin("(", ")");
            if (const auto amount = parseQuantity(resource::memory, text))
                return Quantity{*amount};
            throw NotUnderstood(fmt::format("\"{}\" is no quantity", text));
        }
        if (takeWord("semver")) {
            const std::string text = stringWithin("(", ")");
            if (const auto version = parseDeviceVersion(text))
                return *version;
            throw NotUnderstood(fmt::format("\"{}\" is no version of three numbers", text));
        }
        const bool negative = take("-");
        if (const auto number = parseInteger(nextWord())) {
            takeWord(nextWord());
            return negative ? -*number : *number;
        }
        if (negative)
            refuseRest();
        return string();
    }

    std::shared_ptr<const RE2> pattern() {
        RE2::Options options(RE2::Quiet);
        options.set_max_mem(std::int64_t{1} << 18);
        auto compiled = std::make_shared<const RE2>(string(), options);
        if (!compiled->ok())
            throw NotUnderstood("its pattern is wrong or too large");
        return compiled;
    }

    std::string stringWithin(std::string_view open, std::string_view close) {
        expect(open);
        std::string text = string();
        expect(close);
        return text;
    }

    std::string string() {
        const bool raw = takeWord("r") || takeWord("R");
        if (!m_rest.starts_with('"') && !m_rest.starts_with('\''))
            refuseRest();
        std::string text;
        for (std::size_t at = 1; at < m_rest.size() && m_rest[at] != '\n'; ++at) {
            if (m_rest[at] == m_rest.front()) {
                m_rest.remove_prefix(at + 1);
                return text;
            }
            if (!raw && m_rest[at] == '\\') {
                ++at;
                if (m_rest.find_first_of("\\\"'", at) != at)
                    break;
            }
            text += m_rest[at];
        }
        refuseRest();
    }

    void skipBlanks() {
        for (bool comment = true; comment;) {
            m_rest.remove_prefix(std::min(m_rest.find_first_not_of(" \t\r\n\f"), m_rest.size()));
            comment = m_rest.starts_with("//");
            if (comment)
                m_rest.remove_prefix(std::min(m_rest.find('\n'), m_rest.size()));
        }
    }

    std::string_view nextWord() {
        skipBlanks();
        return {m_rest.begin(), std::ranges::find_if_not(m_rest, isWordCharacter)};
    }

    bool take(std::string_view sign) {
        skipBlanks();
        const bool found = m_rest.starts_with(sign);
        m_rest.remove_prefix(found ? sign.size() : 0);
        return found;
    }

    bool takeWord(std::string_view word) { return nextWord() == word && take(word); }

    void expect(std::string_view sign) {
        if (!take(sign))
            refuseRest();
    }

    [[noreturn]] void refuseRest() {
        const std::string_view word = nextWord();
        if (m_rest.empty())
            throw NotUnderstood("it ends too early");
        if (!word.empty())
            throw NotUnderstood(fmt::format("\"{}\" is not known there", word.substr(0, 40)));
        const bool printable = m_rest.front() > ' ' && m_rest.front() <= '~';
        throw NotUnderstood(printable ? fmt::format("what starts with {} is not known there", m_rest.front())
                                      : "it has a stray character");
    }

    std::string_view m_rest;
};

} // namespace

Expression parse(std::string_view text) {
    return Parser(text).whole();
}

} // namespace cutlist::cel
