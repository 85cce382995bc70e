#include "formats/text/decoder.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace cutlist {
namespace {

constexpr std::string_view utf8Mark = "\xEF\xBB\xBF";
/// Windows-1252's bytes 0x80 to 0x9F. The rest of it is Latin-1.
constexpr std::u16string_view windows1252 = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";

char32_t byteAt(std::string_view text, std::size_t at) {
    return static_cast<unsigned char>(text[at]);
}

void appendUtf8(std::string& text, char32_t code) {
    const int trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    const char32_t lead = trailing == 0 ? 0 : 0xFF80U >> trailing;
    text += static_cast<char>(lead | code >> (6 * trailing));
    for (int index = trailing - 1; index >= 0; --index)
        text += static_cast<char>(0x80 | (code >> (6 * index) & 0x3F));
}

/// 0 for a byte that cannot start a character.
std::size_t utf8Width(char32_t lead) {
    return lead < 0x80 ? 1 : lead < 0xC2 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : lead < 0xF5 ? 4 : 0;
}

/// The length of the longest start of `text` that is whole UTF-8 characters.
std::size_t validUtf8(std::string_view text) {
    std::size_t at = 0;
    while (at < text.size()) {
        const std::size_t width = utf8Width(byteAt(text, at));
        if (width == 0 || at + width > text.size())
            return at;
        for (std::size_t index = 1; index < width; ++index)
            if ((byteAt(text, at + index) & 0xC0) != 0x80)
                return at;
        at += width;
    }
    return at;
}

std::u32string codePoints(std::string_view text) {
    std::u32string codes;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t width = std::clamp<std::size_t>(utf8Width(byteAt(text, at)), 1, text.size() - at);
        char32_t code = width == 1 ? byteAt(text, at) : byteAt(text, at) & 0x7FU >> width;
        for (std::size_t index = 1; index < width; ++index)
            code = code << 6 | (byteAt(text, at + index) & 0x3F);
        codes += code;
        at += width;
    }
    return codes;
}

std::string toUtf16(std::string_view text, bool bigEndian) {
    std::string bytes;
    const auto put = [&](char32_t unit) {
        bytes += static_cast<char>(bigEndian ? unit >> 8 : unit);
        bytes += static_cast<char>(bigEndian ? unit : unit >> 8);
    };
    put(0xFEFF);
    for (const char32_t code : codePoints(text)) {
        if (code >= 0x10000)
            put(0xD800 + ((code - 0x10000) >> 10));
        put(code >= 0x10000 ? 0xDC00 + (code & 0x3FF) : code);
    }
    return bytes;
}

/// Text that has gained a character which the code page lacks is saved as UTF-8, so that nothing is lost.
std::string toWindows1252(const std::string& text) {
    std::string bytes;
    for (const char32_t code : codePoints(text)) {
        const std::size_t special = code < 0x10000 ? windows1252.find(static_cast<char16_t>(code)) : std::string::npos;
        if (special == std::string::npos && code > 0xFF)
            return text;
        bytes += static_cast<char>(special == std::string::npos ? code : 0x80 + special);
    }
    return bytes;
}

/// Files joined with `cat` keep their marks, which would become part of a key.
void dropInnerMarks(std::string& text) {
    const std::string marked = "\n" + std::string(utf8Mark);
    std::string kept;
    std::size_t from = 0;
    for (std::size_t at = 0; (at = text.find(marked, from)) != std::string::npos; from = at + marked.size())
        kept.append(text, from, at + 1 - from);
    if (from > 0)
        text = kept.append(text, from);
}

} // namespace

bool isAscii(std::string_view text) {
    std::uint64_t seen = 0;
    std::size_t at = 0;
    for (std::uint64_t word = 0; at + sizeof word <= text.size(); at += sizeof word) {
        std::memcpy(&word, text.data() + at, sizeof word);
        seen |= word;
    }
    for (; at < text.size(); ++at)
        seen |= byteAt(text, at);
    return (seen & 0x8080808080808080U) == 0;
}

std::string Decoder::decode(std::string block, bool last) {
    if (!std::exchange(m_started, true))
        detect(block);
    block.insert(0, std::exchange(m_held, {}));
    const bool wide = m_encoding == Encoding::Utf16LittleEndian || m_encoding == Encoding::Utf16BigEndian;
    std::string text = wide ? fromUtf16(block) : fromEightBit(std::move(block), last);
    if (text.find('\0') != std::string::npos || (last && !m_held.empty()))
        refuse();
    if (!isAscii(text))
        dropInnerMarks(text);
    if (last && text.ends_with('\x1A')) // The end-of-file mark that Windows' `copy` appends.
        text.pop_back();
    return text;
}

void Decoder::detect(std::string& block) {
    if (block.starts_with(utf8Mark)) {
        m_encoding = Encoding::Utf8WithMark;
        block.erase(0, utf8Mark.size());
    } else if (block.starts_with("\xFF\xFE") || block.starts_with("\xFE\xFF")) {
        m_encoding = block[0] == '\xFF' ? Encoding::Utf16LittleEndian : Encoding::Utf16BigEndian;
        block.erase(0, 2);
    } else if (block.size() >= 4 && (block[0] == 0) != (block[1] == 0) && (block[0] == 0) == (block[2] == 0) &&
               (block[1] == 0) == (block[3] == 0)) {
        m_encoding = block[0] == 0 ? Encoding::Utf16BigEndian : Encoding::Utf16LittleEndian;
    }
}

std::string Decoder::fromUtf16(std::string_view bytes) {
    const std::size_t high = m_encoding == Encoding::Utf16BigEndian ? 0 : 1;
    const auto unitAt = [&](std::size_t at) { return byteAt(bytes, at + high) << 8 | byteAt(bytes, at + 1 - high); };
    std::string text;
    text.reserve(bytes.size() / 2);
    std::size_t at = 0;
    for (; at + 2 <= bytes.size(); at += 2) {
        char32_t code = unitAt(at);
        if (code >= 0xD800 && code < 0xE000) {
            if (at + 4 > bytes.size())
                break;
            at += 2;
            if (code >= 0xDC00 || (unitAt(at) & 0xFC00) != 0xDC00)
                refuse();
            code = 0x10000 + ((code & 0x3FF) << 10 | (unitAt(at) & 0x3FF));
        }
        appendUtf8(text, code);
    }
    m_held = bytes.substr(at);
    return text;
}

std::string Decoder::fromEightBit(std::string bytes, bool last) {
    if (isAscii(bytes))
        return bytes;
    const std::size_t valid = validUtf8(bytes);
    const bool cutShort = !last && valid < bytes.size() && valid + utf8Width(byteAt(bytes, valid)) > bytes.size();
    if (m_encoding != Encoding::Windows1252 && (valid == bytes.size() || cutShort)) {
        m_held = bytes.substr(valid);
        bytes.resize(valid);
        return bytes;
    }
    m_encoding = Encoding::Windows1252;
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        const char32_t code = byteAt(bytes, at);
        appendUtf8(text, code >= 0x80 && code < 0xA0 ? windows1252[code - 0x80] : code);
    }
    return text;
}

void Decoder::refuse() const {
    throw InputError({m_path, 0}, "this is not a text file",
                     "save it as plain text in UTF-8 or UTF-16; unpack it first if it is compressed");
}

SourceFile sourceFromText(std::string path, std::string text) {
    return {std::move(path), std::make_shared<const std::string>(std::move(text))};
}

SourceFile decodeSource(std::string path, std::string bytes) {
    Decoder decoder(path);
    SourceFile file = sourceFromText(std::move(path), decoder.decode(std::move(bytes), true));
    file.encoding = decoder.encoding();
    return file;
}

std::string encodeSource(const SourceFile& file) {
    switch (file.encoding) {
    case Encoding::Utf8WithMark:
        return std::string(utf8Mark) + *file.text;
    case Encoding::Utf16LittleEndian:
    case Encoding::Utf16BigEndian:
        return toUtf16(*file.text, file.encoding == Encoding::Utf16BigEndian);
    case Encoding::Windows1252:
        return toWindows1252(*file.text);
    case Encoding::Utf8:
        break;
    }
    return *file.text;
}

} // namespace cutlist
