#pragma once

#include "formats/text/parser.h"

#include <optional>

namespace cutlist {

/// A placeholder that was covered with as many harmless characters, so that YAML takes it for part of a string.
struct Mask {
    std::size_t offset = 0;
    std::string original;

    std::string cover() const { return "$" + std::string(original.size() - 1, '~'); }
};

/// Covers each `${NAME}` and `{{NAME}}` in `text`.
std::vector<Mask> maskPlaceholders(std::string& text);
/// Puts back those that lay between `begin` and `end` in the scalar that was parsed from there.
void unmask(std::string& scalar, std::size_t begin, std::size_t end, const std::vector<Mask>& masks);

struct Placeholder {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string name;
};

/// What a template left unfilled: `${NAME}`, `$NAME`, `$(NAME)`, `{{ name }}`, `%{ name }` or `<NAME>`.
std::vector<Placeholder> findPlaceholders(std::string_view text);
bool hasPlaceholder(std::string_view text);
/// "the placeholder ${NAME}" for text that starts with one. Other text is not quoted, since it may be a secret.
std::string namePlaceholder(std::string_view text);
/// For text that did not parse at `line`: the refusal that names its cause, if that is a template, a placeholder or a
/// mark left by pasting.
std::optional<InputError> templateError(const Excerpt& excerpt, int line);

} // namespace cutlist
