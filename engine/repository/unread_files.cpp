#include "repository/unread_files.h"

#include "core/among.h"
#include "core/text.h"
#include "formats/input/limits.h"
#include "formats/reading/content.h"
#include "repository/file_names.h"

#include <algorithm>
#include <fstream>

namespace cutlist::repo {
namespace {

bool matchesAny(std::string_view text, std::initializer_list<std::string_view> patterns) {
    return std::ranges::any_of(patterns, [&](std::string_view pattern) { return globMatches(pattern, text); });
}

bool deploysPods(std::string_view resourceType) {
    return matchesAny(resourceType,
                      {"helm_release", "kubectl_manifest", "kubernetes_manifest", "kustomization_resource",
                       "kubernetes_deployment*", "kubernetes_stateful_set*", "kubernetes_daemon*set*",
                       "kubernetes_job*", "kubernetes_cron_job*", "kubernetes_pod", "kubernetes_pod_v1",
                       "kubernetes_replication_controller*", "argocd_application*"});
}

} // namespace

std::optional<Unread> unreadIn(const fs::path& file) {
    const std::string name = lowerCase(file.filename().string());
    const auto whole = [&](const char* kind, const char* reason, const char* remedy) {
        return Unread{kind, file.string(), {file.string(), 0}, reason, remedy, {}, contentOfFiles(file)};
    };
    if (matchesAny(name, {"*.tf.json", "*.tofu.json"}) &&
        std::ranges::any_of(split(startOfFile(file), '"'), deploysPods))
        return whole("File", "Terraform in JSON is not read", "give the output of `terraform show -json`");
    if (isHelmfileName(file) || file.parent_path().filename() == "helmfile.d")
        return whole("Helmfile", "the releases of a helmfile are not rendered", "give its folder, with --render");
    if (isKustomizationName(file))
        return whole("Kustomization", "a kustomization is not built", "give its folder");
    if (name.ends_with(".jsonnet"))
        return whole("File", "Jsonnet is not evaluated", "give the manifests that it yields");
    if (isTemplate(file))
        if (const std::string text = startOfFile(file);
            text.find("apiVersion") != text.npos && text.find("kind") != text.npos)
            return whole("File", "a template of manifests is not filled in", "give the manifests that it yields");
    return std::nullopt;
}

bool isTemplate(const fs::path& file) {
    return isAmong(lowerCase(file.extension().string()),
                   {".tpl", ".tftpl", ".tmpl", ".gotmpl", ".j2", ".jinja", ".jinja2", ".template", ".erb"});
}

std::string startOfFile(const fs::path& file) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    std::string text(error ? 0 : std::min<std::uintmax_t>(size, limit::objectBytes), '\0');
    if (!text.empty())
        std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text));
    return text;
}

std::uint64_t contentOfFiles(const fs::path& path) {
    std::error_code error;
    if (!fs::is_directory(path, error))
        return contentOfText(startOfFile(path));
    std::uint64_t sum = 0;
    for (fs::recursive_directory_iterator entry(path, error), end; !error && entry != end; entry.increment(error)) {
        std::error_code ignored;
        // A link may lead out of the repository.
        if (entry->path().filename().string().starts_with('.') || entry->is_symlink(ignored))
            entry.disable_recursion_pending();
        else if (entry->is_regular_file(ignored))
            sum += contentOfText(startOfFile(entry->path()),
                                 contentOfText(entry->path().lexically_relative(path).string()));
    }
    return sum;
}

} // namespace cutlist::repo
