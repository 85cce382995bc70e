#pragma once

#include "formats/input/source.h"

namespace cutlist {

/// Turns a file's bytes into UTF-8, a block at a time. The first that is not ASCII decides the encoding.
class Decoder {
public:
    explicit Decoder(std::string path) : m_path(std::move(path)) {}

    /// A character that the block cuts short is held for the next. Throws InputError for bytes that are not text.
    std::string decode(std::string block, bool last);
    const Encoding& encoding() const { return m_encoding; }

private:
    void name(std::string& block, bool last);
    std::string toUtf8(std::string bytes, bool last);
    [[noreturn]] void refuse(std::string_view before, const std::string& cause) const;

    std::string m_path;
    std::string m_held;
    Encoding m_encoding;
    std::int64_t m_lines = 0; ///< Of the blocks so far.
    bool m_named = false;
    bool m_started = false;
};

bool isAscii(std::string_view text);

} // namespace cutlist
