#include "formats/input/unread_files.h"

#include "core/among.h"
#include "core/text.h"
#include "formats/reading/content.h"

#include <algorithm>
#include <fstream>

namespace cutlist {
namespace {

namespace fs = std::filesystem;

constexpr const char* terraformReason = "Terraform is not read";
constexpr const char* terraformRemedy = "give the manifests that it applies, or a dump of the cluster";

/// No file of these sorts is longer, unless it is not what its name says.
std::string startOf(const fs::path& file) {
    constexpr std::uintmax_t mostBytes = std::uintmax_t{16} << 20;
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    std::string text(error ? 0 : std::min(size, mostBytes), '\0');
    if (!text.empty())
        std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text));
    return text;
}

bool matchesAny(std::string_view text, std::initializer_list<std::string_view> patterns) {
    return std::ranges::any_of(patterns, [&](std::string_view pattern) { return globMatches(pattern, text); });
}

bool isTerraform(const std::string& name) {
    return matchesAny(name, {"*.tf", "*.tofu", "*.tf.json", "*.tofu.json"});
}

bool deploysPods(std::string_view resourceType) {
    return matchesAny(resourceType,
                      {"helm_release", "kubectl_manifest", "kubernetes_manifest", "kustomization_resource",
                       "kubernetes_deployment*", "kubernetes_stateful_set*", "kubernetes_daemon*set*",
                       "kubernetes_job*", "kubernetes_cron_job*", "kubernetes_pod", "kubernetes_pod_v1",
                       "kubernetes_replication_controller*", "argocd_application*"});
}

std::vector<Unread> terraformResourcesIn(const fs::path& file) {
    const std::string text = startOf(file);
    const auto entry = [&](std::string kind, std::string name, int line) {
        return Unread{std::move(kind), std::move(name), {file.string(), line}, terraformReason, terraformRemedy};
    };
    std::vector<Unread> found;
    if (file.extension() == ".json") {
        if (std::ranges::any_of(split(text, '"'), deploysPods))
            found.push_back(entry("File", file.string(), 0));
        for (Unread& whole : found)
            whole.content = contentOfText(text);
        return found;
    }
    int number = 0;
    for (std::string line : split(text, '\n')) {
        ++number;
        const std::uint64_t content = contentOfText(line);
        std::ranges::replace_if(
            line, [](char c) { return c == '"' || c == '{' || c == '\t' || c == '\r'; }, ' ');
        std::vector<std::string> words = split(line, ' ');
        std::erase(words, "");
        if (words.size() >= 3 && words[0] == "resource" && deploysPods(words[1]))
            found.push_back(entry(words[1], words[2], number));
        // What lies between two of them goes with the first.
        if (!found.empty())
            found.back().content = found.back().content * 31 + content;
    }
    return found;
}

} // namespace

std::vector<Unread> unreadIn(const fs::path& file) {
    const std::string name = lowerCase(file.filename().string());
    const auto whole = [&](const char* kind, const char* reason, const char* remedy) {
        return std::vector<Unread>{{kind, file.string(), {file.string(), 0}, reason, remedy, {}, contentOfFiles(file)}};
    };
    if (isTerraform(name))
        return terraformResourcesIn(file);
    if (matchesAny(name, {"helmfile.y*ml", "helmfile.y*ml.gotmpl"}) || file.parent_path().filename() == "helmfile.d")
        return whole("Helmfile", "the releases of a helmfile are not rendered",
                     "give the output of `helmfile template`");
    if (isAmong(name, {"kustomization.yaml", "kustomization.yml", "kustomization"}))
        return whole("Kustomization", "a kustomization is not built", "give its folder, with --render");
    if (name.ends_with(".jsonnet"))
        return whole("File", "Jsonnet is not evaluated", "give the manifests that it yields");
    if (isTemplate(file))
        if (const std::string text = startOf(file);
            text.find("apiVersion") != text.npos && text.find("kind") != text.npos)
            return whole("File", "a template of manifests is not filled in", "give the manifests that it yields");
    return {};
}

bool isTemplate(const fs::path& file) {
    return isAmong(lowerCase(file.extension().string()),
                   {".tpl", ".tftpl", ".tmpl", ".gotmpl", ".j2", ".jinja", ".jinja2", ".template", ".erb"});
}

void refuseTerraform(const fs::path& file) {
    if (const std::string name = lowerCase(file.filename().string());
        isTerraform(name) || matchesAny(name, {"*.tfvars", "*.tfstate", "*.hcl"}))
        throw InputError({file.string(), 0}, terraformReason, terraformRemedy);
}

std::vector<Unread> unusedValuesOf(const fs::path& chart) {
    std::vector<Unread> found;
    std::error_code error;
    for (const fs::path& folder : {chart, chart / "values"}) {
        for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
            const fs::path& file = entry->path();
            if (matchesAny(file.lexically_relative(chart).string(),
                           {"values-*.y*ml", "values.*.y*ml", "values/*.y*ml"}))
                found.push_back({"File",
                                 file.string(),
                                 {file.string(), 0},
                                 "a chart is rendered with its defaults, and not with these values",
                                 "give the output of `helm template` with the values that the cluster gets",
                                 {},
                                 contentOfFiles(file)});
        }
    }
    return found;
}

std::uint64_t contentOfFiles(const fs::path& path) {
    std::error_code error;
    if (!fs::is_directory(path, error))
        return contentOfText(startOf(path));
    std::uint64_t sum = 0;
    for (fs::recursive_directory_iterator entry(path, error), end; !error && entry != end; entry.increment(error)) {
        std::error_code ignored;
        if (entry->path().filename().string().starts_with('.'))
            entry.disable_recursion_pending();
        else if (entry->is_regular_file(ignored))
            sum +=
                contentOfText(startOf(entry->path()), contentOfText(entry->path().lexically_relative(path).string()));
    }
    return sum;
}

} // namespace cutlist
