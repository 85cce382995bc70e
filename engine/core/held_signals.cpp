#include "core/held_signals.h"

#include <atomic>
#include <csignal>
#include <initializer_list>
#include <mutex>

namespace cutlist {
namespace {

// A signal handler can reach nothing but a global.
std::atomic<int> waiting = 0;
std::mutex holdersMutex;
int holders = 0;

void hold(int signal) {
    waiting = signal;
}

/// Leaves alone a signal that the program handles or ignores.
void replaceHandler(void (*from)(int), void (*to)(int)) {
    for (const int signal : {SIGTERM, SIGHUP}) {
        struct sigaction action {};
        if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != from)
            continue;
        action.sa_handler = to;
        sigaction(signal, &action, nullptr);
    }
}

} // namespace

HeldSignals::HeldSignals() {
    const std::scoped_lock lock(holdersMutex);
    if (holders++ == 0)
        replaceHandler(SIG_DFL, hold);
}

HeldSignals::~HeldSignals() {
    const std::scoped_lock lock(holdersMutex);
    if (--holders > 0)
        return;
    replaceHandler(hold, SIG_DFL);
    if (const int signal = waiting.exchange(0))
        std::raise(signal);
}

bool HeldSignals::arrived() {
    return waiting != 0;
}

} // namespace cutlist
