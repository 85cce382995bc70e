#pragma once

#include "core/files.h"
#include "support/paths.h"

#include <QStandardPaths>

#include <filesystem>

namespace cutlist::test {

/// A copy of resources/example-repository to change: Flux, with the environments prod and staging.
class ExampleRepository {
public:
    explicit ExampleRepository(std::string folder) : m_folder(std::move(folder)) {
        std::filesystem::copy(sourcePath("resources/example-repository"), m_folder,
                              std::filesystem::copy_options::recursive);
    }

    static bool canBeRendered() {
        return !QStandardPaths::findExecutable("helm").isEmpty() &&
               !QStandardPaths::findExecutable("kustomize").isEmpty();
    }

    std::string path(const std::string& name) const { return m_folder + '/' + name; }
    std::string read(const std::string& name) const { return readFile(path(name)); }
    void write(const std::string& name, const std::string& text) const { writeFile(path(name), text); }
    /// Throws unless the file has `from`.
    void replace(const std::string& name, const std::string& from, const std::string& to) const {
        std::string text = read(name);
        write(name, text.replace(text.find(from), from.size(), to));
    }

private:
    std::string m_folder;
};

/// A release whose chart is in a repository that nothing fetches from.
inline constexpr const char* remoteRelease = R"(apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: charts, namespace: shop}
spec: {url: "https://charts.invalid"}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: search, namespace: shop}
spec:
  chart: {spec: {chart: search, version: 1.2.3, sourceRef: {kind: HelmRepository, name: charts}}}
)";

} // namespace cutlist::test
