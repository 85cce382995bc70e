#pragma once

#include <future>
#include <map>
#include <mutex>
#include <string>

namespace cutlist {

/// Makes the value of each key once, however many threads ask. What the making throws, each of them gets.
template <typename Made>
class Once {
public:
    template <typename Make>
    const Made& get(const std::string& key, Make make) {
        std::unique_lock lock(m_mutex);
        std::shared_future<Made>& slot = m_made[key];
        if (!slot.valid())
            slot = std::async(std::launch::deferred, std::move(make));
        const std::shared_future<Made> made = slot;
        lock.unlock();
        return made.get();
    }

private:
    std::mutex m_mutex;
    std::map<std::string, std::shared_future<Made>> m_made;
};

} // namespace cutlist
