#pragma once

#include "core/value.h"
#include "support/loopback_server.h"

#include <mutex>
#include <optional>

namespace cutlist::test {

/// Just enough of an API server, on loopback, to stage what a real one cannot be made to do on cue: it lists in
/// pages, and an apply replaces the object. Field ownership and validation are tested against a real server.
class FakeCluster {
public:
    /// Returns a reply to give instead of the usual one. It runs on the server's thread, and may call put().
    using Fault = std::function<std::optional<Reply>(const ReceivedRequest&)>;

    explicit FakeCluster(const std::string& yaml = {});

    /// Adds or replaces objects, each with a new resourceVersion.
    void put(const std::string& yaml);
    /// Null when there is none.
    Value find(const std::string& kind, const std::string& name) const;
    void setFault(Fault fault);

    std::string url() const { return m_server.url(); }
    /// With the one context "fake".
    std::string kubeconfig() const;
    /// The paths of the applies that were no dry runs.
    std::vector<std::string> writes() const;

    static bool isWrite(const ReceivedRequest& request);
    /// A Status.
    static Reply refusal(int status, const std::string& message);

private:
    Value stamped(Value object);
    Reply answer(const ReceivedRequest& request);
    Reply list(const ReceivedRequest& request) const;
    Reply apply(const ReceivedRequest& request);

    mutable std::recursive_mutex m_mutex;
    std::map<std::string, Value> m_objects; ///< By path.
    int m_version = 1;
    Fault m_fault;
    LoopbackServer m_server;
};

} // namespace cutlist::test
