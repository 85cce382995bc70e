#pragma once

#include "formats/source.h"

namespace cutlist {

/// Turns a file's bytes into UTF-8, a block at a time. The first block decides the encoding.
class Decoder {
public:
    explicit Decoder(std::string path) : m_path(std::move(path)) {}

    /// A character that the block cuts short is held for the next. Throws InputError for bytes that are not text.
    std::string decode(std::string block, bool last);
    Encoding encoding() const { return m_encoding; }

private:
    void detect(std::string& block);
    std::string toUtf8(std::string bytes, bool last);
    [[noreturn]] void refuse() const;

    std::string m_path;
    std::string m_held;
    Encoding m_encoding = Encoding::Utf8;
    bool m_started = false;
};

bool isAscii(std::string_view text);

} // namespace cutlist
