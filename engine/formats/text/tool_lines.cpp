#include "formats/text/tool_lines.h"

#include <algorithm>
#include <initializer_list>

namespace cutlist {
namespace {

constexpr std::string_view decimalDigits = "0123456789";

bool startsWithAny(std::string_view line, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return line.starts_with(start); });
}

/// "W0102 15:04:05.000000 …"
bool isKlogLine(std::string_view line) {
    return line.size() > 14 && (line[0] == 'I' || line[0] == 'W' || line[0] == 'E') && line[5] == ' ' &&
           line[8] == ':' && line.find_first_not_of(decimalDigits, 1) == 5;
}

/// "walk.go:74: …"
bool isGoLogLine(std::string_view line) {
    const std::size_t end = line.find_first_not_of("abcdefghijklmnopqrstuvwxyz_");
    return end != std::string_view::npos && line.substr(end).starts_with(".go:");
}

} // namespace

bool isToolRemark(std::string_view line) {
    return !line.empty() && line[0] != ' ' &&
           (startsWithAny(line, {"$ ", "Warning: ", "WARNING: ", "warning: ", "# Warning: ", "No resources found",
                                 "Pulled: ", "Digest: sha256:", "level=WARN ", "level=INFO "}) ||
            isKlogLine(line) || isGoLogLine(line));
}

bool isToolError(std::string_view line) {
    return !line.empty() && line[0] != ' ' &&
           startsWithAny(line, {"Error from server", "error: ", "Error: ", "Unable to connect to the server",
                                "The connection to the server "});
}

} // namespace cutlist
