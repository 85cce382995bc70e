#pragma once

#include "core/finding.h"

#include <optional>

// dstack's way to ask for a machine: `cpu: 2..8`, `memory: 16GB..`, `gpu: A100,H100:40GB..:2`.
namespace cutlist {

/// Inclusive. Sizes are in GiB, which dstack writes as GB.
struct Range {
    std::optional<double> least;
    std::optional<double> most;

    bool contains(double amount) const { return amount >= least.value_or(amount) && amount <= most.value_or(amount); }
    bool operator==(const Range&) const = default;
};

struct CpuRange {
    Range count;
    std::string arch; ///< "amd64" or "arm64"; empty for any.
};

struct GpuRange {
    std::string vendor;             ///< "nvidia", "amd", "google", "intel" or "tenstorrent"; empty when unstated.
    std::vector<std::string> names; ///< As written, and in no order.
    Range memory;                   ///< Of each.
    Range count{1};
    Range totalMemory;
    double computeCapability = 0; ///< The least.
};

/// The default asks for nothing.
struct ResourceRanges {
    CpuRange cpu;
    Range memory;
    Range disk;
    std::optional<GpuRange> gpu;
};

/// What dstack takes for the fields that a configuration leaves out.
ResourceRanges dstackDefaults();

// Each throws InputError, at `where`.
Range parseCountRange(std::string_view text, const Location& where = {});
Range parseSizeRange(std::string_view text, const Location& where = {});
CpuRange parseCpuRange(std::string_view text, const Location& where = {});
GpuRange parseGpuRange(std::string_view text, const Location& where = {});
/// Empty when the word names no vendor.
std::string gpuVendorOf(std::string_view word);

} // namespace cutlist
