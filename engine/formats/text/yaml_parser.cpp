#include "formats/text/decoder.h"
#include "formats/text/placeholders.h"
#include "formats/text/scalar.h"
#include "formats/text/tree_builder.h"

#include <fmt/core.h>
#include <yaml.h>

#include <algorithm>

namespace cutlist {
namespace {

std::string_view view(const yaml_char_t* text) {
    return text ? reinterpret_cast<const char*>(text) : "";
}

void weigh(const Value& value, std::size_t depth, Anchor& anchor) {
    anchor.weight += sizeof(Value::Member) + value.text().size();
    anchor.depth = std::max(anchor.depth, depth);
    for (const Value& item : value.items())
        weigh(item, depth + 1, anchor);
    for (const Value::Member& member : value.members()) {
        anchor.weight += member.key.size();
        weigh(member.value, depth + 1, anchor);
    }
}

Value::Style styleOf(yaml_scalar_style_t style) {
    switch (style) {
    case YAML_SINGLE_QUOTED_SCALAR_STYLE:
        return Value::Style::SingleQuoted;
    case YAML_DOUBLE_QUOTED_SCALAR_STYLE:
        return Value::Style::DoubleQuoted;
    case YAML_LITERAL_SCALAR_STYLE:
    case YAML_FOLDED_SCALAR_STYLE:
        return Value::Style::Block;
    default:
        return Value::Style::Plain;
    }
}

std::string remedyFor(std::string_view problem, std::string_view context) {
    const auto says = [&](std::string_view part) {
        return problem.find(part) != std::string_view::npos || context.find(part) != std::string_view::npos;
    };
    if (says("tab character"))
        return "indent with spaces, not tabs";
    if (says("escape"))
        return "double the backslash, or use single quotes";
    if (says("quoted scalar"))
        return "close the quote";
    if (says("flow"))
        return "check the commas, and close each [ and {";
    if (says("cannot start any token"))
        return "indent with spaces, not tabs, and quote a value that starts with @, ` or %";
    if (says("mapping values"))
        return "check the indentation and the colon of the line above, and quote a value that contains \": \"";
    if (says("simple key"))
        return "put a colon and a space after the key";
    return "check the indentation and the quotes here and on the line above";
}

class YamlParser {
public:
    YamlParser(const Excerpt& excerpt, const Anchors& earlier, const std::vector<Mask>& masks)
        : m_excerpt(excerpt), m_earlier(earlier), m_masks(masks), m_ascii(isAscii(excerpt.text)) {
        if (!yaml_parser_initialize(&m_parser))
            throw std::bad_alloc();
        yaml_parser_set_encoding(&m_parser, YAML_UTF8_ENCODING);
        yaml_parser_set_input_string(&m_parser, reinterpret_cast<const unsigned char*>(excerpt.text.data()),
                                     excerpt.text.size());
    }
    YamlParser(const YamlParser&) = delete;
    YamlParser& operator=(const YamlParser&) = delete;
    ~YamlParser() {
        yaml_event_delete(&m_event);
        yaml_parser_delete(&m_parser);
    }

    Parsed run() {
        while (m_event.type != YAML_STREAM_END_EVENT) {
            yaml_event_delete(&m_event);
            if (!yaml_parser_parse(&m_parser, &m_event))
                refuseSyntax();
            handleEvent();
        }
        return std::move(m_result);
    }

private:
    void handleEvent() {
        const auto& data = m_event.data;
        switch (m_event.type) {
        case YAML_DOCUMENT_START_EVENT:
            return m_result.anchors.clear();
        case YAML_SCALAR_EVENT:
            return scalar();
        case YAML_ALIAS_EVENT:
            return alias();
        case YAML_SEQUENCE_START_EVENT:
            return open(Value::Type::List, data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE,
                        data.sequence_start.anchor);
        case YAML_MAPPING_START_EVENT:
            return open(Value::Type::Map, data.mapping_start.style == YAML_FLOW_MAPPING_STYLE,
                        data.mapping_start.anchor);
        case YAML_SEQUENCE_END_EVENT:
        case YAML_MAPPING_END_EVENT:
            return close();
        default:
            return;
        }
    }

    void scalar() {
        const auto& data = m_event.data.scalar;
        std::string_view text(reinterpret_cast<const char*>(data.value), data.length);
        Span span = eventSpan();
        std::string unmasked;
        if (!m_masks.empty()) {
            unmask(unmasked = text, span.begin - m_excerpt.offset, span.end - m_excerpt.offset, m_masks);
            text = unmasked;
        }
        const Value::Style style = styleOf(data.style);
        const bool plain = style == Value::Style::Plain;
        if (style == Value::Style::Block)
            span.end = m_excerpt.offset + m_excerpt.text.find_last_not_of(" \r\n", span.end - m_excerpt.offset - 1) + 1;
        if (plain && (text.starts_with("\u00A0") ||
                      (!m_ascii && text.substr(0, text.find(' ')).find(":\u00A0") != std::string_view::npos)))
            fail(span.line, "a no-break space stands where YAML needs an ordinary one",
                 "retype the spaces; they often come from a web page");
        if (m_builder.wantsKey()) {
            if (data.anchor)
                remember(view(data.anchor), std::string(text));
            return m_builder.key(std::string(text), span, plain && text == "<<");
        }
        const bool typed = data.tag ? view(data.tag) != YAML_STR_TAG && view(data.tag) != "!" : plain;
        Value value = typed ? plainScalar(text) : Value(std::string(text));
        value.span = span;
        value.style = style;
        if (data.anchor)
            remember(view(data.anchor), value);
        m_builder.add(std::move(value));
    }

    void alias() {
        const std::string_view name = view(m_event.data.alias.anchor);
        const Span span = eventSpan();
        const Anchors& anchors = m_result.anchors.contains(name) ? m_result.anchors : m_earlier;
        const auto found = anchors.find(name);
        if (found == anchors.end())
            // The name is not quoted back, since it may be a password that starts with a star.
            fail(span.line, "a value that starts with * is an alias, and this one has no finished anchor before it",
                 "quote the value, or define its &anchor earlier in the same document");
        charge(found->second.weight);
        m_builder.checkDepth(found->second.depth, span.line);
        if (m_builder.wantsKey()) {
            if (!found->second.value.isScalar())
                refuseKey();
            return m_builder.key(found->second.value.text(), span);
        }
        Value value = found->second.value;
        value.span = span;
        value.style = Value::Style::Alias;
        m_builder.add(std::move(value));
    }

    void open(Value::Type type, bool flow, const yaml_char_t* anchor) {
        if (m_builder.wantsKey())
            refuseKey();
        m_builder.open(type, flow ? Value::Style::Flow : Value::Style::Block, eventSpan());
        m_openAnchors.emplace_back(view(anchor));
    }

    void close() {
        Value value = m_builder.close(eventSpan().end);
        if (!m_openAnchors.back().empty())
            remember(m_openAnchors.back(), value);
        m_openAnchors.pop_back();
        m_builder.add(std::move(value));
    }

    void remember(std::string_view name, const Value& value) {
        Anchor anchor;
        weigh(value, 0, anchor);
        charge(anchor.weight);
        anchor.value = value;
        m_result.anchors.insert_or_assign(std::string(name), std::move(anchor));
    }

    void charge(std::size_t weight) {
        m_result.aliasWeight += weight;
        checkAliasWeight(m_result.aliasWeight, m_excerpt.text.size(), m_excerpt.locate(lineOf(m_event.start_mark)));
    }

    Span eventSpan() { return {offsetOf(m_event.start_mark), offsetOf(m_event.end_mark), lineOf(m_event.start_mark)}; }
    int lineOf(const yaml_mark_t& mark) const { return m_excerpt.line + static_cast<int>(mark.line); }

    /// libyaml counts characters. Marks come nearly in order, so a cursor turns them into bytes cheaply.
    std::size_t offsetOf(const yaml_mark_t& mark) {
        const std::string_view text = m_excerpt.text;
        if (m_ascii)
            return m_excerpt.offset + std::min(mark.index, text.size());
        const auto isInside = [&] { return m_byte > 0 && m_byte < text.size() && (text[m_byte] & 0xC0) == 0x80; };
        for (; m_character < mark.index && m_byte < text.size(); ++m_character)
            for (++m_byte; isInside();)
                ++m_byte;
        for (; m_character > mark.index && m_byte > 0; --m_character)
            for (--m_byte; isInside();)
                --m_byte;
        return m_excerpt.offset + m_byte;
    }

    [[noreturn]] void fail(int line, std::string message, std::string remedy) const {
        throw SyntaxError(m_excerpt.locate(line), std::move(message), std::move(remedy));
    }

    [[noreturn]] void refuseKey() const {
        fail(lineOf(m_event.start_mark), "a mapping or list stands where a key must",
             "quote a value that starts with { or [");
    }

    [[noreturn]] void refuseSyntax() const {
        if (m_parser.error == YAML_MEMORY_ERROR)
            throw std::bad_alloc();
        const std::string_view problem = m_parser.problem ? m_parser.problem : "";
        const std::string_view context = m_parser.context ? m_parser.context : "";
        if (m_parser.error == YAML_READER_ERROR) {
            const auto breaks = std::ranges::count(m_excerpt.text.substr(0, m_parser.problem_offset), '\n');
            fail(m_excerpt.line + static_cast<int>(breaks), fmt::format("broken YAML: {}", problem),
                 "remove the character, such as a terminal's colour code, or save the file as UTF-8");
        }
        // What is never closed is noticed long after the line that needs mending.
        const bool unclosed = context.ends_with("quoted scalar") || context.ends_with("simple key") ||
                              context.ends_with("flow sequence") || context.ends_with("flow mapping");
        fail(lineOf(unclosed ? m_parser.context_mark : m_parser.problem_mark),
             fmt::format("broken YAML: {}{}{}", problem, context.empty() ? "" : " ", context),
             remedyFor(problem, context));
    }

    const Excerpt& m_excerpt;
    const Anchors& m_earlier;
    const std::vector<Mask>& m_masks;
    const bool m_ascii;
    yaml_parser_t m_parser{};
    yaml_event_t m_event{};
    Parsed m_result;
    TreeBuilder m_builder{m_excerpt, m_result};
    std::vector<std::string> m_openAnchors;
    std::size_t m_character = 0;
    std::size_t m_byte = 0;
};

} // namespace

Parsed parseYaml(const Excerpt& excerpt, const Anchors& earlier, const std::vector<Mask>& masks) {
    return excerpt.text.empty() ? Parsed() : YamlParser(excerpt, earlier, masks).run();
}

} // namespace cutlist
