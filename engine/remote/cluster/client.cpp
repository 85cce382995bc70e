#include "remote/cluster/client.h"

#include "core/text.h"
#include "formats/kinds/role.h"
#include "formats/text/yaml_writer.h"
#include "remote/json.h"
#include "remote/url.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

namespace cutlist {
namespace {

using ErrorKind = RemoteError::Kind;

constexpr int pageSize = 500;
constexpr int maxRetries = 10;
constexpr int maxRestarts = 3;
constexpr std::int64_t longestWaitSeconds = 60;
constexpr std::chrono::seconds shortPatience(3);
constexpr std::chrono::milliseconds reconnectStep(50);

/// Only a server that says when to come back is tried again: an unknown field, for one, is a 500 for good.
std::optional<std::chrono::seconds> retryDelay(const HttpResponse& response) {
    const auto seconds = parseInteger(response.header("retry-after"));
    if ((response.status != 429 && response.status < 500) || !seconds || *seconds < 0 || *seconds > longestWaitSeconds)
        return {};
    return std::chrono::seconds(*seconds);
}

/// A proxy's error page may be long, and anything but text.
std::string excerpt(std::string_view body) {
    std::string text(trim(body).substr(0, 200));
    std::ranges::replace_if(
        text, [](char letter) { return letter < ' ' || letter > '~'; }, ' ');
    return text;
}

std::vector<ApiResource> servedResources(const Value& discovery) {
    std::set<std::string> served{"v1"};
    for (const Value& group : discovery["groups"].items())
        for (const Value& version : group["versions"].items())
            served.insert(version["groupVersion"].text());
    std::vector<ApiResource> resources;
    for (const ApiKind& kind : plannedKinds())
        for (const std::string_view version : kind.versions)
            if (ApiResource resource{&kind, std::string(version)}; served.contains(resource.apiVersion())) {
                resources.push_back(std::move(resource));
                break;
            }
    return resources;
}

} // namespace

ClusterClient::ClusterClient(ClusterAccess access, std::shared_ptr<HttpTransport> transport)
    : m_access(std::move(access)), m_transport(std::move(transport)) {}

Value ClusterClient::get(const std::string& path, const Control& control) {
    try {
        Value object = call({.url = path}, control);
        m_quotes.learn(object);
        return object;
    } catch (const ApiError& error) {
        if (error.kind() == ErrorKind::NotFound)
            return {};
        throw;
    }
}

Value ClusterClient::post(const std::string& path, const Value& body, const Control& control) {
    return call({"POST", path, {{"Content-Type", "application/json"}}, writeJson(body, 0)}, control);
}

Value ClusterClient::apply(const std::string& path, const Value& object, WriteOptions options, const Control& control) {
    m_quotes.learn(object);
    return call({"PATCH",
                 fmt::format("{}?fieldManager={}{}{}", path, fieldManager, options.dryRun ? "&dryRun=All" : "",
                             options.force ? "&force=true" : ""),
                 {{"Content-Type", "application/apply-patch+yaml"}},
                 writeJson(object, 0)},
                control);
}

void ClusterClient::setManagedFields(const std::string& path, const Value& live, const Value& entries,
                                     const Control& control) {
    const Value metadata =
        Value::map({{"resourceVersion", live["metadata"]["resourceVersion"]}, {"managedFields", entries}});
    call({"PATCH",
          fmt::format("{}?fieldManager={}", path, fieldManager),
          {{"Content-Type", "application/merge-patch+json"}},
          writeJson(Value::map({{"metadata", metadata}}), 0)},
         control);
}

bool ClusterClient::list(const ApiResource& resource, const std::function<void(std::vector<Value>&)>& take,
                         const std::function<void()>& restart, Patience patience, const Control& control) {
    const std::string first = fmt::format("{}?limit={}", resource.path(), pageSize);
    const std::string stage = fmt::format("Listing {}", resource.kind->plural);
    std::string token;
    std::int64_t count = 0;
    control.report(stage, 0, 0);
    for (int restarts = 0;;) {
        Value page;
        try {
            page =
                call({.url = token.empty() ? first : first + "&continue=" + percentEncode(token)}, control, patience);
        } catch (const ApiError& error) {
            if (error.kind() == ErrorKind::NotFound && count == 0)
                return false;
            if (error.status() != 410)
                throw;
            if (++restarts > maxRestarts)
                throw RemoteError(ErrorKind::Rejected,
                                  fmt::format("the list of {} expired {} times before its last page (410 Gone)",
                                              resource.kind->plural, restarts),
                                  "try again over a faster connection, or when the cluster is less busy");
            token.clear();
            count = 0;
            restart();
            continue;
        }
        const std::string next = page["metadata"]["continue"].text();
        if (!page.find("items") || (!next.empty() && next == token))
            throw RemoteError(ErrorKind::BadReply,
                              fmt::format("the reply is not a valid list of {}", resource.kind->plural),
                              "check that the server is a Kubernetes API server");
        std::vector<Value>& items = page.ensure({"items"}).items();
        for (Value& item : items) {
            item.set("apiVersion", resource.apiVersion());
            item.set("kind", std::string(resource.kind->kind));
        }
        count += std::ssize(items);
        take(items);
        const auto remaining = parseInteger(page["metadata"]["remainingItemCount"].text());
        control.report(stage, count, next.empty() ? count : remaining ? count + *remaining : 0);
        if (next.empty())
            return true;
        token = next;
    }
}

const std::vector<ApiResource>& ClusterClient::resources(const Control& control) {
    if (!m_resources.empty())
        return m_resources;
    control.report("Connecting", 0, 0);
    const Value discovery = get("/apis", control);
    if (!discovery["groups"].isList())
        throw RemoteError(ErrorKind::BadReply, m_access.server + " is not a Kubernetes API server",
                          "check the server's address in the kubeconfig");
    std::vector<ApiResource> served = servedResources(discovery);
    if (std::ranges::none_of(served, [](const ApiResource& resource) {
            return roleOf(resource.apiVersion(), resource.kind->kind) == KindRole::Pool;
        }))
        throw RemoteError(
            ErrorKind::NotFound,
            fmt::format("Karpenter is not installed in context \"{}\": it has no karpenter.sh NodePool API",
                        m_access.context),
            "install Karpenter, or choose another context");
    return m_resources = std::move(served);
}

Findings ClusterClient::takeWarnings() {
    return std::exchange(m_warnings, {});
}

Value ClusterClient::call(HttpRequest request, const Control& control, Patience patience) {
    request.url.insert(0, m_access.server);
    request.headers.push_back({"Accept", "application/json"});
    request.proxy = m_access.proxy;
    request.timeouts = m_access.timeouts;
    bool signedInAgain = false;
    std::chrono::seconds waited(0);
    for (int retries = 0;;) {
        HttpRequest attempt = request;
        m_credentials.addTo(attempt, control);
        HttpResponse response;
        try {
            response = m_transport->send(attempt, control);
        } catch (const RemoteError& error) {
            // A write may have landed, so only a read is sent again.
            if (error.kind() != ErrorKind::CutOff || request.method != "GET" || ++retries > maxRetries)
                throw;
            m_transport->pause(reconnectStep * retries, control);
            continue;
        }
        noteWarnings(attempt, response);
        if (response.succeeded()) {
            Value reply = parseJsonObject(std::move(response.body));
            if (reply.isNull())
                throw RemoteError(ErrorKind::BadReply,
                                  fmt::format("the reply from {} is cut off or not JSON", m_access.server),
                                  "check the server's address and any proxy, and try again");
            return reply;
        }
        if (response.status == 401 && m_credentials.forget() && !std::exchange(signedInAgain, true))
            continue;
        const auto delay = retryDelay(response);
        if (!delay || ++retries > maxRetries || (patience == Patience::Short && (waited += *delay) > shortPatience))
            fail(attempt, response);
        control.report("Waiting, as the server asks", retries, maxRetries);
        m_transport->pause(*delay, control);
    }
}

void ClusterClient::noteWarnings(const HttpRequest& request, const HttpResponse& response) {
    for (const HttpHeader& header : response.headers) {
        const std::size_t open = header.value.find('"');
        if (header.name != "warning" || !header.value.starts_with("299 ") || open == std::string::npos)
            continue;
        Finding warning{Severity::Warning, "server-warning"};
        for (std::size_t at = open + 1; at < header.value.size() && header.value[at] != '"'; ++at)
            warning.message += header.value[header.value[at] == '\\' ? ++at : at];
        warning.message = "the server warns: " + quotable(withoutCredentials(std::move(warning.message), request));
        if (std::ranges::find(m_warnings, warning) == m_warnings.end())
            m_warnings.push_back(std::move(warning));
    }
}

void ClusterClient::fail(const HttpRequest& request, const HttpResponse& response) const {
    const Value status = parseJsonObject(response.body);
    // A proxy in front of the server may quote the request's headers.
    const std::string& message = status["message"].text();
    const std::string said = message.empty() ? excerpt(quotable(withoutCredentials(response.body, request)))
                                             : quotable(withoutCredentials(message, request));
    const auto error = [&](ErrorKind kind, const char* what, const char* remedy) {
        return ApiError(kind,
                        fmt::format("context \"{}\" {} ({}){}{}", m_access.context, what, response.status,
                                    said.empty() ? "" : ": ", said),
                        remedy, response.status, status["details"]["causes"]);
    };
    switch (response.status) {
    case 401:
        throw error(ErrorKind::Credentials, "does not accept the credentials",
                    m_access.server.starts_with("http:") ? "none are sent over plain http, so use https"
                                                         : "the token or certificate may have expired: sign in again");
    case 403:
        throw error(ErrorKind::Forbidden, "forbids this",
                    "ask for the ClusterRole cutlist-reader, and cutlist-applier to diff or apply");
    case 404:
        throw error(ErrorKind::NotFound, "has no such object or API", "");
    case 409:
        throw error(ErrorKind::Conflict, "reports a conflict", "");
    case 429:
        throw error(ErrorKind::Throttled, "has too many requests", "try again later");
    default:
        throw error(ErrorKind::Rejected, "refuses the request", "");
    }
}

} // namespace cutlist
