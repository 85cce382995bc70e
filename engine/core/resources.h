#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace cutlist {

namespace resource {
inline constexpr const char* cpu = "cpu";
inline constexpr const char* memory = "memory";
inline constexpr const char* pods = "pods";
inline constexpr const char* storage = "ephemeral-storage";
inline constexpr const char* nvidiaGpu = "nvidia.com/gpu";
inline constexpr const char* amdGpu = "amd.com/gpu";
inline constexpr const char* gaudi = "habana.ai/gaudi";
inline constexpr const char* neuron = "aws.amazon.com/neuron";
inline constexpr const char* neuronCore = "aws.amazon.com/neuroncore";
inline constexpr const char* xilinx = "xilinx.com/fpga-xilinx_u30_gen3x4_base_1-0";
inline constexpr const char* efa = "vpc.amazonaws.com/efa";
inline constexpr const char* podEni = "vpc.amazonaws.com/pod-eni";
} // namespace resource

/// Amounts by resource name, in name order: millicores for cpu, bytes for sizes, else counts.
class Resources {
public:
    using Entry = std::pair<std::string, std::int64_t>;

    Resources() = default;
    Resources(std::initializer_list<Entry> entries);

    /// 0 when absent.
    std::int64_t operator[](std::string_view name) const;
    /// True for an explicit 0 as well.
    bool contains(std::string_view name) const;
    bool empty() const { return m_entries.empty(); }
    auto begin() const { return m_entries.begin(); }
    auto end() const { return m_entries.end(); }

    void set(std::string_view name, std::int64_t amount);
    void erase(std::string_view name);
    /// Sums saturate rather than overflow.
    void add(const Resources& other, std::int64_t times = 1);
    /// Raises each amount to at least that of `other`.
    void raiseTo(const Resources& other);
    /// Whether each amount is at most that in `room`, and nothing in `room` is negative.
    bool fitsIn(const Resources& room) const;

    bool operator==(const Resources&) const = default;

private:
    std::int64_t& slot(std::string_view name);

    std::vector<Entry> m_entries;
};

} // namespace cutlist
