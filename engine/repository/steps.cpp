#include "repository/steps.h"

#include "core/text.h"
#include "formats/input/provenance.h"
#include "formats/reading/content.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist::repo {

fs::path targetOf(const Work& work) {
    if (const auto* file = std::get_if<SurveyedFile>(&work))
        return file->path;
    if (const auto* kustomization = std::get_if<KustomizeRequest>(&work))
        return kustomization->folder;
    if (const auto* helmfile = std::get_if<HelmfileWork>(&work))
        return helmfile->request.file;
    const auto* chart = std::get_if<ChartRequest>(&work);
    return chart && std::holds_alternative<fs::path>(chart->chart) ? std::get<fs::path>(chart->chart) : fs::path();
}

Unread Deployer::unread(std::string reason, std::string remedy) const {
    return {self.kind, self.name, self.location, std::move(reason), std::move(remedy), ns, contentOf(object)};
}

Finding Deployer::finding(Severity severity, std::string code, std::string cause, std::string remedy) const {
    return {severity,  std::move(code), self.label() + ": " + cause, std::move(remedy), self.location,
            self.name, std::move(cause)};
}

bool isDeployer(const Document& document) {
    return isFollowedKind(document.apiVersion, document.kind);
}

std::string releaseNameOf(std::string name) {
    constexpr std::size_t longest = 53;
    constexpr std::size_t kept = 40;
    name = lowerCase(name);
    std::ranges::replace_if(
        name, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '.'; }, '-');
    name.erase(0, name.find_first_not_of("-."));
    name.erase(name.find_last_not_of("-.") + 1);
    if (name.size() > longest)
        return fmt::format("{}-{:012x}", name.substr(0, kept), contentOfText(name) >> 16);
    return name.empty() ? "release" : name;
}

} // namespace cutlist::repo
