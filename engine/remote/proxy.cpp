#include "remote/proxy.h"

#include "core/text.h"

#include <algorithm>
#include <array>

#include <arpa/inet.h>

namespace cutlist {
namespace {

struct Address {
    std::array<unsigned char, 16> bytes{};
    int bits = 0;

    bool operator==(const Address&) const = default;
};

std::optional<Address> parseAddress(std::string text) {
    if (text.starts_with('[') && text.ends_with(']'))
        text = text.substr(1, text.size() - 2);
    for (const auto& [family, bits] : {std::pair{AF_INET, 32}, std::pair{AF_INET6, 128}})
        if (Address address{.bits = bits}; inet_pton(family, text.c_str(), address.bytes.data()) == 1)
            return address;
    return {};
}

bool isInRange(const std::string& host, const std::string& range) {
    const std::vector<std::string> parts = split(range, '/');
    const auto address = parseAddress(host);
    const auto network = parseAddress(parts.front());
    const auto prefix = parseInteger(parts.back());
    if (!address || !network || !prefix || address->bits != network->bits || *prefix < 0 || *prefix > network->bits)
        return false;
    for (std::size_t bit = 0; bit < static_cast<std::size_t>(*prefix); ++bit)
        if ((address->bytes[bit / 8] ^ network->bytes[bit / 8]) & (0x80 >> bit % 8))
            return false;
    return true;
}

bool exempts(std::string entry, const std::string& host, const std::string& port) {
    if (entry == "*")
        return true;
    if (entry.find('/') != std::string::npos)
        return isInRange(host, entry);
    if (const std::size_t colon = entry.rfind(':'); colon != std::string::npos && !parseAddress(entry)) {
        if (entry.substr(colon + 1) != port)
            return false;
        entry.resize(colon);
    }
    if (const auto address = parseAddress(host))
        return address == parseAddress(entry);
    if (entry.starts_with("*."))
        entry.erase(0, 1);
    if (entry.starts_with('.'))
        return host.ends_with(entry);
    return !entry.empty() && (host == entry || host.ends_with("." + entry));
}

std::string setting(const Environment& environment, const std::string& name) {
    const std::string value = variableOf(environment, name);
    return value.empty() ? variableOf(environment, lowerCase(name)) : value;
}

} // namespace

std::string proxyFor(const Url& url, const Environment& environment) {
    const std::string host = lowerCase(url.host);
    const auto exempt = [&](const std::string& entry) { return exempts(lowerCase(trim(entry)), host, url.port); };
    if (host == "localhost" || exempt("127.0.0.0/8") || exempt("::1") ||
        std::ranges::any_of(split(setting(environment, "NO_PROXY"), ','), exempt))
        return {};
    return setting(environment, url.scheme == "https" ? "HTTPS_PROXY" : "HTTP_PROXY");
}

int proxyPortOf(const std::string& proxy) {
    constexpr int socksPort = 1080;
    const std::optional<Url> url = parseUrl(proxy.find("://") == std::string::npos ? "http://" + proxy : proxy);
    return static_cast<int>(parseInteger(url ? url->port : "").value_or(socksPort));
}

} // namespace cutlist
