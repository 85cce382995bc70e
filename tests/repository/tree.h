#pragma once

#include "formats/input/read_project.h"
#include "rendering/sandbox.h"
#include "repository/input.h"

#include <fmt/core.h>

// Small repositories, written out for one test each.
namespace cutlist::test {

inline Files operator+(Files files, const Files& more) {
    for (const auto& [name, text] : more)
        files[name] = text;
    return files;
}

/// `metadata` and `rest` are fields in flow style.
inline std::string objectText(const std::string& type, const std::string& metadata, const std::string& rest) {
    const std::size_t slash = type.rfind('/');
    return fmt::format("---\napiVersion: {}\nkind: {}\nmetadata: {{{}}}\n{}\n", type.substr(0, slash),
                       type.substr(slash + 1), metadata, rest);
}

/// Its replicas are on its seventh line, and its request on its last.
inline std::string app(const std::string& name, const std::string& replicas = "1", const std::string& cpu = "1") {
    return fmt::format("---\napiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: {}\nspec:\n  replicas: {}\n"
                       "  template:\n    spec:\n      containers:\n      - name: main\n        image: app\n"
                       "        resources:\n          requests:\n            cpu: {}\n",
                       name, replicas, cpu);
}

inline Files chart(const std::string& folder, const std::string& replicas = "1") {
    return {
        {folder + "/Chart.yaml", "apiVersion: v2\nname: app\nversion: 1.0.0\n"},
        {folder + "/values.yaml", "replicas: " + replicas + "\ncpu: 1\n"},
        {folder + "/templates/app.yaml", app("{{ .Release.Name }}", "{{ .Values.replicas }}", "{{ .Values.cpu }}")}};
}

inline std::string overlay(const std::string& base, int replicas) {
    return fmt::format("resources: [{}]\nreplicas: [{{name: web, count: {}}}]\n", base, replicas);
}

inline std::string scenario(const std::string& spec) {
    return objectText("cutlist/v1/Scenario", "name: s", "spec: {" + spec + "}");
}

inline std::string configMap(const std::string& name, const std::string& data) {
    return objectText("v1/ConfigMap", "namespace: flux-system, name: " + name, "data: {" + data + "}");
}

inline const std::string ownSource = "sourceRef: {kind: GitRepository, name: flux-system}";

inline std::string fluxPath(const std::string& name, const std::string& spec, const std::string& source = ownSource) {
    return objectText("kustomize.toolkit.fluxcd.io/v1/Kustomization", "namespace: flux-system, name: " + name,
                      "spec: {" + source + ", " + spec + "}");
}

inline std::string fluxRelease(const std::string& name, const std::string& spec) {
    return objectText("helm.toolkit.fluxcd.io/v2/HelmRelease", "namespace: flux-system, name: " + name,
                      "spec: {chart: {spec: {chart: ./chart, " + ownSource + "}}, " + spec + "}");
}

/// A cluster that deploys the folder `apps`.
inline Files fluxCluster(const std::string& spec = "") {
    return {{"clusters/prod/apps.yaml", fluxPath("apps", "path: ./apps, " + spec)}};
}

inline const std::string ownUrl = "repoURL: 'https://example.com/fleet.git'";

inline std::string argoApp(const std::string& name, const std::string& source,
                           const std::string& destination = "namespace: shop") {
    return objectText("argoproj.io/v1alpha1/Application", "name: " + name,
                      fmt::format("spec: {{destination: {{{}}}, source: {{{}, {}}}}}", destination, ownUrl, source));
}

inline std::string argoSet(const std::string& generator, const std::string& name, const std::string& path,
                           const std::string& more = "") {
    return objectText(
        "argoproj.io/v1alpha1/ApplicationSet", "name: set",
        fmt::format("spec: {{generators: [{}], template: {{metadata: {{name: '{}'}}, spec: {{destination: "
                    "{{namespace: '{}'}}, source: {{{}, path: '{}'}}}}}}, {}}}",
                    generator, name, name, ownUrl, path, more));
}

/// A Sandbox whose caches are its own too.
class Tree : public Sandbox {
public:
    explicit Tree(const Files& files) : Sandbox(files) { qputenv("XDG_CACHE_HOME", at("cache").c_str()); }

    std::vector<std::string> paths() const { return {at("repository")}; }
    Project read(const InputOptions& options = {}) const { return readInput(paths(), options); }

    /// "apps/web.yaml:7"
    QString placeOf(const Location& location) const {
        return QString::fromStdString(location.file + ":" + std::to_string(location.line))
            .remove(at("repository/").c_str());
    }

    /// "shop/web=3 | HelmRelease/api": the replicas of each workload, and what is unread.
    QString outline(const Project& project) const {
        QStringList parts;
        for (const Workload& workload : project.workloads)
            parts << QString::fromStdString(workload.name + "=" + std::to_string(workload.replicas));
        parts.sort();
        for (const Unread& unread : project.unread)
            parts << QString::fromStdString("| " + unread.label()).remove(at("repository/").c_str());
        return parts.join(' ');
    }
};

} // namespace cutlist::test
