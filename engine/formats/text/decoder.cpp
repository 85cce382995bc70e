#include "formats/text/decoder.h"

#include <iconv.h>

#include <cerrno>
#include <cstring>
#include <system_error>
#include <utility>

namespace cutlist {
namespace {

constexpr std::string_view utf8Mark = "\xEF\xBB\xBF";

const char* iconvName(Encoding encoding) {
    switch (encoding) {
    case Encoding::Utf16LittleEndian:
        return "UTF-16LE";
    case Encoding::Utf16BigEndian:
        return "UTF-16BE";
    case Encoding::Windows1252:
        return "CP1252";
    case Encoding::Utf8:
    case Encoding::Utf8WithMark:
        break;
    }
    return "UTF-8";
}

struct Converted {
    std::string text;
    std::size_t left = 0; ///< The bytes at the end that were not converted.
    bool invalid = false; ///< They start with what is no character, rather than with one that is cut short.
};

Converted convert(std::string_view bytes, Encoding from, Encoding to) {
    constexpr std::size_t mostGrowth = 3;
    Converted result{std::string(mostGrowth * bytes.size(), '\0'), bytes.size()};
    const iconv_t converter = iconv_open(iconvName(to), iconvName(from));
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
        throw std::system_error(errno, std::generic_category(), "iconv");
    char* in = const_cast<char*>(bytes.data());
    char* out = result.text.data();
    std::size_t room = result.text.size();
    iconv(converter, &in, &result.left, &out, &room);
    result.invalid = result.left > 0 && errno != EINVAL;
    iconv_close(converter);
    result.text.resize(result.text.size() - room);
    return result;
}

bool isUtf16(Encoding encoding) {
    return encoding == Encoding::Utf16LittleEndian || encoding == Encoding::Utf16BigEndian;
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
        seen |= static_cast<unsigned char>(text[at]);
    return (seen & 0x8080808080808080U) == 0;
}

std::string Decoder::decode(std::string block, bool last) {
    if (!std::exchange(m_started, true))
        detect(block);
    block.insert(0, std::exchange(m_held, {}));
    std::string text = toUtf8(std::move(block), last);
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

std::string Decoder::toUtf8(std::string bytes, bool last) {
    if (!isUtf16(m_encoding) && isAscii(bytes))
        return bytes;
    if (m_encoding == Encoding::Utf8 || m_encoding == Encoding::Utf8WithMark) {
        const Converted trial = convert(bytes, Encoding::Utf8, Encoding::Utf16LittleEndian);
        if (trial.left == 0 || (!trial.invalid && !last)) {
            m_held = bytes.substr(bytes.size() - trial.left);
            bytes.resize(bytes.size() - trial.left);
            return bytes;
        }
        m_encoding = Encoding::Windows1252;
    }
    Converted converted = convert(bytes, m_encoding, Encoding::Utf8);
    if (converted.invalid)
        refuse();
    m_held = bytes.substr(bytes.size() - converted.left);
    return std::move(converted.text);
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
    const bool marked = file.encoding == Encoding::Utf8WithMark || isUtf16(file.encoding);
    std::string text = (marked ? std::string(utf8Mark) : "") + *file.text;
    if (file.encoding == Encoding::Utf8 || file.encoding == Encoding::Utf8WithMark)
        return text;
    // Text that has gained a character which its code page lacks is saved as UTF-8, so that nothing is lost.
    Converted converted = convert(text, Encoding::Utf8, file.encoding);
    if (converted.left > 0)
        return *file.text;
    return std::move(converted.text);
}

} // namespace cutlist
