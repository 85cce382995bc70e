#pragma once

#include "core/files.h"
#include "core/process.h"
#include "core/temporary_folder.h"
#include "core/text.h"
#include "formats/rendering/file_set.h"
#include "formats/rendering/renderer.h"

#include <QTest>

#include <algorithm>

namespace cutlist::test {

using Files = std::map<std::string, std::string>;

/// A repository, with a home, a PATH and caches of its own beside it, which this process has while it lives.
///
/// The PATH lacks `unshare`, so that a test meets the checks themselves and not the empty network behind them.
class Sandbox {
public:
    explicit Sandbox(const Files& files = {}) {
        for (const char* folder : {"repository", "outside", "bin", "home"})
            makeFolder(at(folder));
        write(files);
        for (const char* name : {"helm", "kustomize", "helmfile", "tar", "gzip", "sh", "touch"})
            if (!real(name).empty())
                std::filesystem::create_symlink(real(name), at("bin/") + name);
        qputenv("PATH", at("bin").c_str());
        qputenv("HOME", at("home").c_str());
        qunsetenv("XDG_CONFIG_HOME");
        for (const char* proxy : {"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "http_proxy", "https_proxy", "all_proxy"})
            qunsetenv(proxy);
    }

    Sandbox(const Sandbox&) = delete;

    ~Sandbox() {
        for (const auto& [name, value] : currentEnvironment())
            qunsetenv(name.c_str());
        for (const auto& [name, value] : m_before)
            qputenv(name.c_str(), value.c_str());
    }

    std::string at(const std::string& name) const { return (m_folder.path() / name).string(); }
    std::filesystem::path in(const std::string& name) const { return at("repository/" + name); }
    /// Where a program is installed. Empty when it is not.
    std::string real(const std::string& program) const { return findProgram(program, m_before); }

    /// The names count from the repository.
    void write(const Files& files) const {
        FileSet all;
        for (const auto& [name, text] : files)
            all.put(name, text);
        all.writeTo(at("repository"));
    }

    void uninstall(const std::string& program) const { std::filesystem::remove(at("bin/" + program)); }

    /// Puts a shell script in a program's place.
    void install(const std::string& program, const std::string& script) const {
        uninstall(program);
        writeFile(at("bin/" + program), "#!/bin/sh\n" + script + "\n");
        std::filesystem::permissions(at("bin/" + program), std::filesystem::perms::owner_all);
    }

    Renderer renderer(bool allowRemote = false) const {
        return Renderer({at("repository"), allowRemote, at("charts"), at("renders")});
    }

    /// The name and bytes of every file under one of its folders.
    std::string contentOf(const std::string& folder) const {
        std::vector<std::string> files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(at(folder)))
            files.push_back(entry.path().string() + (entry.is_regular_file() ? readFile(entry.path().string()) : ""));
        std::ranges::sort(files);
        return join(files, "\n");
    }

private:
    Environment m_before = currentEnvironment();
    TemporaryFolder m_folder;
};

inline std::string deployment(const std::string& name, const std::string& replicas = "1") {
    return "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: " + name + "\nspec:\n  replicas: " + replicas +
           "\n";
}

/// A chart of one Deployment, which has the release's name and the chart's, and `replicas` from the values.
inline Files chartFiles(const std::string& folder, const std::string& name,
                        const std::string& more = "version: 1.0.0") {
    return {{folder + "/Chart.yaml", "apiVersion: v2\nname: " + name + "\n" + more + "\n"},
            {folder + "/values.yaml", "replicas: 2\n"},
            {folder + "/templates/app.yaml",
             deployment("{{ .Release.Name }}-{{ .Chart.Name }}", "{{ .Values.replicas }}")}};
}

/// "web=3 api=1 | why something was left out": the replicas of each Deployment, and the omissions.
inline QString summary(const Rendered& rendered) {
    std::vector<std::string> parts;
    for (const RenderedObject& object : rendered.objects)
        if (const Value value = firstDocumentOf("object", object.text); value["kind"].text() == "Deployment")
            parts.push_back(value["metadata"]["name"].text() + "=" + value["spec"]["replicas"].text());
    std::ranges::sort(parts);
    for (const Omission& omission : rendered.omissions)
        parts.push_back("| " + omission.reason + "; " + omission.remedy);
    return QString::fromStdString(join(parts, " "));
}

} // namespace cutlist::test

#define NEEDS_PROGRAM(name)                                                                                            \
    if (cutlist::findProgram(name, cutlist::currentEnvironment()).empty())                                             \
    QSKIP(name " is not installed")

/// `*` stands for any text.
#define COMPARE_GLOB(actual, pattern)                                                                                  \
    do {                                                                                                               \
        const QString text = (actual);                                                                                 \
        QVERIFY2(cutlist::globMatches(QString(pattern).toStdString(), text.toStdString()), qPrintable(text));          \
    } while (false)
