#pragma once

#include "core/value.h"

#include <optional>

// Where things stand in YAML text, beyond what the loader's spans say: dashes, colons, comments and merge keys.
namespace cutlist::editing {

/// One member of a map or item of a list, as written.
struct Entry {
    std::size_t begin = 0;          ///< Of its key or dash; of the item itself in a flow list.
    std::size_t afterIndicator = 0; ///< Past its colon or dash.
    std::size_t end = 0;
    const std::string* key = nullptr;
    /// Null for what the loader does not show: a `<<` merge, or a key that a later one repeats.
    const Value* value = nullptr;
};

class Layout {
public:
    explicit Layout(std::string_view text) : m_text(text) {}

    std::string_view between(std::size_t begin, std::size_t end) const { return m_text.substr(begin, end - begin); }
    char at(std::size_t offset) const { return offset < m_text.size() ? m_text[offset] : '\0'; }

    std::size_t lineBegin(std::size_t offset) const;
    /// Before the line break.
    std::size_t lineEnd(std::size_t offset) const;
    /// Before the line break that comes before the offset's line; there must be one.
    std::size_t previousLineEnd(std::size_t offset) const;
    std::size_t nextLine(std::size_t offset) const;
    std::size_t column(std::size_t offset) const { return offset - lineBegin(offset); }
    /// The blanks that the offset's line starts with.
    std::string_view margin(std::size_t offset) const;
    bool beginsLine(std::size_t offset) const { return margin(offset).size() >= column(offset); }
    /// Past blanks, line breaks and comments.
    std::size_t skipSpace(std::size_t offset) const;

    /// Past the value's `&anchor` and `!tag`.
    std::size_t contentBegin(const Value& value) const;
    std::size_t contentEnd(const Value& value) const;
    /// Of a map or list that is no alias, in the order written. Empty when it is written in a way that is not followed
    /// here, such as with `? key`.
    std::optional<std::vector<Entry>> entries(const Value& collection) const;

private:
    std::size_t lastContentEnd(std::size_t begin, std::size_t end) const;
    std::optional<std::vector<Entry>> listEntries(const Value& list) const;
    std::optional<std::vector<Entry>> mapEntries(const Value& map) const;

    std::string_view m_text;
};

/// "\r\n" when the first line ends so, else "\n".
std::string_view lineBreakOf(std::string_view text);
/// Gives each line but the first that line break and margin.
std::string reindent(std::string_view text, std::string_view lineBreak, std::string_view margin);

} // namespace cutlist::editing
