#pragma once

#include "core/control.h"
#include "remote/remote_error.h"

#include <chrono>
#include <memory>
#include <optional>
#include <vector>

namespace cutlist {

struct HttpHeader {
    std::string name;
    std::string value;
};

/// Certificates and keys are PEM text, and stay in memory.
struct TlsSettings {
    std::string authority; ///< Replaces the system's authorities, unless empty.
    std::string certificate;
    std::string key;
    std::string serverName; ///< The name to verify, in place of the URL's.
    bool skipVerification = false;
};

/// AWS Signature Version 4. Sign POSTs only: libcurl does not sort a query.
struct AwsSigning {
    std::string region;
    std::string service;
    std::string accessKey;
    std::string secretKey;
    std::string sessionToken;
};

struct HttpTimeouts {
    std::chrono::milliseconds connect = std::chrono::seconds(10);
    std::chrono::milliseconds silence = std::chrono::seconds(30); ///< The longest wait for the next byte.
    std::chrono::milliseconds total = std::chrono::minutes(10);
};

struct HttpRequest {
    std::string method = "GET";
    std::string url; ///< http or https. Redirects are returned, never followed.
    std::vector<HttpHeader> headers;
    std::string body;
    TlsSettings tls;
    std::optional<std::string> proxy; ///< Unset to follow the environment (see proxy.h); empty for none.
    std::optional<AwsSigning> signing;
    HttpTimeouts timeouts;
    std::size_t maxBodyBytes = std::size_t{256} << 20; ///< After gzip is undone.
};

/// A server's words, with "***" for any of the request's credentials that it quotes.
std::string withoutCredentials(std::string text, const HttpRequest& request);

struct HttpResponse {
    int status = 0;
    std::vector<HttpHeader> headers; ///< Names are in lower case.
    std::string body;

    bool succeeded() const { return status >= 200 && status < 300; }
    /// The first header of that lower-case name; empty when there is none.
    std::string_view header(std::string_view name) const;
};

/// The only way out to the network.
class HttpTransport {
public:
    virtual ~HttpTransport() = default;

    /// Returns any whole reply, whatever its status, and never retries. Throws RemoteError and Cancelled.
    virtual HttpResponse send(const HttpRequest& request, const Control& control) = 0;
    /// Waits before a retry. Throws Cancelled. A test overrides it so as not to wait.
    virtual void pause(std::chrono::milliseconds duration, const Control& control);
};

/// libcurl. It keeps connections open between calls, and serves one call at a time.
std::unique_ptr<HttpTransport> makeHttpTransport();

} // namespace cutlist
