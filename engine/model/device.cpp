#include "model/device.h"

#include "core/text.h"

namespace cutlist {

std::optional<DeviceVersion> parseDeviceVersion(std::string_view text) {
    const std::vector<std::string> parts = split(text.substr(0, text.find_first_of("-+")), '.');
    DeviceVersion version{};
    if (parts.size() != version.size())
        return std::nullopt;
    for (std::size_t index = 0; index < version.size(); ++index) {
        const auto number = parseInteger(parts[index]);
        if (!number)
            return std::nullopt;
        version[index] = *number;
    }
    return version;
}

std::string Device::title() const {
    const auto product = attributes.find(qualifiedName(driver, "productName"));
    const auto* name = product == attributes.end() ? nullptr : std::get_if<std::string>(&product->second);
    return name ? *name : driver;
}

std::string qualifiedName(std::string_view driver, std::string_view name) {
    return name.find('/') == std::string_view::npos ? std::string(driver).append("/").append(name) : std::string(name);
}

} // namespace cutlist
