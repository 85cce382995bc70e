#pragma once

#include "core/process.h"
#include "remote/url.h"

namespace cutlist {

/// The proxy that kubectl would use; empty for none. It is HTTPS_PROXY or HTTP_PROXY, except for loopback and for
/// what NO_PROXY lists. libcurl's own choice differs: it proxies loopback, and reads ALL_PROXY. Nor will
/// CURLOPT_NOPROXY do: it would judge by tls-server-name, not by the host, and takes `.name` to cover `name`.
std::string proxyFor(const Url& url, const Environment& environment);

/// The port that kubectl would reach the proxy on. Where an http proxy states none, libcurl would take 1080.
int proxyPortOf(const std::string& proxy);

} // namespace cutlist
