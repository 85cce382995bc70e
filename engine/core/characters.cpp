#include "core/characters.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <cstdint>

namespace cutlist {

bool Character::steers() const {
    // Some scripts, and emoji, are spelled with the two joiners.
    if (code == U'\u200C' || code == U'\u200D')
        return false;
    const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(code));
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP;
}

Character firstCharacter(std::string_view text) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t bytes = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                                    static_cast<utf8proc_ssize_t>(text.size()), &code);
    if (bytes <= 0)
        return {static_cast<unsigned char>(text.front()), 1, false};
    return {static_cast<char32_t>(code), static_cast<std::size_t>(bytes)};
}

std::string escapedForJson(const Character& character, std::string_view text) {
    const auto code = static_cast<std::uint32_t>(character.code);
    if (!character.valid)
        return "\\ufffd";
    if (code == '"' || code == '\\')
        return {'\\', text.front()};
    if (code == '\n')
        return "\\n";
    if (!character.steers())
        return std::string(text.substr(0, character.bytes));
    if (code <= 0xffff)
        return fmt::format("\\u{:04x}", code);
    return fmt::format("\\u{:04x}\\u{:04x}", 0xd7c0 + (code >> 10), 0xdc00 + (code & 0x3ff));
}

std::size_t widthOf(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) {
        const Character character = firstCharacter(text);
        width += static_cast<std::size_t>(utf8proc_charwidth(static_cast<utf8proc_int32_t>(character.code)));
        text.remove_prefix(character.bytes);
    }
    return width;
}

} // namespace cutlist
