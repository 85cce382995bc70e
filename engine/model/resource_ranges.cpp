#include "model/resource_ranges.h"

#include "core/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace cutlist {
namespace {

/// Far past any machine, and small enough that millicores and bytes stay within maxQuantity.
constexpr double largestBound = 1'000'000;

bool isLetter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

std::string withoutBlanks(std::string_view text) {
    std::string squeezed(text);
    std::erase(squeezed, ' ');
    return squeezed;
}

double readCount(std::string_view text, const Location& where) {
    const auto count = parseInteger(text);
    if (!count || *count < 0)
        throw InputError(where, fmt::format("\"{}\" is not a whole number", text),
                         "write a range of whole numbers, such as 4, 2..8, 2.. or ..8");
    return static_cast<double>(*count);
}

double readSize(std::string_view text, const Location& where) {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
    const std::string unit = lowerCase(text.substr(digits));
    const auto number = parseNumber(text.substr(0, digits));
    if (!number || !(unit.empty() || unit == "mb" || unit == "gb" || unit == "tb"))
        throw InputError(where, fmt::format("\"{}\" is not a size that dstack knows", text),
                         "use MB, GB or TB, as in 16GB..; its GB is a Gi");
    return *number * (unit == "mb" ? 1.0 / 1024 : unit == "tb" ? 1024 : 1);
}

Range parseRange(std::string_view written, const Location& where, double (*read)(std::string_view, const Location&)) {
    const std::string text = withoutBlanks(written);
    if (text.empty() || text == "..")
        throw InputError(where, "a range needs at least one bound", "write it as 4, 2..8, 2.. or ..8");
    const std::size_t dots = text.find("..");
    const std::string low = text.substr(0, dots);
    const std::string high = dots == text.npos ? low : text.substr(dots + 2);
    Range range;
    if (!low.empty())
        range.least = read(low, where);
    if (!high.empty())
        range.most = read(high, where);
    if (std::max(range.least.value_or(0), range.most.value_or(0)) > largestBound)
        throw InputError(where, fmt::format("the range {} is too large", text), "keep each bound under 1,000,000");
    if (range.least && range.most && *range.least > *range.most)
        throw InputError(where, fmt::format("the range {} is reversed", text), fmt::format("write {}..{}", high, low));
    return range;
}

/// Calls `take` for each token between colons. It returns the token's kind, of which there may be one each.
template <typename Take>
void forEachToken(std::string_view text, const Location& where, std::string_view example, Take take) {
    std::set<std::string_view> seen;
    for (const std::string& token : split(withoutBlanks(text), ':')) {
        if (token.empty())
            throw InputError(where, fmt::format("\"{}\" has an empty part", text),
                             fmt::format("write it as {}", example));
        if (const std::string_view kind = take(token); !seen.insert(kind).second)
            throw InputError(where, fmt::format("\"{}\" states the {} twice", text, kind),
                             fmt::format("write it as {}", example));
    }
}

} // namespace

ResourceRanges dstackDefaults() {
    return {.cpu = {.count = {2}}, .memory = {8}, .disk = {100}};
}

Range parseCountRange(std::string_view text, const Location& where) {
    return parseRange(text, where, readCount);
}

Range parseSizeRange(std::string_view text, const Location& where) {
    return parseRange(text, where, readSize);
}

CpuRange parseCpuRange(std::string_view text, const Location& where) {
    CpuRange cpu = dstackDefaults().cpu;
    forEachToken(text, where, "2..8 or arm:4..", [&](const std::string& token) {
        const std::string word = lowerCase(token);
        if (word != "x86" && word != "arm") {
            cpu.count = parseCountRange(token, where);
            return "count";
        }
        cpu.arch = word == "arm" ? "arm64" : "amd64";
        return "architecture";
    });
    return cpu;
}

GpuRange parseGpuRange(std::string_view text, const Location& where) {
    constexpr std::string_view example = "A100,H100:40GB..:2..4";
    GpuRange gpu;
    forEachToken(text, where, example, [&](const std::string& token) {
        if (std::string vendor = gpuVendorOf(token); !vendor.empty()) {
            gpu.vendor = std::move(vendor);
            return "vendor";
        }
        if (isLetter(token.front())) {
            gpu.names = split(token, ',');
            if (std::ranges::count(gpu.names, "") > 0)
                throw InputError(where, fmt::format("\"{}\" has an empty name", text),
                                 fmt::format("write it as {}", example));
            return "names";
        }
        if (std::ranges::any_of(token, isLetter)) {
            gpu.memory = parseSizeRange(token, where);
            return "memory";
        }
        gpu.count = parseCountRange(token, where);
        return "count";
    });
    return gpu;
}

std::string gpuVendorOf(std::string_view word) {
    std::string lower = lowerCase(word);
    if (lower == "tpu" || lower == "tt")
        return lower == "tpu" ? "google" : "tenstorrent";
    for (const char* vendor : {"nvidia", "amd", "google", "intel", "tenstorrent"})
        if (lower == vendor)
            return lower;
    return {};
}

} // namespace cutlist
