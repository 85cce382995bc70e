#pragma once

#include "core/finding.h"
#include "remote/cluster/credentials.h"
#include "remote/cluster/quote_filter.h"
#include "remote/cluster/resources.h"

namespace cutlist {

/// The API server answered, and refused.
class ApiError : public RemoteError {
public:
    ApiError(Kind kind, const std::string& message, const std::string& remedy, int status, Value causes)
        : RemoteError(kind, message, remedy), m_status(status), m_causes(std::move(causes)) {}

    int status() const { return m_status; }
    /// The Status's `details.causes`.
    const std::vector<Value>& causes() const { return m_causes.items(); }

private:
    int m_status;
    Value m_causes;
};

struct WriteOptions {
    bool dryRun = true;
    bool force = false; ///< Takes fields over from other managers.
};

/// How long one request may wait, in all, for a server that asks it to come back.
enum class Patience : std::uint8_t { Full, Short };

/// One cluster's API, for one thread at a time. It connects at the first call, and has no way to delete.
/// Calls throw RemoteError and Cancelled.
class ClusterClient {
public:
    /// The name under which the server records our fields.
    static constexpr const char* fieldManager = "cutlist";

    explicit ClusterClient(ClusterAccess access, std::shared_ptr<HttpTransport> transport = makeHttpTransport());
    ClusterClient(const ClusterClient&) = delete;

    const ClusterAccess& access() const { return m_access; }

    /// Null when there is no such thing.
    Value get(const std::string& path, const Control& control);
    Value post(const std::string& path, const Value& body, const Control& control);
    /// Server-side apply. Returns the object as it then is.
    Value apply(const std::string& path, const Value& object, WriteOptions options, const Control& control);
    /// Rewrites who owns the fields of `live`, unless the object has changed since.
    void setManagedFields(const std::string& path, const Value& live, const Value& entries, const Control& control);

    /// Hands over a list page by page; each item has its kind and version. `restart` means that the pages so far
    /// are void. Returns false when the server has no such list.
    bool list(const ApiResource& resource, const std::function<void(std::vector<Value>& items)>& take,
              const std::function<void()>& restart, Patience patience, const Control& control);

    /// Those of plannedKinds() whose group and version the server offers. Throws when Karpenter is not among them.
    const std::vector<ApiResource>& resources(const Control& control);

    void pause(std::chrono::milliseconds duration, const Control& control) { m_transport->pause(duration, control); }
    /// The server's warnings since the last call of this, each once.
    Findings takeWarnings();
    /// The server's words, without what they quote from the hidden fields of the objects read and sent so far.
    std::string quotable(std::string_view text) const { return m_quotes.filtered(text); }

private:
    Value call(HttpRequest request, const Control& control, Patience patience = Patience::Full);
    void noteWarnings(const HttpRequest& request, const HttpResponse& response);
    [[noreturn]] void fail(const HttpRequest& request, const HttpResponse& response) const;

    ClusterAccess m_access;
    std::shared_ptr<HttpTransport> m_transport;
    Credentials m_credentials{m_access};
    std::vector<ApiResource> m_resources;
    Findings m_warnings;
    QuoteFilter m_quotes;
};

} // namespace cutlist
