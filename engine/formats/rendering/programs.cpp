#include "formats/rendering/programs.h"

#include "core/files.h"
#include "core/text.h"
#include "formats/rendering/limits.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <utility>

namespace cutlist {
namespace {

namespace fs = std::filesystem;

const std::vector<std::string> withoutNetwork = {"--map-root-user", "--net", "--"};

void eraseEach(std::string& text, std::string_view part) {
    for (std::size_t at = 0; (at = text.find(part, at)) != text.npos;)
        text.erase(at, part.size());
}

/// Warnings and progress come first; the error is from its first "Error:" on.
std::string errorOnOneLine(std::string_view errors) {
    std::string said;
    bool found = false;
    for (const std::string& line : split(errors, '\n')) {
        std::string_view text = trim(line);
        if (text.empty() || text.starts_with("# Warning") || text.starts_with("Use --debug"))
            continue;
        if (lowerCase(text.substr(0, 6)) == "error:" && text.size() > 6) {
            if (std::exchange(found, true))
                break;
            said.clear();
            text = trim(text.substr(6));
        } else if (found && (text == "COMBINED OUTPUT:" || text == "STDERR:")) {
            break;
        }
        said += (said.empty() ? "" : " ") + std::string(text);
    }
    return said;
}

} // namespace

const Program& Program::required() const {
    if (path.empty())
        throw InputError(
            {}, name + " is not installed",
            fmt::format("install {}, and put it on the PATH", name == "kustomize" ? "kustomize or kubectl" : name));
    return *this;
}

Programs::Programs()
    : m_user(currentEnvironment()), m_helm(find("helm")), m_kustomize(find("kustomize")), m_helmfile(find("helmfile")),
      m_tar(find("tar")), m_unshare(find("unshare")) {
    if (m_kustomize.path.empty())
        if (Program kubectl = find("kubectl"); !kubectl.path.empty())
            m_kustomize = std::move(kubectl);
}

Program Programs::find(const std::string& name) const {
    const std::string path = findProgram(name, m_user);
    std::error_code error;
    return {name, path,
            fmt::format("{} {} {}", path, fs::file_size(path, error),
                        fs::last_write_time(path, error).time_since_epoch().count())};
}

fs::path Programs::helmSetting(const char* variable, const char* file) const {
    if (const std::string own = variableOf(m_user, variable); !own.empty())
        return fs::absolute(own);
    if (const std::string folder = variableOf(m_user, "HELM_CONFIG_HOME"); !folder.empty())
        return fs::absolute(folder) / file;
    if (const std::string folder = variableOf(m_user, "XDG_CONFIG_HOME"); !folder.empty())
        return fs::path(folder) / "helm" / file;
    return fs::path(variableOf(m_user, "HOME")) / ".config" / "helm" / file;
}

fs::path Programs::helmRepositoriesFile() const {
    return helmSetting("HELM_REPOSITORY_CONFIG", "repositories.yaml");
}

void Programs::lendLogins(Reach reach, Environment& environment) const {
    const auto lend = [&](std::initializer_list<const char*> names) {
        for (const char* name : names)
            if (const auto found = m_user.find(name); found != m_user.end())
                environment.insert(*found);
    };
    lend({"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "all_proxy", "no_proxy",
          "SSL_CERT_FILE", "SSL_CERT_DIR"});
    const fs::path usersHome = variableOf(m_user, "HOME");
    const fs::path home = environment["HOME"];
    std::error_code ignored;
    if (reach == Reach::Charts) {
        // Copies, since helmfile may log in, which rewrites them.
        const std::string docker = variableOf(m_user, "DOCKER_CONFIG");
        for (const auto& [from, to] :
             {std::pair{helmSetting("HELM_REGISTRY_CONFIG", "registry/config.json"), home / ".config/helm/registry"},
              std::pair{(docker.empty() ? usersHome / ".docker" : fs::path(docker)) / "config.json",
                        home / ".docker"}}) {
            fs::create_directories(to, ignored);
            fs::copy_file(from, to / "config.json", fs::copy_options::skip_existing, ignored);
        }
        return;
    }
    lend({"SSH_AUTH_SOCK", "GIT_SSH_COMMAND", "GIT_ASKPASS", "GIT_SSL_CAINFO", "GIT_CONFIG_GLOBAL"});
    fs::create_directories(home / ".config", ignored);
    for (const char* name : {".gitconfig", ".git-credentials", ".netrc", ".config/git", ".config/gh"})
        if (usersHome.is_absolute() && fs::exists(usersHome / name, ignored))
            fs::create_symlink(usersHome / name, home / name, ignored);
}

Environment Programs::environmentFor(const Invocation& invocation) const {
    const fs::path home = invocation.folder / "home";
    const fs::path noCluster = invocation.folder / "no-kubeconfig";
    makeFolder(home.string());
    makeFolder((invocation.folder / "tmp").string());
    std::ofstream(noCluster).close();
    std::error_code ignored;
    fs::permissions(noCluster, fs::perms::owner_read | fs::perms::owner_write, ignored); // Else Helm warns.

    std::vector<std::string> path = split(variableOf(m_user, "PATH"), ':');
    std::erase_if(path, [](const std::string& folder) { return !fs::path(folder).is_absolute(); });
    Environment environment{{"HOME", home.string()},
                            {"TMPDIR", (invocation.folder / "tmp").string()},
                            {"PATH", join(path, ":")},
                            {"KUBECONFIG", noCluster.string()},
                            {"HELM_NO_PLUGINS", "1"},
                            {"GIT_TERMINAL_PROMPT", "0"},
                            {"GIT_ALLOW_PROTOCOL", invocation.reach == Reach::Git ? "https:http:ssh" : "none"},
                            {"AWS_EC2_METADATA_DISABLED", "true"}};
    if (invocation.reach != Reach::Nothing)
        lendLogins(invocation.reach, environment);
    environment.insert(invocation.variables.begin(), invocation.variables.end());
    return environment;
}

bool Programs::canCutNetwork() const {
    if (m_unshare.path.empty())
        return false;
    // Containers often forbid new namespaces.
    static const bool allowed = [&] {
        Command probe{m_unshare.path, withoutNetwork};
        probe.arguments.insert(probe.arguments.end(), {m_unshare.path, "--version"});
        probe.freshEnvironment = true;
        return runProcess(probe).succeeded();
    }();
    return allowed;
}

ProcessResult Programs::run(const Program& program, const Invocation& invocation, const Control& control) const {
    const bool isOffline = invocation.reach == Reach::Nothing;
    Command command{.program = program.required().path,
                    .arguments = invocation.arguments,
                    .environment = environmentFor(invocation),
                    .timeout = isOffline ? limit::renderTime : limit::remoteRenderTime,
                    .maxOutputBytes = limit::renderOutputBytes,
                    .errorsToOutput = invocation.errorsToOutput,
                    .freshEnvironment = true,
                    .folder = invocation.folder.string()};
    if (isOffline && canCutNetwork()) {
        command.arguments.insert(command.arguments.begin(), std::exchange(command.program, m_unshare.path));
        command.arguments.insert(command.arguments.begin(), withoutNetwork.begin(), withoutNetwork.end());
    }
    ++m_started;
    ProcessResult result = runProcess(command, control.quiet());
    if (result.outcome != ProcessResult::Outcome::Exited) {
        result.errors.clear();
        throw InputError({}, program.name + " " + result.describeFailure(),
                         "try again, or render it yourself and give the output");
    }
    return result;
}

std::string withoutLogins(std::string text) {
    for (std::size_t at = 0; (at = text.find("://", at)) != text.npos;) {
        at += 3;
        const std::string url = text.substr(at, text.find_first_of(" \"'\n", at) - at);
        const std::size_t query = std::min(url.find('?'), url.size());
        const std::size_t login = url.substr(0, url.find('/')).rfind('@');
        const std::size_t host = login == url.npos || login > query ? 0 : login + 1;
        text.replace(at, url.size(), url.substr(host, query - host));
    }
    return text;
}

std::string complaintOf(const Program& program, const ProcessResult& result, const fs::path& folder) {
    std::string said = withoutLogins(errorOnOneLine(result.errors));
    for (const char* copy : {"/files/repository/", "/files/", "/"})
        eraseEach(said, folder.string() + copy);
    eraseEach(said, "../repository/");
    // kustomize wraps the cause once for each kustomization on the way to it.
    for (const std::string_view wrapper : {"recursed accumulation of path ", "accumulating resources: "})
        if (const std::size_t last = said.rfind(wrapper); last != said.npos)
            said.erase(0, last + wrapper.size());
    // Go prints whole objects, patches and values after these, and they may hold secrets.
    for (const char* opening : {"map[", "{{", "[patch:", "from [", "apiVersion:", "{\"", "&{", "interface {}{",
                                " ARGS:", "sources [", "!!str `", "!!int `", "data: key "})
        if (const std::size_t at = said.find(opening); at != said.npos)
            said = said.substr(0, at) + "...";
    for (const std::string_view cause : {"unknown anchor", "can't iterate over", "invalid map key"})
        if (const std::size_t at = said.find(cause); at != said.npos)
            said = said.substr(0, at + cause.size()) + " ...";
    constexpr std::size_t mostBytes = 400;
    if (said.size() > mostBytes)
        said = said.substr(0, said.rfind(' ', mostBytes) == said.npos ? mostBytes : said.rfind(' ', mostBytes)) + "...";
    return said.empty() ? fmt::format("{} exited with status {}", program.name, result.exitCode)
                        : program.name + " failed: " + said;
}

std::string verdictOf(const Program& program, const ProcessResult& result, const fs::path& folder) {
    std::string complaint = complaintOf(program, result, folder);
    const std::string errors = lowerCase(result.errors);
    if (result.exitCode == 1 && errors.find("error:") != errors.npos && errors.find("no space left") == errors.npos)
        return complaint;
    throw InputError({}, complaint,
                     fmt::format("put {} itself on the PATH: a version manager's shim does not work in an empty HOME",
                                 program.name));
}

} // namespace cutlist
