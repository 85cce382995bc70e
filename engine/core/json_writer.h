#pragma once

#include "core/resources.h"
#include "core/value.h"

#include <limits>

namespace cutlist {

/// Writes JSON straight into text, so that a large result needs no tree.
class JsonWriter {
public:
    static constexpr std::size_t everyLevel = std::numeric_limits<std::size_t>::max();

    /// The outer `linedLevels` get a line for each item. With two, a diff of plans shows a line for each node.
    explicit JsonWriter(std::size_t indent = 2, std::size_t linedLevels = 2)
        : m_indent(indent), m_linedLevels(linedLevels) {}

    JsonWriter& beginObject() { return open('{'); }
    JsonWriter& endObject() { return close('}'); }
    JsonWriter& beginArray() { return open('['); }
    JsonWriter& endArray() { return close(']'); }
    JsonWriter& key(std::string_view name);

    JsonWriter& text(std::string_view words);
    JsonWriter& integer(std::int64_t amount);
    /// To twelve significant digits, which hides the noise of sums; null when it is not finite.
    JsonWriter& number(double amount);
    JsonWriter& flag(bool truth);
    JsonWriter& value(const Value& tree);
    JsonWriter& amounts(const Resources& resources);
    template <typename Pairs>
    JsonWriter& labels(const Pairs& pairs) {
        beginObject();
        for (const auto& [name, words] : pairs)
            key(name).text(words);
        return endObject();
    }

    /// The text, with a final line break.
    std::string finish();

private:
    JsonWriter& open(char bracket);
    JsonWriter& close(char bracket);
    JsonWriter& literal(std::string_view token);
    void separate();
    void breakLine();

    std::size_t m_indent;
    std::size_t m_linedLevels;
    std::string m_text;
    std::size_t m_depth = 0;
    bool m_atStart = true;
    bool m_afterKey = false;
};

std::string toJson(const Value& tree);
/// Millicores, bytes and counts, by resource name.
Value amountsValue(const Resources& resources);
/// Rounded as JsonWriter::number() does.
Value figureValue(double amount);

} // namespace cutlist
