#include "remote/http.h"

#include <condition_variable>
#include <mutex>

namespace cutlist {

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
