#include "remote/cluster/quote_filter.h"

#include "formats/export/planned_fields.h"

#include <algorithm>
#include <cctype>

namespace cutlist {
namespace {

/// Visits each run of letters and digits that is long enough to tell anything.
template <typename Visit>
void forEachWord(std::string_view text, Visit visit) {
    constexpr std::size_t shortest = 4;
    const auto isLetter = [](unsigned char byte) { return byte > 127 || std::isalnum(byte) != 0; };
    for (std::size_t begin = 0; begin < text.size();) {
        std::size_t end = begin;
        while (end < text.size() && isLetter(static_cast<unsigned char>(text[end])))
            ++end;
        if (end - begin >= shortest)
            visit(text.substr(begin, end - begin));
        begin = end + 1;
    }
}

} // namespace

void QuoteFilter::learn(Value object) {
    if (!object.find("metadata"))
        return;
    // These are the server's own words.
    object.remove({"status"});
    object.remove({"metadata", "managedFields"});
    learn(object, &Shape::of(object));
}

void QuoteFilter::learn(const Value& value, const Shape* shape) {
    if (shape && !shape->admits(value))
        shape = nullptr;
    forEachWord(value.text(), [&](std::string_view word) { (shape ? m_shown : m_hidden).emplace(word); });
    for (const Value& item : value.items())
        learn(item, shape);
    for (const Value::Member& member : value.members()) {
        forEachWord(member.key, [&](std::string_view word) { m_shown.emplace(word); });
        learn(member.value, shape ? shape->field(member.key) : nullptr);
    }
}

std::string QuoteFilter::filtered(std::string_view text) const {
    const auto isHidden = [&](std::string_view word) { return m_hidden.contains(word) && !m_shown.contains(word); };
    std::string result;
    std::size_t copied = 0;
    forEachWord(text, [&](std::string_view word) {
        const auto at = static_cast<std::size_t>(word.data() - text.data());
        // An escape, such as \n or \u003c, runs into the word that follows it.
        const std::size_t escape = at == 0 || text[at - 1] != '\\' ? 0 : word.front() == 'u' ? 5 : 1;
        if (!isHidden(word) && !isHidden(word.substr(std::min(escape, word.size()))))
            return;
        result.append(text.substr(copied, at - copied)).append("***");
        copied = at + word.size();
    });
    return result.append(text.substr(copied));
}

} // namespace cutlist
