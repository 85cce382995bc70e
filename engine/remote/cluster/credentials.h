#pragma once

#include "remote/cluster/access.h"

namespace cutlist {

/// Proves who the user is. What a plugin prints is kept in memory only, until it expires or is refused.
class Credentials {
public:
    /// `access` must outlive this.
    explicit Credentials(const ClusterAccess& access) : m_access(access) {}

    /// Runs the plugin if need be. Throws RemoteError, and InputError for a token file that cannot be read.
    void addTo(HttpRequest& request, const Control& control);
    /// After a 401. Returns whether the next ones could be different.
    bool forget();

private:
    struct Issued {
        std::string token;
        std::string certificate;
        std::string key;
        std::optional<std::chrono::sys_seconds> expires;
    };

    Issued runPlugin(const Control& control) const;

    const ClusterAccess& m_access;
    std::optional<Issued> m_issued;
};

} // namespace cutlist
