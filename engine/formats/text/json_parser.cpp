#include "formats/text/tree_builder.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace cutlist {
namespace {

/// An iterator whose copies share one position, which tells how far the library has read.
struct SharedCursor {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char** position;

    reference operator*() const { return **position; }
    SharedCursor& operator++() { return ++*position, *this; }
    SharedCursor& operator--() { return --*position, *this; }
    bool operator==(const SharedCursor& other) const { return *position == *other.position; }
};

/// Receives nlohmann's SAX events, whence the names of its methods.
class JsonParser {
public:
    explicit JsonParser(const Excerpt& excerpt) : m_excerpt(excerpt), m_line(excerpt.line) {}

    /// Reads one value after another, as jq writes them.
    Parsed run() {
        const char* end = m_excerpt.text.data() + m_excerpt.text.size();
        while (m_excerpt.text.find_first_not_of(" \t\r\n", m_done) != std::string_view::npos) {
            m_position = m_excerpt.text.data() + m_done;
            nlohmann::json::sax_parse(SharedCursor{&m_position}, SharedCursor{&end}, this,
                                      nlohmann::json::input_format_t::json, false);
        }
        return std::move(m_result);
    }

    bool null() { return add({}, token()); }
    bool boolean(bool flag) { return add(flag, token()); }
    bool number_integer(std::int64_t) { return number(); }
    bool number_unsigned(std::uint64_t) { return number(); }
    bool number_float(double, const std::string&) { return number(); }
    bool binary(nlohmann::json::binary_t&) { return true; }
    bool string(std::string& text) { return add(text, token(), Value::Style::DoubleQuoted); }
    bool key(std::string& name) { return m_builder.key(name, token()), true; }
    bool start_object(std::size_t) { return m_builder.open(Value::Type::Map, Value::Style::Flow, token()), true; }
    bool start_array(std::size_t) { return m_builder.open(Value::Type::List, Value::Style::Flow, token()), true; }
    bool end_object() { return m_builder.add(m_builder.close(token().end)), true; }
    bool end_array() { return end_object(); }

    // The library's message ends with the text last read, which may be a secret.
    bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception& error) {
        std::string_view problem = error.what();
        const std::size_t dash = problem.find(" - ");
        problem = dash == std::string_view::npos ? "a number is out of range" : problem.substr(dash + 3);
        throw SyntaxError(m_excerpt.locate(token().line),
                          "broken JSON: " + std::string(problem.substr(0, problem.find(';'))),
                          "check the commas, quotes and brackets here, and that the file is whole");
    }

private:
    /// The token that was just read.
    Span token() {
        const std::string_view text = m_excerpt.text;
        const auto end = static_cast<std::size_t>(m_position - text.data());
        std::size_t begin = m_done;
        for (; begin < end && (text[begin] <= ' ' || text[begin] == ',' || text[begin] == ':'); ++begin)
            m_line += text[begin] == '\n' ? 1 : 0;
        m_done = end;
        return {m_excerpt.offset + begin, m_excerpt.offset + end, m_line};
    }

    /// The library has read one character past a number.
    bool number() {
        Span span = token();
        const std::size_t begin = span.begin - m_excerpt.offset;
        m_done = std::min(m_excerpt.text.find_first_not_of("0123456789+-.eE", begin), m_done);
        span.end = m_excerpt.offset + m_done;
        return add({Value::Type::Number, std::string(m_excerpt.text.substr(begin, m_done - begin))}, span);
    }

    bool add(Value value, const Span& span, Value::Style style = Value::Style::Plain) {
        value.span = span;
        value.style = style;
        m_builder.add(std::move(value));
        return true;
    }

    const Excerpt& m_excerpt;
    Parsed m_result;
    TreeBuilder m_builder{m_excerpt, m_result};
    const char* m_position = nullptr;
    std::size_t m_done = 0; ///< The end of the last token.
    int m_line;
};

} // namespace

Parsed parseJson(const Excerpt& excerpt) {
    return JsonParser(excerpt).run();
}

} // namespace cutlist
