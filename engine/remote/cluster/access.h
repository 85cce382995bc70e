#pragma once

#include "core/process.h"
#include "core/value.h"
#include "remote/http.h"

namespace cutlist {

/// A kubeconfig's `exec` entry: a program that prints credentials.
struct CredentialPlugin {
    enum class Interaction : std::uint8_t { Never, IfAvailable, Always };

    Command command;
    std::string apiVersion;
    Interaction interaction = Interaction::IfAvailable;
    Value clusterInfo; ///< Null unless `provideClusterInfo` is set.
    std::string installHint;
};

/// How to reach one cluster as one user. It holds secrets: show only `context` and `server`.
struct ClusterAccess {
    std::string context;
    std::string server;         ///< With any path prefix, and no final slash.
    std::string ns = "default"; ///< For objects that state none.
    TlsSettings tls;
    std::string proxy; ///< Empty for none.
    std::string token;
    std::string tokenFile; ///< Beats `token`, when it can be read.
    std::string username;
    std::string password;
    std::optional<CredentialPlugin> plugin;
    std::vector<HttpHeader> impersonation;
    HttpTimeouts timeouts;
    bool hasTerminal = false; ///< Whether a plugin may ask the user questions.
};

} // namespace cutlist
