#include "core/installation.h"
#include "core/text.h"
#include "core/wording.h"
#include "remote/http.h"
#include "remote/proxy.h"

#include <curl/curl.h>
#include <fmt/core.h>

#include <array>
#include <mutex>

namespace cutlist {
namespace {

using Clock = std::chrono::steady_clock;
using ErrorKind = RemoteError::Kind;
using StringList = std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)>;

void append(StringList& list, const std::string& text) {
    list.reset(curl_slist_append(list.release(), text.c_str()));
}

/// kubectl has one set of TLS settings for the server and for an https proxy. libcurl has options for each.
struct TlsOptions {
    CURLoption authority, authorityFolder, certificate, key, verifyPeer, verifyHost;
};
constexpr TlsOptions serverTls{CURLOPT_CAINFO_BLOB, CURLOPT_CAPATH,         CURLOPT_SSLCERT_BLOB,
                               CURLOPT_SSLKEY_BLOB, CURLOPT_SSL_VERIFYPEER, CURLOPT_SSL_VERIFYHOST};
constexpr TlsOptions proxyTls{CURLOPT_PROXY_CAINFO_BLOB, CURLOPT_PROXY_CAPATH,         CURLOPT_PROXY_SSLCERT_BLOB,
                              CURLOPT_PROXY_SSLKEY_BLOB, CURLOPT_PROXY_SSL_VERIFYPEER, CURLOPT_PROXY_SSL_VERIFYHOST};

/// One request on its way. It owns all that libcurl points to.
class Transfer {
public:
    Transfer(CURLM* pool, const HttpRequest& request) : m_pool(pool), m_request(request) {
        const std::optional<Url> url = parseUrl(request.url);
        if (!url || (url->scheme != "http" && url->scheme != "https"))
            throw RemoteError(ErrorKind::Unreachable, "the address is not an http or https URL");
        m_peer = url->authority();
        setAddress(*url);
        setTls(serverTls);
        setMessage();
        set(CURLOPT_NOSIGNAL, 1L);
        set(CURLOPT_ERRORBUFFER, m_detail.data());
        set(CURLOPT_CONNECTTIMEOUT_MS, static_cast<long>(request.timeouts.connect.count()));
        set(CURLOPT_TIMEOUT_MS, static_cast<long>(request.timeouts.total.count()));
        set(CURLOPT_WRITEFUNCTION, &Transfer::onBody);
        set(CURLOPT_WRITEDATA, this);
        set(CURLOPT_HEADERFUNCTION, &Transfer::onHeader);
        set(CURLOPT_HEADERDATA, this);
#if LIBCURL_VERSION_NUM >= 0x075700
        set(CURLOPT_QUICK_EXIT, 1L); // Or cancelling waits for a name lookup to end.
#endif
        curl_multi_add_handle(m_pool, m_handle.get());
    }

    ~Transfer() {
        curl_multi_remove_handle(m_pool, m_handle.get());
    }

    HttpResponse finish(const Control& control) {
        const std::stop_callback wake(control.stop, [this] { curl_multi_wakeup(m_pool); });
        for (int running = 1;;) {
            control.throwIfCancelled();
            if (const CURLMcode code = curl_multi_perform(m_pool, &running); code != CURLM_OK)
                throw RemoteError(ErrorKind::Unreachable, curl_multi_strerror(code));
            if (running == 0)
                break;
            if (Clock::now() - m_lastHeard > m_request.timeouts.silence)
                fail(CURLE_OPERATION_TIMEDOUT);
            curl_multi_poll(m_pool, nullptr, 0, 100, nullptr);
        }
        int queued = 0;
        if (const CURLMsg* done = curl_multi_info_read(m_pool, &queued); done && done->data.result != CURLE_OK)
            fail(done->data.result);
        long status = 0;
        curl_easy_getinfo(m_handle.get(), CURLINFO_RESPONSE_CODE, &status);
        m_response.status = static_cast<int>(status);
        constexpr std::size_t maxHeaders = 1000;
        curl_header* header = nullptr;
        while (m_response.headers.size() < maxHeaders &&
               (header = curl_easy_nextheader(m_handle.get(), CURLH_HEADER, -1, header)))
            m_response.headers.push_back({lowerCase(header->name), header->value});
        return std::move(m_response);
    }

private:
    template <typename T>
    void set(CURLoption option, T value) {
        if (const CURLcode code = curl_easy_setopt(m_handle.get(), option, value); code != CURLE_OK)
            throw RemoteError(ErrorKind::Unreachable, fmt::format("libcurl refuses option {}: {}",
                                                                  static_cast<int>(option), curl_easy_strerror(code)));
    }

    void setBlob(CURLoption option, const std::string& pem) {
        curl_blob blob{const_cast<char*>(pem.data()), pem.size(), CURL_BLOB_COPY};
        if (!pem.empty())
            set(option, &blob);
    }

    void addHeader(const std::string& name, const std::string& value) {
        if ((name + value).find_first_of(std::string_view("\r\n\0", 3)) != std::string::npos)
            throw RemoteError(ErrorKind::Credentials, fmt::format("the {} header would hold a line break", name),
                              "remove it from the setting that supplies the value");
        append(m_headers, name + (value.empty() ? ";" : ": " + value));
    }

    void setAddress(Url url) {
        const std::string proxy = m_request.proxy ? *m_request.proxy : proxyFor(url, currentEnvironment());
        set(CURLOPT_PROXY, proxy.c_str());
        set(CURLOPT_NOPROXY, "");
        set(CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
        if (!proxy.empty()) {
            set(CURLOPT_PROXYPORT, static_cast<long>(proxyPortOf(proxy)));
            m_peer += " (through a proxy)";
        }
        if (const std::optional<Url> address = parseUrl(proxy); address && address->scheme == "https") {
            m_secureProxy = address->authority();
            setTls(proxyTls);
        }
        if (m_request.tls.serverName.empty() || url.scheme != "https") {
            set(CURLOPT_URL, m_request.url.c_str());
            return;
        }
        // libcurl verifies the URL's name, so the URL gets that name and the connection goes to the real host.
        append(m_route, "::" + url.authority());
        set(CURLOPT_CONNECT_TO, m_route.get());
        addHeader("Host", url.authority());
        url.host = m_request.tls.serverName;
        set(CURLOPT_URL, url.toString().c_str());
    }

    void setTls(const TlsOptions& options) {
        const TlsSettings& tls = m_request.tls;
        setBlob(options.authority, tls.authority);
        if (!tls.authority.empty()) // Some TLS libraries have no such folder, and say so.
            curl_easy_setopt(m_handle.get(), options.authorityFolder, nullptr);
        setBlob(options.certificate, tls.certificate);
        setBlob(options.key, tls.key);
        set(options.verifyPeer, tls.skipVerification ? 0L : 1L);
        set(options.verifyHost, tls.skipVerification ? 0L : 2L);
    }

    void setMessage() {
        for (const HttpHeader& header : m_request.headers)
            addHeader(header.name, header.value);
        if (const auto& signing = m_request.signing) {
            set(CURLOPT_AWS_SIGV4, fmt::format("aws:amz:{}:{}", signing->region, signing->service).c_str());
            set(CURLOPT_USERNAME, signing->accessKey.c_str());
            set(CURLOPT_PASSWORD, signing->secretKey.c_str());
            if (!signing->sessionToken.empty())
                addHeader("X-Amz-Security-Token", signing->sessionToken);
        }
        if (m_request.method != "GET") {
            set(CURLOPT_CUSTOMREQUEST, m_request.method.c_str());
            set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(m_request.body.size()));
            set(CURLOPT_POSTFIELDS, m_request.body.data());
        }
        set(CURLOPT_HTTPHEADER, m_headers.get());
        set(CURLOPT_USERAGENT, fmt::format("cutlist/{}", version()).c_str());
        set(CURLOPT_ACCEPT_ENCODING, "");
    }

    static std::size_t onBody(char* bytes, std::size_t /*unit*/, std::size_t count, Transfer* self) {
        self->m_lastHeard = Clock::now();
        if (self->m_response.body.size() + count > self->m_request.maxBodyBytes) {
            self->m_tooLarge = true;
            return 0;
        }
        self->m_response.body.append(bytes, count);
        return count;
    }

    static std::size_t onHeader(char* /*bytes*/, std::size_t /*unit*/, std::size_t count, Transfer* self) {
        self->m_lastHeard = Clock::now();
        return count;
    }

    [[noreturn]] void fail(CURLcode code) const {
        const std::string detail = m_detail.front() ? m_detail.data() : curl_easy_strerror(code);
        if (m_tooLarge)
            throw RemoteError(ErrorKind::BadReply,
                              fmt::format("the reply from {} is larger than {}", m_peer,
                                          sayAmount("memory", static_cast<std::int64_t>(m_request.maxBodyBytes))));
        long tunnelStatus = 0;
        curl_easy_getinfo(m_handle.get(), CURLINFO_HTTP_CONNECTCODE, &tunnelStatus);
        if (tunnelStatus >= 300)
            throw RemoteError(ErrorKind::Unreachable,
                              fmt::format("cannot reach {}: the proxy refuses ({})", m_peer, tunnelStatus),
                              "check the proxy's address, user and password");
        // The server's handshake starts only once the proxy has opened the tunnel.
        const std::string shaking = m_secureProxy.empty() || tunnelStatus != 0 ? m_peer : "the proxy " + m_secureProxy;
        switch (code) {
        case CURLE_OPERATION_TIMEDOUT:
            throw RemoteError(ErrorKind::TimedOut, fmt::format("{} did not answer in time", m_peer),
                              "check the network, VPN or proxy, and try again");
        case CURLE_PEER_FAILED_VERIFICATION:
            throw RemoteError(ErrorKind::Tls, fmt::format("the certificate of {} is not trusted ({})", shaking, detail),
                              "check the certificate authority and the server's name");
        case CURLE_SSL_CACERT_BADFILE:
        case CURLE_SSL_CERTPROBLEM:
        case CURLE_SSL_CONNECT_ERROR:
            throw RemoteError(ErrorKind::Tls, fmt::format("no secure connection to {} ({})", shaking, detail),
                              "check the address, the certificates and the key");
        case CURLE_PARTIAL_FILE:
        case CURLE_GOT_NOTHING:
        case CURLE_RECV_ERROR:
        case CURLE_SEND_ERROR:
        case CURLE_HTTP2:
        case CURLE_HTTP2_STREAM:
            throw RemoteError(ErrorKind::CutOff, fmt::format("the reply from {} was cut off ({})", m_peer, detail),
                              "try again");
        case CURLE_BAD_CONTENT_ENCODING:
        case CURLE_WEIRD_SERVER_REPLY:
        case CURLE_UNSUPPORTED_PROTOCOL:
            throw RemoteError(ErrorKind::BadReply,
                              fmt::format("the reply from {} cannot be read ({})", m_peer, detail));
        default: // libcurl's detail may quote a proxy's URL, password included.
            throw RemoteError(ErrorKind::Unreachable,
                              fmt::format("cannot reach {} ({})", m_peer, curl_easy_strerror(code)),
                              "check the address, the network and any VPN or proxy");
        }
    }

    CURLM* m_pool;
    const HttpRequest& m_request;
    std::string m_peer;
    std::string m_secureProxy; ///< "host:port"; empty unless the proxy is an https one.
    std::array<char, CURL_ERROR_SIZE> m_detail{};
    StringList m_headers{nullptr, curl_slist_free_all};
    StringList m_route{nullptr, curl_slist_free_all};
    std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> m_handle{curl_easy_init(), curl_easy_cleanup};
    HttpResponse m_response;
    Clock::time_point m_lastHeard = Clock::now();
    bool m_tooLarge = false;
};

class CurlTransport final : public HttpTransport {
public:
    CurlTransport() {
        curl_global_init(CURL_GLOBAL_DEFAULT); // Counted, and safe on any thread.
        m_pool = curl_multi_init();
    }

    ~CurlTransport() override {
        curl_multi_cleanup(m_pool);
        curl_global_cleanup();
    }

    HttpResponse send(const HttpRequest& request, const Control& control) override {
        const std::lock_guard lock(m_mutex);
        return Transfer(m_pool, request).finish(control);
    }

private:
    std::mutex m_mutex;
    CURLM* m_pool = nullptr;
};

} // namespace

std::unique_ptr<HttpTransport> makeHttpTransport() {
    return std::make_unique<CurlTransport>();
}

} // namespace cutlist
