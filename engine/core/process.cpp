#include "core/process.h"

#include "core/text.h"

#include <uv.h>

#include <array>
#include <cctype>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <memory>

namespace cutlist {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;
using Outcome = ProcessResult::Outcome;

constexpr std::size_t maxErrorBytes = 65536;
/// How often a silent program's time limit, and a request to stop, are looked at.
constexpr std::uint64_t tickMilliseconds = 20;

bool isExecutable(const fs::path& path) {
    uv_fs_t request;
    const bool allowed = uv_fs_access(nullptr, &request, path.string().c_str(), X_OK, nullptr) == 0;
    uv_fs_req_cleanup(&request);
    std::error_code ignored;
    return allowed && fs::is_regular_file(path, ignored);
}

std::vector<char*> pointersTo(std::vector<std::string>& texts) {
    std::vector<char*> pointers;
    for (std::string& text : texts)
        pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

uv_stdio_container_t inherited(uv_file file) {
    return {UV_INHERIT_FD, {.fd = file}};
}

/// Collects what a program writes to one of its streams. It is a true pipe, since a script cannot open /dev/stderr
/// on the socket that libuv would make.
class Capture {
public:
    Capture() = default;
    Capture(const Capture&) = delete;
    ~Capture() {
        if (m_writer < 0)
            return;
        uv_fs_t request;
        uv_fs_close(nullptr, &request, m_writer, nullptr);
        uv_fs_req_cleanup(&request);
    }

    /// Returns 0 or libuv's error. The loop closes the reading end.
    int open(uv_loop_t& loop) {
        std::array<uv_file, 2> ends{};
        if (const int error = uv_pipe(ends.data(), UV_NONBLOCK_PIPE, 0))
            return error;
        m_writer = ends[1];
        uv_pipe_init(&loop, &m_reader, 0);
        m_reader.data = this;
        const int error = uv_pipe_open(&m_reader, ends[0]);
        return error ? error : uv_read_start(reinterpret_cast<uv_stream_t*>(&m_reader), lendBlock, onRead);
    }

    uv_file writer() const { return m_writer; }

    std::string text;

private:
    static void lendBlock(uv_handle_t* reader, std::size_t /*wanted*/, uv_buf_t* buffer) {
        std::vector<char>& block = static_cast<Capture*>(reader->data)->m_block;
        *buffer = uv_buf_init(block.data(), static_cast<unsigned>(block.size()));
    }

    static void onRead(uv_stream_t* reader, ssize_t count, const uv_buf_t* buffer) {
        if (count > 0)
            static_cast<Capture*>(reader->data)->text.append(buffer->base, static_cast<std::size_t>(count));
        else if (count < 0)
            uv_read_stop(reader);
    }

    uv_pipe_t m_reader{};
    uv_file m_writer = -1;
    std::vector<char> m_block = std::vector<char>(65536);
};

/// One run of a program, on an event loop of its own. It kills the program, unless that has ended by then.
class Child {
public:
    explicit Child(const Command& command) : m_command(command) {}
    Child(const Child&) = delete;

    ~Child() {
        if (!m_hasLoop)
            return;
        if (m_running)
            uv_kill(leadsGroup() ? -m_process.pid : m_process.pid, SIGKILL);
        while (m_running)
            uv_run(&m_loop, UV_RUN_ONCE);
        const auto close = [](uv_handle_t* handle, void* /*unused*/) { uv_close(handle, nullptr); };
        uv_walk(&m_loop, close, nullptr);
        uv_run(&m_loop, UV_RUN_DEFAULT);
        uv_loop_close(&m_loop);
    }

    /// Returns 0 or libuv's error.
    int start() {
        if (const int error = uv_loop_init(&m_loop))
            return error;
        m_hasLoop = true;
        uv_timer_init(&m_loop, &m_tick);
        const auto wake = [](uv_timer_t* /*timer*/) {};
        uv_timer_start(&m_tick, wake, tickMilliseconds, tickMilliseconds);
        for (Capture* capture : {&m_output, &m_errors})
            if (const int error = capture->open(m_loop))
                return error;
        return spawn();
    }

    ProcessResult finish(const Control& control) {
        const Outcome outcome = wait(control);
        const int code = outcome == Outcome::Killed ? m_signal : outcome == Outcome::Exited ? m_status : 0;
        return {outcome, code, std::move(m_output.text), std::move(m_errors.text)};
    }

private:
    /// Only the terminal's own process group may read from it.
    bool leadsGroup() const { return !m_command.interactive; }

    int spawn() {
        Environment environment = m_command.environment;
        if (!m_command.freshEnvironment)
            environment.merge(currentEnvironment());
        const std::string path = findProgram(m_command.program, environment);
        if (path.empty())
            return UV_ENOENT;
        std::vector<std::string> arguments{m_command.program};
        arguments.insert(arguments.end(), m_command.arguments.begin(), m_command.arguments.end());
        std::vector<std::string> variables;
        for (const auto& [name, value] : environment)
            variables.push_back(name + "=" + value);
        std::vector<char*> argumentPointers = pointersTo(arguments);
        std::vector<char*> variablePointers = pointersTo(variables);
        const std::unique_ptr<std::FILE, int (*)(std::FILE*)> input(
            m_command.inputFile.empty() ? nullptr : std::fopen(m_command.inputFile.c_str(), "rbe"), std::fclose);
        if (!input && !m_command.inputFile.empty())
            return UV_EIO;
        const Capture& errors = m_command.errorsToOutput ? m_output : m_errors;
        std::array streams{input                   ? inherited(fileno(input.get()))
                           : m_command.interactive ? inherited(0)
                                                   : uv_stdio_container_t{UV_IGNORE, {}},
                           inherited(m_output.writer()), inherited(m_command.interactive ? 2 : errors.writer())};

        uv_process_options_t options{};
        options.exit_cb = onExit;
        options.file = path.c_str();
        options.args = argumentPointers.data();
        options.env = variablePointers.data();
        options.cwd = m_command.folder.empty() ? nullptr : m_command.folder.c_str();
        options.flags = leadsGroup() ? UV_PROCESS_DETACHED : 0;
        options.stdio_count = static_cast<int>(streams.size());
        options.stdio = streams.data();
        m_process.data = this;
        const int error = uv_spawn(&m_loop, &m_process, &options);
        m_running = error == 0;
        return error;
    }

    Outcome wait(const Control& control) {
        const Clock::time_point deadline = Clock::now() + m_command.timeout;
        const auto bytesHeld = [this] { return m_output.text.size() + m_errors.text.size(); };
        while (true) {
            control.throwIfCancelled();
            // What it started, such as a browser, may hold the pipes open long after it has ended.
            const bool ended = !m_running;
            const std::size_t before = bytesHeld();
            uv_run(&m_loop, ended ? UV_RUN_NOWAIT : UV_RUN_ONCE);
            if (ended && bytesHeld() == before)
                return m_signal == 0 ? Outcome::Exited : Outcome::Killed;
            if (m_errors.text.size() > maxErrorBytes)
                m_errors.text.erase(0, m_errors.text.size() - maxErrorBytes);
            if (m_output.text.size() > m_command.maxOutputBytes)
                return Outcome::TooMuchOutput;
            if (Clock::now() > deadline)
                return Outcome::TimedOut;
        }
    }

    static void onExit(uv_process_t* process, std::int64_t status, int signal) {
        Child& child = *static_cast<Child*>(process->data);
        child.m_running = false;
        child.m_status = static_cast<int>(status);
        child.m_signal = signal;
    }

    const Command& m_command;
    uv_loop_t m_loop{};
    uv_timer_t m_tick{};
    uv_process_t m_process{};
    Capture m_output;
    Capture m_errors;
    bool m_hasLoop = false;
    bool m_running = false;
    int m_status = 0;
    int m_signal = 0;
};

} // namespace

Environment currentEnvironment() {
    uv_env_item_t* items = nullptr;
    int count = 0;
    if (uv_os_environ(&items, &count) != 0)
        throw std::bad_alloc();
    Environment environment;
    for (int index = 0; index < count; ++index)
        environment.emplace(items[index].name, items[index].value);
    uv_os_free_environ(items, count);
    return environment;
}

std::string variableOf(const Environment& environment, std::string_view name) {
    const auto found = environment.find(name);
    return found == environment.end() ? std::string() : found->second;
}

// Relative folders on the PATH are passed over, so that opening a folder never runs a program from it.
std::string findProgram(const std::string& program, const Environment& environment) {
    if (fs::path(program).has_parent_path())
        return program;
    const std::string searchPath = environment.contains("PATH") ? variableOf(environment, "PATH") : "/usr/bin:/bin";
    for (const std::string& folder : split(searchPath, ':'))
        if (const fs::path path = fs::path(folder) / program; path.is_absolute() && isExecutable(path))
            return path.string();
    return {};
}

std::string ProcessResult::describeFailure() const {
    const std::string said = trim(errors).empty() ? "" : ": " + std::string(trim(errors));
    switch (outcome) {
    case Outcome::NotFound:
        return "was not found";
    case Outcome::NotStarted:
        return std::string("could not be started: ") + uv_strerror(-exitCode);
    case Outcome::Killed:
        return "was ended by signal " + std::to_string(exitCode) + said;
    case Outcome::TimedOut:
        return "did not finish in time" + said;
    case Outcome::TooMuchOutput:
        return "printed too much";
    case Outcome::Exited:
        break;
    }
    return "exited with status " + std::to_string(exitCode) + said;
}

ProcessResult runProcess(const Command& command, const Control& control) {
    control.throwIfCancelled();
    Child child(command);
    if (const int error = child.start())
        return {error == UV_ENOENT ? Outcome::NotFound : Outcome::NotStarted, -error};
    return child.finish(control);
}

} // namespace cutlist
