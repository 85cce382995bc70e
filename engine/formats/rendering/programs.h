#pragma once

#include "core/finding.h"
#include "core/process.h"

#include <atomic>
#include <filesystem>

namespace cutlist {

struct Program {
    std::string name;
    std::string path;     ///< Empty when it is not installed.
    std::string identity; ///< Changes when the program does, and is known without running it.

    /// Throws InputError, which says what to install.
    const Program& required() const;
};

/// What a program may reach beyond its folder. None ever gets a kubeconfig.
enum class Reach : std::uint8_t {
    Nothing,
    Charts, ///< The network, with the user's proxy, certificates and registry logins.
    Git,    ///< The same, with Git's logins in place of Helm's.
};

struct Invocation {
    std::vector<std::string> arguments;
    /// A temporary folder. The program runs there, and its home is made in it.
    std::filesystem::path folder;
    Reach reach = Reach::Nothing;
    Environment variables = {};
    bool errorsToOutput = false;
};

/// Finds the rendering programs, and runs them apart from the user's environment.
class Programs {
public:
    Programs();

    const Program& helm() const { return m_helm; }
    /// kustomize, or else kubectl.
    const Program& kustomize() const { return m_kustomize; }
    const Program& helmfile() const { return m_helmfile; }
    const Program& tar() const { return m_tar; }

    /// Throws InputError when the program is missing or does not come to its own end: that says nothing of the input.
    ProcessResult run(const Program& program, const Invocation& invocation, const Control& control) const;
    int started() const { return m_started; }

    /// Where the user's `helm repo add` keeps its logins.
    std::filesystem::path helmRepositoriesFile() const;

private:
    Program find(const std::string& name) const;
    std::filesystem::path helmSetting(const char* variable, const char* file) const;
    Environment environmentFor(const Invocation& invocation) const;
    void lendLogins(Reach reach, Environment& environment) const;
    bool canCutNetwork() const;

    Environment m_user;
    Program m_helm, m_kustomize, m_helmfile, m_tar, m_unshare;
    mutable std::atomic<int> m_started = 0;
};

/// "helm failed: ...": the program's own words on one line, without temporary paths, logins or quoted objects.
std::string complaintOf(const Program& program, const ProcessResult& result, const std::filesystem::path& folder);
/// The same, when it finds fault with its input, which may be cached. Throws InputError when it did not get that far.
std::string verdictOf(const Program& program, const ProcessResult& result, const std::filesystem::path& folder);
/// The text without the logins and queries of its URLs.
std::string withoutLogins(std::string text);

} // namespace cutlist
