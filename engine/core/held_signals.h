#pragma once

namespace cutlist {

/// While one lives, a SIGTERM or SIGHUP that would end the process waits, so that drafts can be cleared away first.
/// A signal mask would not do, since another thread would take the signal.
class HeldSignals {
public:
    HeldSignals();
    HeldSignals(const HeldSignals&) = delete;
    HeldSignals& operator=(const HeldSignals&) = delete;
    ~HeldSignals();

    static bool arrived();
};

} // namespace cutlist
