#include "remote/url.h"

#include <curl/curl.h>

#include <memory>

namespace cutlist {

std::optional<Url> parseUrl(const std::string& text) {
    const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> url(curl_url(), curl_url_cleanup);
    if (text.find('\0') != std::string::npos ||
        curl_url_set(url.get(), CURLUPART_URL, text.c_str(), CURLU_NON_SUPPORT_SCHEME) != CURLUE_OK)
        return {};
    const auto part = [&](CURLUPart which) {
        char* value = nullptr;
        curl_url_get(url.get(), which, &value, CURLU_DEFAULT_PORT);
        const std::unique_ptr<char, decltype(&curl_free)> owned(value, curl_free);
        return std::string(value ? value : "");
    };
    const std::string query = part(CURLUPART_QUERY);
    return Url{part(CURLUPART_SCHEME), part(CURLUPART_HOST), part(CURLUPART_PORT),
               part(CURLUPART_PATH) + (query.empty() ? "" : "?" + query)};
}

std::string percentEncode(std::string_view text) {
    if (text.empty())
        return {};
    const std::unique_ptr<char, decltype(&curl_free)> encoded(
        curl_easy_escape(nullptr, text.data(), static_cast<int>(text.size())), curl_free);
    if (!encoded)
        throw std::bad_alloc();
    return encoded.get();
}

} // namespace cutlist
