#pragma once

#include "model/device.h"

#include <memory>

namespace cutlist {

namespace cel {
struct Expression;
}

/// Kubernetes refuses a longer expression.
inline constexpr std::size_t longestDeviceSelector = 10 * 1024;

/// A CEL expression over one device, in the subset that docs/devices.md lists.
class DeviceSelector {
public:
    explicit DeviceSelector(std::string text);

    const std::string& text() const { return m_text; }
    /// Empty when it is understood. Otherwise it says what is not, and the selector matches every device.
    const std::string& problem() const { return m_problem; }
    /// An expression that fails, as on a missing attribute, does not match.
    bool matches(const Device& device) const;
    /// The strings that it wants an attribute of that name, in any domain, to equal.
    std::vector<std::string> valuesAskedOf(std::string_view attribute) const;

    bool operator==(const DeviceSelector& other) const { return m_text == other.m_text; }

private:
    std::string m_text;
    std::string m_problem;
    std::shared_ptr<const cel::Expression> m_root;
};

} // namespace cutlist
