#pragma once

#include "core/control.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

namespace cutlist::cli {

/// Watches long work: turns Ctrl-C into a stop request, and after a second shows progress if stderr is a terminal.
class Monitor {
public:
    Monitor();
    ~Monitor();

    const Control& control() const { return m_control; }
    /// Takes the progress line off the screen, until the next report.
    void clear();

private:
    void watch(const std::stop_token& done);
    void draw();

    const std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
    std::stop_source m_stop;
    Control m_control;
    std::mutex m_mutex;
    std::condition_variable_any m_wake;
    std::string m_stage; ///< Empty when there is nothing to show.
    std::int64_t m_done = 0;
    std::int64_t m_total = 0;
    std::string m_shown;
    std::jthread m_watcher;
};

} // namespace cutlist::cli
