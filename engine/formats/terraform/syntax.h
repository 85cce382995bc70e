#pragma once

#include "core/finding.h"

#include <map>

// HCL's native syntax, as trees. The parsers take UTF-8 with line feeds alone, and throw InputError.
namespace cutlist::hcl {

struct Expression {
    enum class Kind : std::uint8_t {
        Text,
        Number,
        Name,
        List,
        Object,    ///< Keys and values in turn.
        Attribute, ///< Of its one part.
        Index,
        Splat, ///< A list, and what is taken of each item, in which the item has the name "*".
        Call,
        Operator,    ///< With one part or two.
        Conditional, ///< The condition, and the two results.
        For,         ///< The collection, the condition, the value, and for an object the key.
        Template,
        Lone,        ///< A template of one interpolation alone, whose value keeps its type.
        TemplateIf,  ///< As Conditional.
        TemplateFor, ///< The collection, and the template.
    };

    Kind kind = Kind::Text;
    std::string text = {}; ///< A literal, a name or an operator. For a loop, the name of its value.
    std::vector<Expression> parts = {};
    int line = 0;
    int depth = 1;
    std::string keyName = {}; ///< Of a loop.
    bool spreads = false;     ///< It ends in `...`.
    /// For a template whose lines all stay, where the first of them stands. Else 0.
    int firstLine = 0;
};

struct Block {
    std::string type;
    std::vector<std::string> labels;
    std::map<std::string, Expression, std::less<>> attributes;
    std::vector<Block> blocks;
    Location location;
    std::string source; ///< Its own text. Only a block at the top of a file has it.

    /// Null when it has none.
    const Expression* find(std::string_view attribute) const;
};

/// A whole file, as a block with no type.
Block parseFile(const std::string& path, std::string_view text);
/// The file that `templatefile` is given.
Expression parseTemplate(const std::string& path, std::string_view text);
Expression parseExpression(const std::string& path, std::string_view text);

} // namespace cutlist::hcl
