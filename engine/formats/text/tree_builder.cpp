#include "formats/text/tree_builder.h"

#include "core/wording.h"
#include "formats/input/limits.h"

#include <fmt/core.h>

#include <unordered_map>

namespace cutlist {
namespace {

bool isSmallAndDistinct(const std::vector<Value::Member>& members) {
    if (members.size() > 32)
        return false;
    for (std::size_t later = 1; later < members.size(); ++later)
        for (std::size_t earlier = 0; earlier < later; ++earlier)
            if (members[earlier].key == members[later].key)
                return false;
    return true;
}

template <typename Element>
void moveAll(std::vector<Element>& from, std::vector<Element>& to) {
    to.assign(std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
    from.clear();
}

} // namespace

void TreeBuilder::key(std::string name, const Span& span, bool merges) {
    Frame& frame = top();
    frame.hasKey = true;
    frame.merges = merges;
    if (merges)
        return;
    if (frame.members.size() == limit::mapKeys)
        throw InputError(m_excerpt.locate(frame.span.line),
                         "one mapping has more than " + sayCount(limit::mapKeys, "key"),
                         "give Kubernetes manifests, not other data");
    Value::Member& member = frame.members.emplace_back();
    member.key = std::move(name);
    member.keySpan = span;
}

void TreeBuilder::add(Value value) {
    if (++m_values > limit::objectValues)
        throw InputError(m_excerpt.locate(value.span.line),
                         "one object has more than " + sayCount(limit::objectValues, "value"),
                         "split it into several documents");
    if (m_depth == 0) {
        if (!value.isNull())
            m_result.documents.push_back(std::move(value));
        return;
    }
    Frame& frame = top();
    frame.span.end = value.span.end;
    frame.hasKey = false;
    if (frame.type == Value::Type::List || frame.merges)
        frame.items.push_back(std::move(value));
    else
        frame.members.back().value = std::move(value);
}

void TreeBuilder::checkDepth(std::size_t further, int line) const {
    if (m_depth + further > limit::nesting)
        throw InputError(m_excerpt.locate(line), fmt::format("values are nested more than {} deep", limit::nesting),
                         "look for brackets that are never closed");
}

void TreeBuilder::open(Value::Type type, Value::Style style, const Span& span) {
    checkDepth(1, span.line);
    if (m_depth++ == m_frames.size())
        m_frames.emplace_back();
    Frame& frame = top();
    frame.type = type;
    frame.style = style;
    frame.span = span;
    frame.hasKey = frame.merges = false;
}

Value TreeBuilder::close(std::size_t end) {
    Frame& frame = top();
    --m_depth;
    Value value(frame.type, {});
    value.style = frame.style;
    value.span = frame.span;
    if (frame.style == Value::Style::Flow)
        value.span.end = end;
    if (frame.type == Value::Type::List) {
        moveAll(frame.items, value.items());
        return value;
    }
    const std::size_t own = frame.members.size();
    for (Value& source : frame.items)
        merge(frame, source);
    frame.items.clear();
    if (!isSmallAndDistinct(frame.members))
        dropRepeatedKeys(frame.members, own);
    moveAll(frame.members, value.members());
    return value;
}

void TreeBuilder::merge(Frame& frame, Value& source) const {
    if (!source.isMap() && !source.isList())
        throw InputError(m_excerpt.locate(source.span.line), "<< can only merge mappings",
                         "give it the alias of a mapping, or a list of them");
    for (Value& item : source.items())
        merge(frame, item);
    for (Value::Member& member : source.members()) {
        member.value.style = Value::Style::Alias;
        frame.members.push_back(std::move(member));
    }
}

// Of a map's own keys the last wins, as in kubectl. Of merged ones, which follow them, the first does.
void TreeBuilder::dropRepeatedKeys(std::vector<Value::Member>& members, std::size_t own) {
    constexpr std::size_t mostFindings = 20;
    std::unordered_map<std::string, std::size_t> places;
    std::vector<Value::Member> kept;
    for (std::size_t index = 0; index < members.size(); ++index) {
        Value::Member& member = members[index];
        const auto [place, isNew] = places.try_emplace(member.key, kept.size());
        if (isNew) {
            kept.push_back(std::move(member));
        } else if (index < own) {
            if (m_result.findings.size() < mostFindings)
                m_result.findings.push_back({Severity::Warning, "repeated-key",
                                             fmt::format("\"{}\" is given twice, and only the last counts", member.key),
                                             "remove one, or put --- between two objects",
                                             m_excerpt.locate(member.keySpan.line)});
            kept[place->second] = std::move(member);
        }
    }
    members = std::move(kept);
}

} // namespace cutlist
