#include "monitor.h"

#include "core/wording.h"
#include "terminal.h"

namespace cutlist::cli {
namespace {

using namespace std::chrono_literals;

constexpr auto tick = 40ms;
constexpr auto quietStart = 1s;
constexpr const char* eraseLine = "\r\x1b[K";

} // namespace

Monitor::Monitor() {
    catchInterrupt();
    m_control.stop = m_stop.get_token();
    if (isTerminal(stderr)) {
        m_control.onProgress = [this](const Progress& progress) {
            const std::scoped_lock lock(m_mutex);
            m_stage = progress.stage;
            m_done = progress.done;
            m_total = progress.total;
        };
    }
    m_watcher = std::jthread([this](const std::stop_token& done) { watch(done); });
}

Monitor::~Monitor() {
    clear();
}

void Monitor::clear() {
    const std::scoped_lock lock(m_mutex);
    if (!m_shown.empty())
        std::fputs(eraseLine, stderr);
    m_stage.clear();
    m_shown.clear();
}

void Monitor::watch(const std::stop_token& done) {
    while (!done.stop_requested()) {
        if (interrupted())
            m_stop.request_stop();
        std::unique_lock lock(m_mutex);
        if (!m_stage.empty() && std::chrono::steady_clock::now() - m_start >= quietStart)
            draw();
        m_wake.wait_for(lock, done, tick, [] { return false; });
    }
}

void Monitor::draw() {
    std::string line = report::printable(m_stage) + "… ";
    if (m_total > 0)
        line += sayShare(static_cast<double>(m_done) / static_cast<double>(m_total));
    else if (m_done > 0)
        line += sayCount(m_done);
    if (line != m_shown)
        std::fputs((eraseLine + line).c_str(), stderr);
    m_shown = std::move(line);
}

} // namespace cutlist::cli
