#pragma once

#include "core/resources.h"
#include "core/value.h"
#include "model/labels.h"

namespace cutlist::report {

/// Writes JSON straight into text, for results too large to build a tree of. The outer two levels get a line for each
/// item, so that a diff of two results shows a line for each node.
class JsonWriter {
public:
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
    JsonWriter& labels(const Labels& pairs);

    /// The text, with a final line break.
    std::string finish();

private:
    JsonWriter& open(char bracket);
    JsonWriter& close(char bracket);
    JsonWriter& literal(std::string_view token);
    void separate();
    void breakLine();

    std::string m_text;
    std::size_t m_depth = 0;
    bool m_atStart = true;
    bool m_afterKey = false;
};

std::string toJson(const Value& tree);
/// Millicores, bytes and counts, by resource name.
Value toValue(const Resources& resources);
/// Rounded as JsonWriter::number() does.
Value figureValue(double amount);

} // namespace cutlist::report
