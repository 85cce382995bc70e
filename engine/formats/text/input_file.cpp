#include "formats/text/input_file.h"

#include "formats/input/limits.h"
#include "formats/text/splitter.h"

#include <fmt/core.h>

#include <cerrno>
#include <filesystem>
#include <utility>

namespace cutlist {

InputFile::InputFile(const std::string& path) : m_name(path == "-" ? "<stdin>" : path), m_decoder(m_name) {
    if (path == "-") {
        m_file = stdin;
        return;
    }
    std::error_code unknown;
    const std::uintmax_t size = std::filesystem::file_size(path, unknown);
    m_size = unknown ? 0 : static_cast<std::int64_t>(size);
    checkSize(static_cast<std::uint64_t>(m_size));
    m_file = std::fopen(path.c_str(), "rb");
    if (!m_file && errno == ENOENT)
        throw InputError({path, 0}, "no such file or folder", "check the path");
    if (!m_file)
        throw InputError({path, 0}, "cannot open the file: " + std::generic_category().message(errno),
                         "check the path and its permissions");
}

InputFile::~InputFile() {
    if (m_file != stdin)
        std::fclose(m_file);
}

std::optional<std::string> InputFile::next() {
    if (m_peeked)
        return std::exchange(m_peeked, std::nullopt);
    if (m_ended)
        return std::nullopt;
    constexpr std::int64_t blockBytes = 1 << 20;
    const bool small = m_position == 0 && m_size > 0 && m_size < blockBytes;
    std::string block(static_cast<std::size_t>(small ? m_size + 1 : blockBytes), '\0');
    const std::size_t count = std::fread(block.data(), 1, block.size(), m_file);
    if (std::ferror(m_file))
        throw InputError({m_name, 0}, "cannot read the file: " + std::generic_category().message(errno),
                         "check the path and its permissions");
    m_ended = count < block.size();
    block.resize(count);
    m_position += std::ssize(block);
    checkSize(static_cast<std::uint64_t>(m_position));
    return m_decoder.decode(std::move(block), m_ended);
}

std::string_view InputFile::peek() {
    m_peeked = next();
    return m_peeked ? std::string_view(*m_peeked) : std::string_view();
}

SourceFile InputFile::readAll(const Control& control) {
    // Splitting as the text arrives refuses an oversized object before memory fills with it.
    Splitter guard(m_name, Splitter::Lists::Split, [](const Piece&) {});
    std::string text;
    while (const auto block = next()) {
        control.report("Opening", m_position, m_size);
        guard.feed(*block);
        if (text.size() > limit::objectBytes)
            text.reserve(static_cast<std::size_t>(m_size));
        text += *block;
    }
    SourceFile file = sourceFromText(m_name, std::move(text));
    file.encoding = m_decoder.encoding();
    return file;
}

void InputFile::countAhead(const Control& control) const {
    if (static_cast<std::size_t>(m_size) <= limit::objects)
        return;
    InputFile ahead(m_name);
    Splitter counter(m_name, Splitter::Lists::Split, [](const Piece&) {});
    while (const auto block = ahead.next()) {
        control.throwIfCancelled();
        counter.feed(*block);
        const double share = static_cast<double>(ahead.position()) / static_cast<double>(m_size);
        if (static_cast<double>(counter.count()) < share * limit::objects / 2)
            return;
    }
    counter.finish();
}

void InputFile::checkSize(std::uint64_t bytes) const {
    if (bytes > limit::fileBytes)
        throw InputError({m_name, 0}, fmt::format("the file is larger than {} GiB", limit::fileBytes >> 30),
                         "dump fewer kinds, or each namespace into its own file");
}

} // namespace cutlist
