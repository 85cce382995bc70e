#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace cutlist {

struct Character {
    char32_t code = 0;
    std::size_t bytes = 1;
    bool valid = true; ///< False for a byte that is not UTF-8, as file names may hold. `code` is then that byte.

    /// Whether it steers how text is shown, as a control or a change of direction does.
    bool steers() const;
};

/// Of a text that is not empty.
Character firstCharacter(std::string_view text);
/// The first character of `text`, as it stands in a string of JSON.
std::string escapedForJson(const Character& character, std::string_view text);
/// In a terminal's columns.
std::size_t widthOf(std::string_view text);

} // namespace cutlist
