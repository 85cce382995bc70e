#pragma once

#include "core/finding.h"
#include "remote/cluster/access.h"

namespace cutlist {

struct KubeContext {
    std::string name;
    std::string server; ///< "host:port"; empty when its cluster is missing.
    std::string user;
    std::string plugin; ///< The program that connecting would run; empty for none.
};

/// Kubeconfig files, merged as kubectl merges them. Nothing here connects or runs a plugin. Throws InputError.
class Kubeconfig {
public:
    /// A `path` stands alone. With an empty one, the files are those of KUBECONFIG, or else ~/.kube/config.
    /// `environment` also chooses the proxy, and is what plugins run with.
    /// In a pod, when they hold no context, the service account in `serviceAccountFolder` is the context "in-cluster".
    Kubeconfig(const std::string& path, Environment environment,
               std::string serviceAccountFolder = "/var/run/secrets/kubernetes.io/serviceaccount");

    /// By name.
    std::vector<KubeContext> contexts() const;
    const std::string& currentContext() const { return m_currentContext; }
    /// An empty name means the current context. Reads the certificate files that it names.
    ClusterAccess access(const std::string& context) const;

    /// A cluster, user or context, and where it was defined.
    struct Entry {
        Value settings;
        Location location;
    };

private:
    using Entries = std::map<std::string, Entry, std::less<>>;

    void merge(const std::string& path);
    bool isInPod() const;
    void addServiceAccount();
    std::string namespaceOf(const Entry& context) const;

    Environment m_environment;
    std::string m_serviceAccountFolder;
    std::vector<std::string> m_files;
    Entries m_clusters;
    Entries m_users;
    Entries m_contexts;
    std::string m_currentContext;
};

/// This process's environment under that of the user's login shell, which an app started from the desktop lacks.
/// Throws InputError when the shell fails.
Environment loginShellEnvironment(const Control& control);

} // namespace cutlist
