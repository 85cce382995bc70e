#pragma once

#include "core/finding.h"
#include "core/value.h"

#include <map>

namespace cutlist {

/// Text to parse, and where it starts in its file.
struct Excerpt {
    std::string_view path;
    std::string_view text;
    std::size_t offset = 0;
    int line = 1;

    Location locate(int fileLine) const { return {std::string(path), fileLine}; }
};

struct Anchor {
    Value value;
    std::size_t weight = 0; ///< Roughly the memory that a copy takes.
    std::size_t depth = 0;
};

using Anchors = std::map<std::string, Anchor, std::less<>>;

struct Parsed {
    std::vector<Value> documents; ///< Empty ones are left out.
    Findings findings;
    Anchors anchors;             ///< Those that the last document defines.
    std::size_t aliasWeight = 0; ///< What anchors and aliases added.
};

/// Parses YAML or JSON. Aliases may refer to `earlier` anchors, from other items of the same List. Throws InputError.
Parsed parse(const Excerpt& excerpt, const Anchors& earlier = {});

/// Whether the text opens as a JSON object, or a list of them, does.
bool looksLikeJson(std::string_view text);
/// Throws InputError when aliases have outgrown a file of which `bytes` are read.
void checkAliasWeight(std::size_t weight, std::size_t bytes, const Location& location);

} // namespace cutlist
