#pragma once

#include "core/finding.h"
#include "core/value.h"

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <variant>

// What can be rendered, and what comes of it. Paths are absolute, or count from the current folder.
namespace cutlist {

struct RenderOptions {
    std::filesystem::path top;              ///< Of the repository. No path or link may lead out of it.
    bool allowRemote = false;               ///< `--render`: remote charts, remote bases and helmfile.
    std::filesystem::path chartCache = {};  ///< Empty for the user's.
    std::filesystem::path renderCache = {}; ///< Likewise.
    std::string kubeVersion = {};           ///< Such as "1.33". Empty for a recent one.
    /// Given an absolute path, whether to leave it out of a kustomization. Called from any thread.
    std::function<bool(const std::filesystem::path&)> isExcluded = {};
};

struct RemoteChart {
    /// "https://example.com/charts" or "oci://example.com/charts". With no `name`, the chart's own oci:// address.
    std::string repository;
    std::string name;
    std::string version; ///< Exact, a range, or empty for the newest.
};

/// One of Helm's `--set` arguments, in its syntax: `a.b[0]` and `3`.
struct HelmParameter {
    std::string name;
    std::string value;
    bool isString = false; ///< `--set-string`
};

/// A file within the chart, as Flux's `valuesFiles` names one of a remote chart.
struct ChartValuesFile {
    std::string path;
    bool optional = false;
};

/// A file of the repository, a file of the chart, or YAML text.
using HelmValues = std::variant<std::filesystem::path, ChartValuesFile, std::string>;

struct ChartRequest {
    std::variant<std::filesystem::path, RemoteChart> chart; ///< A path is a folder or a .tgz.
    std::string release;
    std::string ns = "default";                 ///< Helm does not write it into the objects; the caller must.
    std::vector<HelmValues> values = {};        ///< Weakest first.
    std::vector<HelmParameter> parameters = {}; ///< They beat `values`.
    /// Maps of kustomization fields, such as `patches` and `images`, applied to Helm's output in turn.
    std::vector<Value> postRenderers = {};
};

struct KustomizeRequest {
    /// With no kustomization in it, its manifests and those of its subfolders are taken, as Flux does.
    std::filesystem::path folder;
    /// Null, or the fields of a kustomization to lay over it, by kustomize's own names: `namespace`, `patches`,
    /// `images`, `components` (which count from `folder`), `namePrefix`, `replicas`, `commonLabels` and so on.
    Value overlay = {};
    /// For when a Secret's values are needed, as by `valuesFrom`. Such a render is never cached.
    bool keepSecrets = false;
};

struct HelmfileRequest {
    std::filesystem::path file; ///< helmfile.yaml, helmfile.yaml.gotmpl or helmfile.d
    std::string environment = "default";
    std::map<std::string, std::string> variables = {}; ///< What its templates see as environment variables.
};

struct HelmfileRelease {
    std::string name;
    std::string ns;
    std::string chart;
    std::string version;
};

/// Why something was left out, in the words of an Unread.
struct Omission {
    std::string reason;
    std::string remedy;
    std::string file = {}; ///< Set when a broken file was all that was lost.
    int line = 0;
};

struct RenderedObject {
    std::string text; ///< One YAML document, with no `---`. A Secret has only its name, namespace and labels.
    /// The template or manifest that it came from, counted from the top. Empty when that is not in the repository.
    std::string file;
};

struct Rendered {
    std::vector<RenderedObject> objects;
    /// Any of these makes the source unread. With objects as well, they are the part that could be rendered.
    std::vector<Omission> omissions;
    Findings notes;                  ///< With no location: the caller knows which object asked.
    std::vector<std::string> inputs; ///< The repository's files that went into it, counted from the top.
};

struct HelmfileListing {
    std::vector<HelmfileRelease> releases; ///< Those that are enabled and installed.
    std::optional<Omission> failure;
};

} // namespace cutlist
