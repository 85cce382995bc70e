#pragma once

#include "core/finding.h"
#include "core/value.h"

#include <map>

namespace cutlist {

/// What one cluster gets of a repository.
struct ClusterEnvironment {
    std::string name;
    std::string root;   ///< A folder, from the path that was given.
    std::string layout; ///< "Flux", "Argo CD", "helmfile", "kustomize", "Helm", or empty for plain files.

    bool operator==(const ClusterEnvironment&) const = default;
};

/// An object that has others deployed, such as a HelmRelease.
struct Referrer {
    std::string kind;
    std::string name;
    Location location;

    std::string label() const { return kind + "/" + name; }
    bool operator==(const Referrer&) const = default;
};

/// A chart that the environment installs, whether or not it could be rendered.
struct ChartRelease {
    Referrer referrer;
    std::string chart;      ///< Its name, such as "karpenter".
    std::string repository; ///< A URL; empty for a chart of this repository.
    std::string version;    ///< As stated, so it may be a range or empty.
    Value values;           ///< All that is laid over the chart's own. It may hold secrets, and is never shown.
    bool rendered = false;
};

/// An object that a template of a local chart yields.
struct TemplatedObject {
    std::string name; ///< "namespace/name", or the name alone.
    Referrer release;
};

/// What was learnt of the folders of an input, beyond their objects.
struct RepositoryFacts {
    std::vector<ClusterEnvironment> environments;
    std::string chosen; ///< The name of one of them.
    std::vector<ChartRelease> releases;
    std::vector<std::string> allowUnread; ///< Of the Scenario's `spec.sources`.
    std::vector<std::string> exclude;     ///< Those in force, from the flags or else the Scenario.
    std::vector<std::string> watched;     ///< The files and folders whose change calls for opening it again.
    std::map<std::string, std::vector<TemplatedObject>> templated; ///< By the template's file.
};

} // namespace cutlist
