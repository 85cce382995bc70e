#pragma once

#include "formats/text/decoder.h"

#include <cstdio>
#include <optional>

namespace cutlist {

/// A file, or standard input for "-", read as UTF-8 text a block at a time. Throws InputError.
class InputFile {
public:
    explicit InputFile(const std::string& path);
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;
    ~InputFile();

    /// Empty at the end.
    std::optional<std::string> next();
    /// What next() will give, or nothing at the end.
    std::string_view peek();
    /// All that is left.
    SourceFile readAll(const Control& control);

    /// Refuses a file with too many objects, by counting them unparsed. It leaves this reader where it is, and gives
    /// up as soon as the count is not on course for the limit.
    void countAhead(const Control& control) const;

    /// As findings call it.
    const std::string& name() const { return m_name; }
    std::int64_t size() const { return m_size; } ///< 0 when unknown, as of a pipe.
    std::int64_t position() const { return m_position; }

private:
    void checkSize(std::uint64_t bytes) const;

    std::string m_name;
    Decoder m_decoder;
    std::FILE* m_file = nullptr;
    std::int64_t m_size = 0;
    std::int64_t m_position = 0;
    bool m_ended = false;
    std::optional<std::string> m_peeked;
};

} // namespace cutlist
