#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace cutlist {

/// Where a value stood in its file's UTF-8 text. `line` counts from 1, and is 0 for a value made in code.
struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;
    int line = 0;
};

/// Keys and list positions, from an object's root to one field.
using PathStep = std::variant<std::string, int>;
using Path = std::vector<PathStep>;

/// The tree that YAML and JSON become. Maps keep their order. Reading a missing part gives null, so lookups chain.
class Value {
public:
    enum class Type : std::uint8_t { Null, Bool, Number, String, List, Map };
    /// How it was written. An Alias came through `*name` or `<<`, so its children's spans are the anchor's.
    enum class Style : std::uint8_t { Plain, SingleQuoted, DoubleQuoted, Block, Flow, Alias };
    struct Member;

    Value() = default;
    Value(std::string text);
    Value(const char* text);
    Value(bool flag);
    Value(int number);
    Value(std::int64_t number);
    Value(double number);
    /// A scalar from its text. A Bool's text is "true" or "false".
    Value(Type type, std::string text);
    static Value list(std::vector<Value> items);
    static Value list();
    static Value strings(const std::vector<std::string>& texts);
    static Value map(std::initializer_list<Member> members);
    static Value map();

    Type type() const { return m_type; }
    bool isNull() const { return m_type == Type::Null; }
    bool isList() const { return m_type == Type::List; }
    bool isMap() const { return m_type == Type::Map; }
    bool isScalar() const { return !isNull() && !isList() && !isMap(); }
    /// A scalar's text; empty otherwise.
    const std::string& text() const { return m_text; }
    bool isTrue() const { return m_type == Type::Bool && m_text == "true"; }

    const std::vector<Value>& items() const { return m_items; }
    std::vector<Value>& items() { return m_items; }
    const std::vector<Member>& members() const { return m_members; }
    std::vector<Member>& members() { return m_members; }

    const Value* find(std::string_view key) const;
    const Value& operator[](std::string_view key) const;
    const Value& at(const Path& path) const;
    /// The value at `path`, made along with its parents if need be. A position past a list's end appends.
    Value& ensure(const Path& path);
    void set(std::string key, Value value);
    void append(Value item);
    /// Whether there was anything to remove.
    bool remove(const Path& path);

    /// Compares content: not spans, styles or the order of keys.
    bool operator==(const Value& other) const;

    Span span;
    Style style = Style::Plain;

private:
    Type m_type = Type::Null;
    std::string m_text;
    std::vector<Value> m_items;
    std::vector<Member> m_members;
};

struct Value::Member {
    std::string key;
    Value value;
    Span keySpan;
};

Path operator/(Path path, PathStep step);
/// "spec.template.spec.requirements[2].values"
std::string toString(const Path& path);

} // namespace cutlist
