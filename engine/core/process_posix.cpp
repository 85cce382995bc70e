#include "core/process.h"
#include "core/text.h"

#include <array>
#include <cerrno>
#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ;

namespace cutlist {
namespace {

using Clock = std::chrono::steady_clock;
using Outcome = ProcessResult::Outcome;

class Pipe {
public:
    Pipe() {
#ifdef __linux__
        m_open = pipe2(m_ends.data(), O_CLOEXEC) == 0;
#else
        m_open = pipe(m_ends.data()) == 0;
        for (const int end : m_ends)
            fcntl(end, F_SETFD, FD_CLOEXEC);
#endif
    }
    Pipe(const Pipe&) = delete;
    ~Pipe() {
        closeEnd(0);
        closeEnd(1);
    }

    bool wasOpened() const {
        return m_open;
    }
    int reader() const {
        return m_ends[0];
    }
    int writer() const {
        return m_ends[1];
    }
    void closeWriter() {
        closeEnd(1);
    }

    void readInto(std::string& text) {
        std::array<char, 65536> block;
        if (const ssize_t count = read(reader(), block.data(), block.size()); count > 0)
            text.append(block.data(), static_cast<std::size_t>(count));
        else if (count == 0 || errno != EINTR)
            closeEnd(0);
    }

private:
    void closeEnd(std::size_t end) {
        if (m_ends[end] >= 0)
            close(m_ends[end]);
        m_ends[end] = -1;
    }

    std::array<int, 2> m_ends{-1, -1};
    bool m_open = false;
};

/// Kills the process, unless it has ended by then.
class Child {
public:
    Child(pid_t id, bool leadsGroup) : m_id(id), m_leadsGroup(leadsGroup) {}
    Child(const Child&) = delete;
    ~Child() {
        if (m_ended)
            return;
        kill(m_leadsGroup ? -m_id : m_id, SIGKILL);
        while (waitpid(m_id, nullptr, 0) < 0 && errno == EINTR) {
        }
    }

    bool hasEnded() {
        m_ended = m_ended || waitpid(m_id, &m_status, WNOHANG) != 0;
        return m_ended;
    }
    int status() const { return m_status; }

private:
    pid_t m_id;
    bool m_leadsGroup;
    bool m_ended = false;
    int m_status = 0;
};

/// Relative folders on the PATH are passed over, so that opening a folder never runs a program from it.
std::string findProgram(const std::string& program, const Environment& environment) {
    if (program.find('/') != std::string::npos)
        return program;
    const std::string searchPath = environment.contains("PATH") ? variableOf(environment, "PATH") : "/usr/bin:/bin";
    for (const std::string& folder : split(searchPath, ':')) {
        std::string path = folder + "/" + program;
        struct stat file {};
        if (folder.starts_with('/') && stat(path.c_str(), &file) == 0 && S_ISREG(file.st_mode) &&
            access(path.c_str(), X_OK) == 0)
            return path;
    }
    return {};
}

std::vector<char*> pointersTo(std::vector<std::string>& texts) {
    std::vector<char*> pointers;
    for (std::string& text : texts)
        pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

/// Returns 0 or an error number.
int spawn(pid_t& id, const Command& command, const Pipe& output, const Pipe& errors) {
    Environment environment = command.environment;
    environment.merge(currentEnvironment());
    const std::string path = findProgram(command.program, environment);
    if (path.empty())
        return ENOENT;
    std::vector<std::string> arguments{command.program};
    arguments.insert(arguments.end(), command.arguments.begin(), command.arguments.end());
    std::vector<std::string> variables;
    for (const auto& [name, value] : environment)
        variables.push_back(name + "=" + value);

    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&files);
    posix_spawnattr_init(&attributes);
    posix_spawn_file_actions_adddup2(&files, output.writer(), STDOUT_FILENO);
    if (!command.interactive) { // Only the terminal's own process group may read from it.
        posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
        posix_spawn_file_actions_adddup2(&files, errors.writer(), STDERR_FILENO);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    }
    const int error =
        posix_spawn(&id, path.c_str(), &files, &attributes, pointersTo(arguments).data(), pointersTo(variables).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

} // namespace

Environment currentEnvironment() {
    Environment environment;
    for (char** entry = environ; entry && *entry; ++entry)
        if (const std::string_view text = *entry; text.find('=') != std::string_view::npos)
            environment.emplace(text.substr(0, text.find('=')), text.substr(text.find('=') + 1));
    return environment;
}

bool inputIsTerminal() {
    return isatty(STDIN_FILENO) == 1;
}

ProcessResult runProcess(const Command& command, const Control& control) {
    constexpr std::size_t maxErrorBytes = 65536;
    control.throwIfCancelled();
    Pipe output;
    Pipe errors;
    pid_t id = 0;
    if (const int error = output.wasOpened() && errors.wasOpened() ? spawn(id, command, output, errors) : EMFILE)
        return {error == ENOENT ? Outcome::NotFound : Outcome::NotStarted, error};
    Child child(id, !command.interactive);
    output.closeWriter();
    errors.closeWriter();

    ProcessResult result;
    const Clock::time_point deadline = Clock::now() + command.timeout;
    while (result.outcome == Outcome::Exited) {
        control.throwIfCancelled();
        // What it started, such as a browser, may hold the pipes open long after it has ended.
        const bool ended = child.hasEnded();
        const bool closed = output.reader() < 0 && errors.reader() < 0;
        std::array<pollfd, 2> waiting{{{output.reader(), POLLIN, 0}, {errors.reader(), POLLIN, 0}}};
        if (poll(waiting.data(), waiting.size(), ended ? 0 : closed ? 1 : 20) == 0 && ended) {
            const bool exited = WIFEXITED(child.status());
            result.outcome = exited ? Outcome::Exited : Outcome::Killed;
            result.exitCode = exited ? WEXITSTATUS(child.status()) : WTERMSIG(child.status());
            break;
        }
        if (waiting[0].revents)
            output.readInto(result.output);
        if (waiting[1].revents)
            errors.readInto(result.errors);
        if (result.errors.size() > maxErrorBytes)
            result.errors.erase(0, result.errors.size() - maxErrorBytes);
        if (result.output.size() > command.maxOutputBytes)
            result.outcome = Outcome::TooMuchOutput;
        else if (Clock::now() > deadline)
            result.outcome = Outcome::TimedOut;
    }
    return result;
}

} // namespace cutlist
