#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <stop_token>
#include <string_view>

namespace cutlist {

/// Thrown out of long work whose Control was asked to stop.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

struct Progress {
    std::string_view stage; ///< Such as "Reading"; valid only during the call.
    std::int64_t done = 0;
    std::int64_t total = 0; ///< 0 when unknown.
};

/// How a caller stops and watches long work. The default does neither.
struct Control {
    std::stop_token stop;
    std::function<void(const Progress&)> onProgress; ///< Called on the working thread, possibly often.

    void throwIfCancelled() const {
        if (stop.stop_requested())
            throw Cancelled();
    }

    void report(std::string_view stage, std::int64_t done, std::int64_t total) const {
        throwIfCancelled();
        if (onProgress)
            onProgress({stage, done, total});
    }

    /// For inner work that should stop with this, but not report.
    Control quiet() const { return {stop, {}}; }
};

} // namespace cutlist
