#include "remote/http.h"

#include <condition_variable>
#include <mutex>

namespace cutlist {

std::string withoutCredentials(std::string text, const HttpRequest& request) {
    std::vector<std::string> secrets;
    if (const auto& signing = request.signing)
        secrets = {signing->sessionToken, signing->secretKey, signing->accessKey};
    for (const HttpHeader& header : request.headers)
        if (header.name == "Authorization")
            secrets.push_back(header.value.substr(header.value.find(' ') + 1));
    for (const std::string& secret : secrets) {
        std::string hidden;
        std::size_t from = 0;
        for (std::size_t at = 0; !secret.empty() && (at = text.find(secret, from)) != std::string::npos;
             from = at + secret.size())
            hidden.append(text, from, at - from).append("***");
        text = std::move(hidden.append(text, from));
    }
    return text;
}

std::string_view HttpResponse::header(std::string_view name) const {
    for (const HttpHeader& header : headers)
        if (header.name == name)
            return header.value;
    return {};
}

void HttpTransport::pause(std::chrono::milliseconds duration, const Control& control) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, control.stop, duration, [] { return false; });
    control.throwIfCancelled();
}

} // namespace cutlist
