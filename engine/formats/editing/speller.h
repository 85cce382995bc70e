#pragma once

#include "formats/editing/layout.h"
#include "formats/editing/patch.h"

namespace cutlist::editing {

/// Writes new values in the manner of the document around them.
class Speller {
public:
    Speller(std::string_view text, const Value& document, PatchStyle style);

    /// For a place inside a flow collection, on the line that holds `offset`.
    std::string flow(const Value& value, std::size_t offset, bool severalLines) const;
    /// What follows the colon of a block member, or the dash of a block item, that stands in `column`. It starts with
    /// a blank or a line break.
    std::string afterColon(const Value& value, std::size_t column, bool asFlow) const;
    std::string afterDash(const Value& value, std::size_t column, bool asFlow) const;
    /// A string in the quotes that `old` had. Empty when it had none, or they would not do.
    std::optional<std::string> quotedLike(const Value& old, const Value& value) const;
    /// A line break, and blanks up to `column`.
    std::string newLine(std::size_t column) const;

private:
    std::string block(std::string text, std::size_t column) const;

    Layout m_layout;
    PatchStyle m_style;
    bool m_json = false;
    int m_jsonIndent = 2;
};

} // namespace cutlist::editing
