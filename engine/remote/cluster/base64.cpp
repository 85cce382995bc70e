#include "remote/cluster/base64.h"

namespace cutlist {
namespace {

constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

} // namespace

std::string encodeBase64(std::string_view bytes) {
    std::string text;
    unsigned held = 0;
    int bits = 0;
    for (const char byte : bytes) {
        held = held << 8 | static_cast<unsigned char>(byte);
        for (bits += 8; bits >= 6; bits -= 6)
            text += alphabet[held >> (bits - 6) & 63];
    }
    if (bits > 0)
        text += alphabet[held << (6 - bits) & 63];
    return text.append((4 - text.size() % 4) % 4, '=');
}

std::optional<std::string> decodeBase64(std::string_view text) {
    std::string bytes;
    unsigned held = 0;
    int bits = 0;
    for (const char letter : text.substr(0, text.find_last_not_of("= \t\r\n") + 1)) {
        if (std::string_view(" \t\r\n").find(letter) != std::string_view::npos)
            continue;
        const std::size_t value = alphabet.find(letter);
        if (value == std::string_view::npos)
            return {};
        held = held << 6 | static_cast<unsigned>(value);
        if (bits += 6; bits >= 8) {
            bits -= 8;
            bytes += static_cast<char>(held >> bits);
        }
    }
    return bytes;
}

} // namespace cutlist
