#include "editors/yaml/excerpt.h"

#include "theme/text.h"

#include <algorithm>

namespace cutlist::ui {
namespace {

constexpr std::size_t largestWholeFile = 200'000;
/// Minified JSON has no line to stop at.
constexpr std::size_t longestReach = 200;

int linesIn(std::string_view text) {
    return static_cast<int>(std::ranges::count(text, '\n'));
}

std::size_t startOfLine(std::string_view text, int line) {
    std::size_t at = 0;
    for (; line > 1 && at < text.size(); --line)
        at = std::min(text.find('\n', at), text.size() - 1) + 1;
    return at;
}

/// The place in `text` that lies `shown` characters past `from`, where CR LF counts as one.
qsizetype advance(const QString& text, qsizetype from, qsizetype shown) {
    for (; shown > 0 && from < text.size(); --shown)
        from += QStringView(text).mid(from).startsWith(u"\r\n") ? 2 : 1;
    return from;
}

} // namespace

Excerpt Excerpt::of(const SourceFile& file, std::size_t begin, std::size_t end) {
    const std::string_view text = *file.text;
    if (text.size() <= largestWholeFile)
        return {.path = file.path, .bytes = std::string(text)};
    const std::size_t reach = std::min(begin, longestReach);
    if (const std::size_t found = text.substr(begin - reach, reach).rfind('\n'); found != std::string_view::npos)
        begin = begin - reach + found + 1;
    if (const std::size_t found = text.substr(end, longestReach).find('\n');
        end > 0 && text[end - 1] != '\n' && found != std::string_view::npos)
        end += found + 1;
    return {file.path, begin, text.size() - end, 1 + linesIn(text.substr(0, begin)),
            std::string(text.substr(begin, end - begin))};
}

Excerpt Excerpt::around(const SourceFile& file, int line) {
    constexpr int reach = 100;
    const std::string_view text = *file.text;
    const std::size_t begin = startOfLine(text, line - reach);
    std::size_t end = begin + startOfLine(text.substr(begin, largestWholeFile), 2 * reach);
    while (end < text.size() && (text[end] & 0xC0) == 0x80) // Never cut a character in two.
        ++end;
    return of(file, begin, end);
}

bool Excerpt::isIn(const SourceFile& file) const {
    return file.path == path && file.text->size() == begin + bytes.size() + after &&
           file.text->compare(begin, bytes.size(), bytes) == 0;
}

int Excerpt::lineOf(std::size_t offset) const {
    return firstLine + linesIn(std::string_view(bytes).substr(0, offset - begin));
}

QString Excerpt::shown() const {
    return qs(bytes).replace("\r\n", "\n").replace('\r', '\n');
}

Excerpt Excerpt::with(const Splice& splice) const {
    QString text = qs(bytes);
    const qsizetype from = advance(text, 0, splice.at);
    const qsizetype to = advance(text, from, splice.removed);
    const QString inserted = text.contains("\r\n") ? QString(splice.inserted).replace('\n', "\r\n") : splice.inserted;
    return {path, begin, after, firstLine, text.replace(from, to - from, inserted).toStdString()};
}

Sources replaceExcerpt(Sources sources, const Excerpt& before, const Excerpt& typed) {
    const auto file = std::ranges::find_if(sources.files, [&](const SourceFile& each) { return before.isIn(each); });
    if (file == sources.files.end())
        throw InputError({before.path}, "the text changed under the last key", "type it again");
    std::string text = *file->text;
    file->text =
        std::make_shared<const std::string>(std::move(text.replace(before.begin, before.bytes.size(), typed.bytes)));
    return sources;
}

} // namespace cutlist::ui
