#pragma once

#include "core/finding.h"
#include "core/resources.h"
#include "core/value.h"
#include "model/labels.h"

#include <limits>
#include <optional>

namespace cutlist {

using Words = std::initializer_list<std::string_view>;

/// The whole numbers that a field may hold.
struct Bounds {
    std::int64_t least = 0;
    std::int64_t most = std::numeric_limits<std::int32_t>::max();
};

/// A Value and its place in the input. It reads the value as a type, and throws InputError with file, line and remedy
/// when it is not of that type. A missing field is null, has its parent's line, and gives the fallback.
/// It is a view: the value, the key that it was looked up by, the file's name and the findings must outlive it.
class Field {
public:
    /// `lineShift` is added to the lines of spans.
    Field(const Value& value, const std::string& file, Findings& findings, int lineShift = 0);

    /// Whether it is stated, and not null.
    explicit operator bool() const { return !m_value->isNull(); }
    const Value& value() const { return *m_value; }
    /// Its key; for a list's item, that of the list.
    std::string_view name() const { return m_name; }
    Location location() const { return {*m_file, m_line}; }

    Field operator[](std::string_view key) const;
    Field at(const Path& path) const;
    std::vector<Field> items() const;
    std::vector<Field> members() const;
    /// Another value at this place: a copy, or one made in code, whose parts that have no span take this line.
    Field with(const Value& value) const;
    /// Itself; an error when it is missing or empty.
    const Field& required() const;

    /// Any scalar's text.
    std::string text(std::string_view fallback = {}) const;
    /// The same, with a warning for an unquoted number or boolean, which Kubernetes rejects where it wants a string.
    std::string string() const;
    std::string oneOf(Words choices, std::string_view fallback = {}) const;
    bool flag(bool fallback = false) const;
    std::optional<std::int64_t> integer(Bounds bounds = {}) const;
    /// A number of pods or replicas, up to maxPods.
    std::optional<std::int64_t> count() const;
    std::optional<double> number(double least = 0, double most = 1e15) const;
    std::optional<std::int64_t> quantity(std::string_view resource) const;
    std::vector<std::string> strings() const;
    Labels labels() const;
    Resources resources() const;

    /// Warns of each other key, and names the known one that is nearest.
    void expectKeys(Words known) const;
    /// For maps whose schema grows: warns only of keys that look like slips for known ones.
    void suspectKeys(Words known) const;

    [[noreturn]] void fail(std::string message, std::string remedy) const;
    /// "NAME must be EXPECTED, not VALUE", or the message for a placeholder.
    [[noreturn]] void failAs(std::string_view expected, std::string remedy) const;
    void report(Severity severity, std::string code, std::string message, std::string remedy) const;
    void warn(std::string code, std::string message, std::string remedy) const;

private:
    Field child(const Value& value, std::string_view name, int line) const;
    void checkKeys(Words known, bool closed) const;

    const Value* m_value;
    const std::string* m_file;
    Findings* m_findings;
    std::string_view m_name = "the object";
    int m_lineShift;
    int m_line;
};

} // namespace cutlist
