#include "formats/text/parser.h"

#include "core/text.h"
#include "formats/input/limits.h"
#include "formats/text/placeholders.h"
#include "formats/text/tree_builder.h"

#include <fmt/core.h>

namespace cutlist {
namespace {

/// Placeholders such as `[${zone}a]` are not YAML until they are masked.
Parsed parseMasked(const Excerpt& excerpt, const Anchors& earlier, SyntaxError error) {
    std::string text(excerpt.text);
    if (const std::vector<Mask> masks = maskPlaceholders(text); !masks.empty()) {
        try {
            return parseYaml({excerpt.path, text, excerpt.offset, excerpt.line}, earlier, masks);
        } catch (const SyntaxError& remaining) {
            error = remaining;
        }
    }
    throw templateError(excerpt, error.finding().location.line).value_or(error);
}

} // namespace

Parsed parse(const Excerpt& excerpt, const Anchors& earlier) {
    std::optional<SyntaxError> jsonError;
    try {
        if (looksLikeJson(excerpt.text))
            return parseJson(excerpt);
    } catch (const SyntaxError& error) {
        jsonError = error; // It may yet be YAML in flow style.
    }
    try {
        return parseYaml(excerpt, earlier, {});
    } catch (const SyntaxError& error) {
        return parseMasked(excerpt, earlier, jsonError.value_or(error));
    }
}

bool looksLikeJson(std::string_view text) {
    text = trim(text);
    if (text.starts_with('['))
        text = trim(text.substr(1));
    return text.starts_with('{') && trim(text.substr(1)).starts_with('"');
}

void checkAliasWeight(std::size_t weight, std::size_t bytes, const Location& location) {
    if (weight > limit::aliasBytes + limit::aliasGrowth * bytes)
        throw InputError(location, fmt::format("aliases expand to more than {} MiB", limit::aliasBytes >> 20),
                         "use fewer aliases, and none that repeat other aliases");
}

} // namespace cutlist
