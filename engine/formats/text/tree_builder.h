#pragma once

#include "formats/text/parser.h"

namespace cutlist {

/// Text that is not well-formed. Unlike other errors, it may be worth reading another way.
class SyntaxError : public InputError {
public:
    using InputError::InputError;
};

/// Makes Values of a parser's events, within the limits on depth and size.
class TreeBuilder {
public:
    TreeBuilder(const Excerpt& excerpt, Parsed& result) : m_excerpt(excerpt), m_result(result) {}

    /// Whether the next event names a member of a map.
    bool wantsKey() const { return m_depth > 0 && top().type == Value::Type::Map && !top().hasKey; }
    void key(std::string name, const Span& span, bool merges = false);
    void add(Value value);
    void open(Value::Type type, Value::Style style, const Span& span);
    /// The finished map or list, yet to be added. A block ends with its last child, whatever `end` is.
    Value close(std::size_t end);
    void checkDepth(std::size_t further, int line) const;

private:
    struct Frame {
        Value::Type type = Value::Type::Null;
        Value::Style style = Value::Style::Block;
        Span span;
        bool hasKey = false;
        bool merges = false;
        std::vector<Value> items; ///< Of a map: the values of its `<<` keys.
        std::vector<Value::Member> members;
    };

    Frame& top() { return m_frames[m_depth - 1]; }
    const Frame& top() const { return m_frames[m_depth - 1]; }
    void merge(Frame& frame, Value& source) const;
    void dropRepeatedKeys(std::vector<Value::Member>& members, std::size_t own);

    const Excerpt& m_excerpt;
    Parsed& m_result;
    std::vector<Frame> m_frames; ///< Never shrinks, so that their vectors are reused.
    std::size_t m_depth = 0;
    std::size_t m_values = 0;
};

struct Mask;

Parsed parseYaml(const Excerpt& excerpt, const Anchors& earlier, const std::vector<Mask>& masks);
Parsed parseJson(const Excerpt& excerpt);

} // namespace cutlist
