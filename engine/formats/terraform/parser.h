#pragma once

#include "formats/terraform/syntax.h"

namespace cutlist::hcl {

/// Reads one text from its start. Blocks and expressions are in syntax.cpp, and templates in templates.cpp.
class Parser {
public:
    enum class Quoting : std::uint8_t { Quoted, Heredoc, None };

    Parser(const std::string& path, std::string_view text) : m_path(path), m_rest(text) {}

    Block file();
    Expression wholeExpression();
    Expression wholeTemplate();

private:
    using Kind = Expression::Kind;
    struct TemplatePiece;
    using TemplatePieces = std::vector<TemplatePiece>;

    /// One level further in, for as long as it lives.
    class Nested {
    public:
        Nested(Parser& parser, bool skipsNewlines);
        Nested(const Nested&) = delete;
        ~Nested();

    private:
        Parser& m_parser;
        bool m_skippedNewlines;
    };

    [[noreturn]] void fail(const std::string& message) const;
    std::string_view advance(std::size_t count);
    void skipSpace(bool newlinesToo);
    bool sees(std::string_view token);
    bool take(std::string_view token);
    bool takeWord(std::string_view word);
    void expect(std::string_view token);
    std::string name();
    Expression node(Kind kind, std::string text, std::vector<Expression> parts = {}) const;
    Expression node(Kind kind, std::string text, Expression first) const;
    void addPart(Expression& whole, Expression part) const;

    void body(Block& block);
    Block nestedBlock(std::string type, int line);
    Expression expression();
    Expression operation(std::size_t level);
    Expression unary();
    Expression traversal(Expression from, bool attributesOnly);
    Expression term();
    Expression number();
    Expression nameOrCall();
    Expression list();
    Expression object();
    Expression loopHead(Kind kind);
    Expression loop(bool makesObject);

    Expression quoted();
    Expression heredoc();
    TemplatePieces templatePieces(Quoting quoting, std::string_view marker);
    std::string templateText(Quoting quoting);
    std::string escape();
    TemplatePiece templateSequence(bool isDirective);
    static void removeCommonIndent(TemplatePieces& pieces);
    Expression templateOf(TemplatePieces pieces, int firstLine);
    Expression templateUntilEnd(TemplatePieces& pieces, std::size_t& at);

    const std::string& m_path;
    std::string_view m_rest;
    int m_line = 1;
    int m_depth = 0;
    bool m_skipsNewlines = false;
};

} // namespace cutlist::hcl
